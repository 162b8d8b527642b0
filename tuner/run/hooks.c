#include "tuner/run/hooks.h"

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

static const Flag OPEN = {"open", "I,J,...", "the positions to open, in place of the tree"};

static const Hooks HOOKS[] = {
    {&GHASH_OPERATION, .apply = hash_apply},
    {&POLYVAL_OPERATION, .apply = hash_apply},
    {&NTT_OPERATION, .check = refuse_zero_domain},
    {&MERKLE_OPERATION, &OPEN,
     "the flat tree; or for each position its leaf, then its siblings upward",
     .write = merkle_write},
    {&COMMIT_OPERATION, .output = "the root of the tree over the codeword's positions",
     .write = commit_write},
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
