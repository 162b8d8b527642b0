/* A hash plan: its shape, its grids and its scratch. */
#include "base/numbers.h"
#include "runtime/ops/hash/hash.h"

#include <inttypes.h>

enum {
  MIN_SLICE = 1 << 16,
  MAX_SLICE = 1 << 22, /* a batch's tally has room for this many messages and their shares */
  MAX_LOG_BLOCKS = 56
};

const Parameter HASH_PARAMETERS[] = {
    {MEMBER(size), .about = "the blocks of 16 bytes in a message, such as 2^24 or 16M"},
    {MEMBER(batch), IN_SHAPE, "how many messages a launch usually has", .hint = true,
     .fallback = 1},
};

gft_status hash_describe(Request *request, gft_error *error) {
  uint64_t batch = request->options.batch;
  if (max_u64(request->options.size, 1) > (UINT64_C(1) << MAX_LOG_BLOCKS) / batch) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "size %" PRIu64 " and batch %" PRIu64 " make more than 2^%d blocks; ask for fewer",
                request->options.size, batch, MAX_LOG_BLOCKS);
  }
  /* The hashes take no field, so the request holds gf128, which the generator must be told of. */
  request_add(&request->facts, "field=%s,", request->field.name);
  field_write_facts(&request->field, &request->facts);
  return GFT_OK;
}

gft_status hash_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(HashPlan), error));
  HashPlan *state = plan->state;
  TRY(plan_kernel(plan, "hash_one", &state->one, error));
  TRY(plan_kernel(plan, "hash_short", &state->short_messages, error));
  TRY(plan_kernel(plan, "hash_long", &state->long_messages, error));

  /* A larger team reads longer runs of memory, but each of its threads has powers of the key to
   * compute. Half the square root of the length was the best measured balance. */
  const gft_plan_options *options = &plan->request->options;
  state->log_team = (uint32_t)min_u64(floor_log2(max_u64(options->size / 4, 1)) / 2, HASH_LOG_WARP);
  state->slice = min_u64(max_u64(options->batch, MIN_SLICE), MAX_SLICE);
  return GFT_OK;
}

/* The tally, in the room of one entry, and then the list of long messages. */
uint64_t hash_scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)size;
  const HashPlan *state = plan->state;
  return (1 + state->slice) * sizeof(HashLongMessage);
}

/* The scratch is for batches alone. */
gft_status hash_check(Call *call, gft_error *error) {
  (void)error;
  call->needs_scratch = false;
  return GFT_OK;
}
