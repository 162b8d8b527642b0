/* `run` for `merkle` and `commit`. */
#include "tuner/run/runner.h"

#include "base/numbers.h"
#include "gftune/commit.h"
#include "runtime/ops/merkle/hasher.h"

#include <string.h>

typedef struct Positions {
  uint64_t *items;
  uint64_t count;
} Positions;

static const Unit DIGEST = {.name = "digest", .bytes = GFT_DIGEST_BYTES};

static Unit unit_leaf(const Run *run) {
  return (Unit){.name = "leaf", .bytes = run->options.leaf_bytes, .sized_by = "--leaf-bytes"};
}

static gft_status read_positions(Run *run, const char *list, Positions *positions,
                                 gft_error *error) {
  void *memory = NULL;
  TRY(run_alloc_host(run, (strlen(list) + 1) * sizeof(uint64_t), &memory, error));
  *positions = (Positions){.items = memory};
  if (!parse_counts(list, positions->items, &positions->count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--open takes positions separated by commas, such as 0,5,17, not '%s'", list);
  }
  return GFT_OK;
}

/* As text, each leaf and each sibling has a line of its own. */
static gft_status write_openings(Run *run, const gft_plan *plan, const void *tree,
                                 const void *leaves, uint64_t leaf_count, Positions positions,
                                 gft_error *error) {
  uint64_t leaf_bytes = run->options.leaf_bytes;
  uint64_t opening_bytes = gft_merkle_opening_bytes(plan, leaf_count);
  void *openings = NULL;
  TRY(run_alloc(run, positions.count * opening_bytes, &openings, error));
  TRY(gft_merkle_open(plan, openings, tree, leaves, leaf_count, positions.items, positions.count,
                      NULL, error));
  for (uint64_t i = 0; i < positions.count; i++) {
    const char *opening = (const char *)openings + i * opening_bytes;
    TRY(run_write_device(run, unit_leaf(run), opening, 1, error));
    TRY(run_write_device(run, DIGEST, opening + leaf_bytes,
                         (opening_bytes - leaf_bytes) / GFT_DIGEST_BYTES, error));
  }
  return GFT_OK;
}

static gft_status run_merkle(Run *run, gft_error *error) {
  const char *given = NULL;
  TRY(run_require(run, "suite", &given, error));
  TRY(run_require(run, "leaf-bytes", &given, error));
  TRY(check_leaf_bytes(run->options.leaf_bytes, error));
  Positions positions = {0};
  const char *list = invocation_flag(run->invocation, "open");
  if (list != NULL) {
    TRY(read_positions(run, list, &positions, error));
  }
  Data data;
  TRY(run_read(run, run->paths[0], unit_leaf(run), &data, error));
  TRY(check_leaf_count(data.count, run->options.leaf_bytes, error));
  gft_plan *plan = NULL;
  void *leaves = NULL;
  void *tree = NULL;
  TRY(run_plan(run, data.count, &plan, NULL, error));
  TRY(run_upload(run, &data, &leaves, error));
  TRY(run_alloc(run, gft_merkle_tree_bytes(data.count), &tree, error));
  TRY(gft_merkle(plan, tree, leaves, data.count, NULL, error));
  if (list != NULL) {
    return write_openings(run, plan, tree, leaves, data.count, positions, error);
  }
  return run_write_device(run, DIGEST, tree, 2 * data.count - 1, error);
}

static gft_status run_commit(Run *run, gft_error *error) {
  Data data;
  TRY(run_read(run, run->paths[0], unit_element(&run->field), &data, error));
  if (data.count == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s is empty: commit needs at least one position",
                data.name);
  }
  gft_plan *plan = NULL;
  gft_launch launch;
  TRY(run_plan(run, data.count, &plan, &launch, error));
  uint64_t positions = data.count / max_u64(run->options.lanes, 1) << run->options.log_inv_rate;
  uint64_t tree_bytes = gft_merkle_tree_bytes(positions);
  void *message = NULL;
  void *codeword = NULL;
  void *tree = NULL;
  TRY(run_upload(run, &data, &message, error));
  TRY(run_alloc(run, data.length << run->options.log_inv_rate, &codeword, error));
  TRY(run_alloc(run, tree_bytes, &tree, error));
  TRY(gft_commit(plan, codeword, tree, message, &launch, error));
  return run_write_device(run, DIGEST, (const char *)tree + tree_bytes - GFT_DIGEST_BYTES, 1,
                          error);
}

static const Flag MERKLE_FLAGS[] = {
    {"open", "I,J,...", "the positions to open, in place of the tree"},
};

const Runner MERKLE_RUNNERS[] = {
    {.operation = "merkle",
     .usage = "--suite S --leaf-bytes B [--open I,J,...] LEAVES",
     .output = "the flat tree; or for each position its leaf, then its siblings upward",
     .input_count = 1,
     .flags = MERKLE_FLAGS,
     .flag_count = COUNT_OF(MERKLE_FLAGS),
     .run = run_merkle},
    {.operation = "commit",
     .usage = "--preset binius64|flock [--lanes K] --log-inv-rate R --suite S MESSAGE",
     .output = "the root of the tree over the codeword's positions",
     .input_count = 1,
     .run = run_commit},
    {0},
};
