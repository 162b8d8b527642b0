/* What `run` writes for `merkle` and `commit`. */
#include "gftune/merkle.h"
#include "tuner/run/hooks.h"

#include <string.h>

enum {
  MERKLE_TREE = 0,
  MERKLE_LEAVES = 1,
  COMMIT_TREE = 1
};

/* As text, each leaf and each sibling has a line of its own. */
static gft_status write_openings(Run *run, const uint64_t *positions, uint64_t count,
                                 gft_error *error) {
  const Call *call = &run->call;
  Unit leaf = run_unit(run, MERKLE_LEAVES);
  const char *cap = invocation_flag(run->invocation, "log-cap");
  uint64_t log_cap = 0;
  if (cap != NULL && !parse_count(cap, &log_cap)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--log-cap takes a whole number, not '%s'", cap);
  }
  void *proof = NULL;
  TRY(run_alloc(run, gft_merkle_capped_bytes(run->plan, call->size, log_cap, count), &proof,
                error));
  TRY(gft_merkle_open_capped(run->plan, proof, call_memory(call, MERKLE_TREE),
                             call_memory(call, MERKLE_LEAVES), call->size, log_cap, positions,
                             count, NULL, error));
  if (cap != NULL) {
    TRY(run_write_device(run, run_unit(run, MERKLE_TREE), proof, UINT64_C(1) << log_cap, error));
  }
  uint64_t opening_bytes = gft_merkle_opening_bytes(run->plan, call->size >> log_cap);
  const char *openings = (const char *)proof + ((uint64_t)GFT_DIGEST_BYTES << log_cap);
  for (uint64_t i = 0; i < count; i++) {
    const char *opening = openings + i * opening_bytes;
    TRY(run_write_device(run, leaf, opening, 1, error));
    TRY(run_write_device(run, run_unit(run, MERKLE_TREE), opening + leaf.bytes,
                         (opening_bytes - leaf.bytes) / GFT_DIGEST_BYTES, error));
  }
  return GFT_OK;
}

static gft_status write_multiproof(Run *run, const uint64_t *positions, uint64_t count,
                                   gft_error *error) {
  const Call *call = &run->call;
  Unit leaf = run_unit(run, MERKLE_LEAVES);
  uint64_t bytes = gft_merkle_multiproof_bytes(run->plan, call->size, positions, count);
  void *proof = NULL;
  TRY(run_alloc(run, bytes, &proof, error));
  TRY(gft_merkle_multiproof(run->plan, proof, call_memory(call, MERKLE_TREE),
                            call_memory(call, MERKLE_LEAVES), call->size, positions, count, NULL,
                            error));
  TRY(run_write_device(run, leaf, proof, count, error));
  return run_write_device(run, run_unit(run, MERKLE_TREE), (char *)proof + count * leaf.bytes,
                          (bytes - count * leaf.bytes) / GFT_DIGEST_BYTES, error);
}

gft_status merkle_write(Run *run, gft_error *error) {
  bool shared = invocation_flag(run->invocation, "multiproof") != NULL;
  if (shared && invocation_flag(run->invocation, "open") != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--open and --multiproof exclude each other: keep one");
  }
  if (invocation_flag(run->invocation, "log-cap") != NULL &&
      invocation_flag(run->invocation, "open") == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--log-cap shortens openings: give --open too");
  }
  const char *flag = shared ? "multiproof" : "open";
  const char *list = invocation_flag(run->invocation, flag);
  if (list == NULL) {
    return run_write_outputs(run, error);
  }
  void *positions = NULL;
  uint64_t count = 0;
  TRY(run_alloc_host(run, (strlen(list) + 1) * sizeof(uint64_t), &positions, error));
  if (!parse_counts(list, positions, &count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--%s takes positions separated by commas, such as 0,5,17, not '%s'", flag, list);
  }
  return (shared ? write_multiproof : write_openings)(run, positions, count, error);
}

gft_status commit_write(Run *run, gft_error *error) {
  const char *tree = call_memory(&run->call, COMMIT_TREE);
  const char *root = tree + run->call.bytes[COMMIT_TREE] - GFT_DIGEST_BYTES;
  return run_write_device(run, run_unit(run, COMMIT_TREE), root, 1, error);
}
