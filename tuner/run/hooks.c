#include "tuner/run/hooks.h"

#include "base/numbers.h"

#include <inttypes.h>

/* To a plan, a log_domain of zero asks for the default, so it cannot refuse one as too small. */
static gft_status refuse_zero_domain(Run *run, gft_error *error) {
  const gft_plan_options *options = &run->draft.options;
  bool given = invocation_flag(run->invocation, "log-domain") != NULL;
  if (given && options->log_domain == 0 && options->size > options->lanes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a domain of 2^0 points is too small for the data: raise --log-domain, or leave "
                "it out");
  }
  return GFT_OK;
}

/* The kernel would leave such a value out. */
static gft_status refuse_stray_index(Run *run, gft_error *error) {
  const size_t operand = 1;
  TRY(run_read(run, operand, error));
  const uint32_t *indices = (const uint32_t *)run->contents[operand].data;
  uint64_t slots = run->draft.options.slots;
  for (uint64_t i = 0; i < run->contents[operand].length / sizeof *indices; i++) {
    if (indices[i] >= slots) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "%s: index %" PRIu64 " is %" PRIu32 ", but the slots are numbered 0 to %" PRIu64
                  "; check --slots and --format",
                  run->names[operand], i, indices[i], slots - 1);
    }
  }
  return GFT_OK;
}

/* The size is the message's, and the transposed encoder's input is as long as a codeword. */
static gft_status size_by_message(Run *run, gft_error *error) {
  gft_plan_options *options = &run->draft.options;
  if (!options->transposed) {
    return GFT_OK;
  }
  uint64_t shortest = options->lanes << options->log_inv_rate;
  if (shortest == 0 || options->size % shortest != 0 ||
      !is_power_of_two(options->size / shortest)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " elements, but a codeword has %" PRIu64
                " times a power of two: check --lanes and --log-inv-rate",
                run->names[1], options->size, shortest);
  }
  options->size >>= options->log_inv_rate;
  return GFT_OK;
}

static const Flag MERKLE_FLAGS[] = {
    {"open", "I,J,...", "the positions to open, in place of the tree"},
    {"log-cap", "N", "with --open: write the level of 2^N digests first, and stop below it"},
    {"multiproof", "I,J,...", "ascending positions to open with one multiproof instead"},
};

static const Hooks HOOKS[] = {
    {&GHASH_OPERATION, .apply = hash_apply},
    {&POLYVAL_OPERATION, .apply = hash_apply},
    {&NTT_OPERATION, .check = refuse_zero_domain},
    {&ENCODE_OPERATION, .counted = size_by_message},
    {&MERKLE_OPERATION, MERKLE_FLAGS, COUNT_OF(MERKLE_FLAGS),
     "the flat tree; or for each position its leaf, then its siblings upward",
     .write = merkle_write},
    {&COMMIT_OPERATION, .output = "the root of the tree over the codeword's positions",
     .write = commit_write},
    {&ERASURE_OPERATION, .apply = erasure_apply},
    {&RECONSTRUCT_OPERATION, .apply = erasure_apply},
    {&GCM_OPERATION, .any_file = true},
    {&GCM_SIV_OPERATION, .any_file = true},
    {&SCATTER_OPERATION, .check = refuse_stray_index},
};

const Hooks *hooks_of(const Operation *operation) {
  static const Hooks NONE = {0};
  for (size_t i = 0; i < COUNT_OF(HOOKS); i++) {
    if (HOOKS[i].operation == operation) {
      return &HOOKS[i];
    }
  }
  return &NONE;
}
