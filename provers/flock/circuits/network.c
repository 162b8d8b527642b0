#include "provers/flock/circuits/network.h"

#include "provers/flock/element.h"
#include "provers/flock/failure.h"

#include <string.h>

uint32_t rows_end(Rows *rows) {
  if (rows->starts.count == 0) {
    LIST_ADD(rows->starts, 0);
  }
  LIST_ADD(rows->starts, rows->terms.count);
  return (uint32_t)(rows->inputs + rows_done(rows) - 1);
}

gft_status rows_finish(Rows *rows, uint64_t outputs, gft_network *network, gft_error *error) {
  *network =
      (gft_network){rows->inputs, rows_done(rows), outputs, rows->starts.items, rows->terms.items};
  return rows_failed(rows) ? FAIL_MEMORY(error) : GFT_OK;
}

void network_free(gft_network *network) {
  free((void *)network->starts);
  free((void *)network->terms);
  *network = (gft_network){0};
}

/* The transpose has the inner nodes in reverse order, and then a node for each input. This is the
 * node that receives what is passed to `term`. */
static uint64_t receiver(const gft_network *network, uint64_t term) {
  uint64_t inner = network->nodes - network->outputs;
  return term < network->inputs ? inner + term : inner - 1 - (term - network->inputs);
}

/* The term of the transpose that holds what `node` passes on. */
static uint32_t sender(const gft_network *network, uint64_t node) {
  uint64_t inner = network->nodes - network->outputs;
  return (uint32_t)(node >= inner ? node - inner : network->outputs + inner - 1 - node);
}

gft_status network_transpose(gft_network *transposed, const gft_network *network,
                             gft_error *error) {
  uint64_t nodes = network->nodes - network->outputs + network->inputs;
  uint64_t count = network->starts[network->nodes];
  uint64_t *starts = calloc(nodes + 2, sizeof *starts);
  uint32_t *terms = calloc(count + 1, sizeof *terms);
  *transposed = (gft_network){network->outputs, nodes, network->inputs, starts, terms};
  if (starts == NULL || terms == NULL) {
    return FAIL_MEMORY(error);
  }
  /* A counting sort, in which starts[i + 1] moves from the start of node i to its end. */
  for (uint64_t i = 0; i < count; i++) {
    starts[receiver(network, network->terms[i]) + 2]++;
  }
  for (uint64_t node = 0; node < nodes; node++) {
    starts[node + 2] += starts[node + 1];
  }
  for (uint64_t node = 0; node < network->nodes; node++) {
    for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      terms[starts[receiver(network, network->terms[i]) + 1]++] = sender(network, node);
    }
  }
  return GFT_OK;
}

gft_status flock_network_apply(const gft_network *network, void *outputs, const void *inputs,
                               gft_error *error) {
  Gf128 *values = calloc(network->inputs + network->nodes, sizeof *values);
  if (values == NULL) {
    return FAIL_MEMORY(error);
  }
  memcpy(values, inputs, network->inputs * sizeof *values);
  Gf128 *nodes = values + network->inputs;
  for (uint64_t node = 0; node < network->nodes; node++) {
    Gf128 sum = GF_ZERO;
    for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      sum = gf_add(sum, values[network->terms[i]]);
    }
    nodes[node] = sum;
  }
  memcpy(outputs, nodes + network->nodes - network->outputs, network->outputs * sizeof *values);
  free(values);
  return GFT_OK;
}
