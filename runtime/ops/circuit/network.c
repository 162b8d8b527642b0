#include "runtime/ops/circuit/network.h"

#include "base/numbers.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
  CHAIN_LAYERS = 128,
  MAX_LOG_SAMPLE_INPUTS = 24
};

/* A node of the sample `chains`, which is shaped like a hash run backward: many thin layers that
 * each add to the one before, and then some outputs that add up inputs alone. */
static uint32_t *draw_chain_node(uint32_t *terms, uint64_t inputs, uint64_t node, Random *random) {
  uint64_t layer = max_u64(1, 2 * inputs / CHAIN_LAYERS);
  *terms++ = (uint32_t)(node % inputs);
  if (node < layer || node >= 2 * inputs) {
    *terms++ = random_below(random, inputs);
    return terms;
  }
  *terms++ = (uint32_t)(inputs + node - layer);
  if (random_next(random) % 8 == 0) {
    *terms++ = random_below(random, inputs + node - node % layer);
  }
  return terms;
}

/* A row of the sample `skewed`: most have about 30 terms, some none, and the first very many. */
static uint64_t skewed_length(uint64_t inputs, uint64_t row) {
  return row % 16 == 15 ? 0 : 30 + inputs / (row + 1);
}

static gft_status draw_sample(Request *request, uint64_t inputs, gft_error *error) {
  if (inputs > 1 << MAX_LOG_SAMPLE_INPUTS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a preset has at most 2^%d inputs: lower the size",
                MAX_LOG_SAMPLE_INPUTS);
  }
  bool chains = strcmp(request->options.preset, "chains") == 0;
  if (!chains && strcmp(request->options.preset, "skewed") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "there is no preset '%.100s': choose chains or skewed",
                request->options.preset);
  }
  uint64_t nodes = chains ? 2 * inputs + inputs / 2 : inputs;
  uint64_t room = 0;
  for (uint64_t node = 0; node < nodes; node++) {
    room += chains ? 3 : skewed_length(inputs, node);
  }
  gft_network *network = request->detail =
      calloc(1, sizeof *network + (nodes + 1) * sizeof(uint64_t) + room * sizeof(uint32_t));
  if (network == NULL) {
    return FAIL_MEMORY(error);
  }
  uint64_t *starts = (uint64_t *)(network + 1);
  uint32_t *next = (uint32_t *)(starts + nodes + 1);
  *network = (gft_network){inputs, nodes, inputs, starts, next};
  Random random = {inputs};
  for (uint64_t node = 0; node < nodes; node++) {
    next = chains ? draw_chain_node(next, inputs, node, &random) : next;
    for (uint64_t left = chains ? 0 : skewed_length(inputs, node); left > 0; left--) {
      *next++ = random_below(&random, inputs);
    }
    starts[node + 1] = (uint64_t)(next - network->terms);
  }
  return GFT_OK;
}

static gft_status check_starts(const uint64_t *starts, uint64_t lists, uint64_t terms,
                               gft_error *error) {
  for (uint64_t list = 0; list <= lists; list++) {
    bool rises = list == 0 ? starts[list] == 0 : starts[list] >= starts[list - 1];
    if (!rises || starts[list] > terms || (list == lists && starts[list] != terms)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the starts must rise from 0 to the number of terms, %" PRIu64
                  ", but start %" PRIu64 " is %" PRIu64,
                  terms, list, starts[list]);
    }
  }
  return GFT_OK;
}

gft_status network_check_lists(const gft_plan_options *options, const char *noun, size_t term_bytes,
                               uint64_t *lists, gft_error *error) {
  *lists = options->starts_bytes / sizeof(uint64_t) - 1;
  uint64_t terms = options->terms != NULL ? options->terms_bytes / term_bytes : 0;
  if (options->starts_bytes % sizeof(uint64_t) != 0 || *lists == 0 || *lists > 1 << MAX_LOG_ROWS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the starts have %" PRIu64
                " bytes, but must be raw 64-bit numbers: one for each of "
                "1 to 2^%d %s, and one more",
                options->starts_bytes, MAX_LOG_ROWS, noun);
  }
  if (options->terms_bytes % term_bytes != 0 || terms > 1 << MAX_LOG_TERMS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the terms have %" PRIu64 " bytes, but must be up to 2^%d %sraw 32-bit numbers",
                options->terms_bytes, MAX_LOG_TERMS,
                term_bytes > sizeof(uint32_t) ? "pairs of " : "");
  }
  return check_starts(options->starts, *lists, terms, error);
}

static gft_status check_terms(const gft_network *network, gft_error *error) {
  for (uint64_t node = 0; node < network->nodes; node++) {
    for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      if (network->terms[i] >= network->inputs + node) {
        return FAIL(error, GFT_ERROR_ARGUMENT,
                    "node %" PRIu64 " has the term %" PRIu32
                    ", which is neither one of the %" PRIu64 " inputs nor an earlier node",
                    node, network->terms[i], network->inputs);
      }
    }
  }
  return GFT_OK;
}

static gft_status adopt(Request *request, uint64_t inputs, gft_error *error) {
  const gft_plan_options *options = &request->options;
  uint64_t nodes = 0;
  TRY(network_check_lists(options, "nodes", sizeof(uint32_t), &nodes, error));
  gft_network *network = request->detail = malloc(sizeof *network);
  if (network == NULL) {
    return FAIL_MEMORY(error);
  }
  *network = (gft_network){inputs, nodes, nodes, options->starts, options->terms};
  return check_terms(network, error);
}

gft_status network_read(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  uint64_t inputs = options->size / options->lanes;
  if (options->size % options->lanes != 0 || inputs == 0 || inputs > 1 << MAX_LOG_ROWS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the input has %" PRIu64 " elements, but must be 1 to 2^%d rows of %" PRIu64
                " lanes",
                options->size, MAX_LOG_ROWS, options->lanes);
  }
  if (options->starts == NULL && (options->preset == NULL || options->terms != NULL)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "sparse needs the options starts and terms, which hold a matrix or a network");
  }
  TRY((options->starts != NULL ? adopt : draw_sample)(request, inputs, error));
  gft_network *network = request->detail;
  if (options->outputs > network->nodes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the outputs are the last nodes, so %" PRIu64 " nodes cannot have %" PRIu64,
                network->nodes, options->outputs);
  }
  network->outputs = options->outputs != 0 ? options->outputs : network->outputs;
  return GFT_OK;
}

gft_status reference_sparse(const gft_network *network, uint64_t row_bytes, uint8_t *out,
                            const uint8_t *in, gft_error *error) {
  uint8_t *rows = calloc(network->inputs + network->nodes, row_bytes);
  if (rows == NULL) {
    return FAIL_MEMORY(error);
  }
  memcpy(rows, in, network->inputs * row_bytes);
  uint8_t *sum = rows + network->inputs * row_bytes;
  for (uint64_t node = 0; node < network->nodes; node++, sum += row_bytes) {
    for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      for (uint64_t byte = 0; byte < row_bytes; byte++) {
        sum[byte] ^= rows[network->terms[i] * row_bytes + byte];
      }
    }
  }
  memcpy(out, sum - network->outputs * row_bytes, network->outputs * row_bytes);
  free(rows);
  return GFT_OK;
}
