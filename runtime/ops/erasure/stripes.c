/* The functions on shards in separate buffers. */
#include "runtime/ops/erasure/stripes.h"

#include "base/numbers.h"
#include "templates/erasure/arguments.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t stripe_count(const gft_stripes *stripes) {
  return max_u64(stripes->count, 1);
}

static bool is_within_limit(const gft_stripes *stripes) {
  uint64_t step = max_u64(stripes->shard_bytes, stripes->count > 1 ? stripes->stride : 0);
  return step <= MAX_SIZE / MAX_BYTE_SHARDS / stripe_count(stripes);
}

/* The bytes from the start of a shard to the end of the same shard of the last stripe. */
static uint64_t extent(const gft_stripes *stripes) {
  return (stripe_count(stripes) - 1) * stripes->stride + stripes->shard_bytes;
}

/* Starts a coding that has all the shards on both sides. */
static gft_status start(Coding *coding, const gft_plan *plan, const Operation *operation,
                        const gft_stripes *stripes, gft_error *error) {
  TRY(plan_expect(plan, operation, error));
  REQUIRE(stripes, error);
  REQUIRE(stripes->shards, error);
  if (!is_within_limit(stripes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the stripes are too long: a shard of all of them may span 2^40 bytes");
  }
  if (stripes->count > 1 && stripes->stride < stripes->shard_bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the stripes overlap: their stride, %" PRIu64
                ", must be at least a shard's %" PRIu64 " bytes",
                stripes->stride, stripes->shard_bytes);
  }
  Shards shards = {.list = stripes->shards, .stride = stripes->count > 1 ? stripes->stride : 0};
  *coding = (Coding){shards, shards, stripes->shard_bytes, stripe_count(stripes), NULL};
  return code_check_length(plan_code(plan), stripes->shard_bytes, error);
}

static gft_status require_shard(const gft_stripes *stripes, uint32_t shard, gft_error *error) {
  if (stripes->shards[shard] == NULL && stripes->shard_bytes > 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "shard %u is missing: only one that is listed as lost may be", shard);
  }
  return GFT_OK;
}

typedef struct Placed {
  uintptr_t address;
  uint32_t shard;
  bool is_written;
} Placed;

static int by_address(const void *a, const void *b) {
  uintptr_t first = ((const Placed *)a)->address;
  uintptr_t second = ((const Placed *)b)->address;
  return (first > second) - (first < second);
}

/* All are of one length, so a shard that overlaps any overlaps a neighbour. */
static gft_status check_neighbours(Placed *placed, size_t count, uint64_t bytes, gft_error *error) {
  qsort(placed, count, sizeof *placed, by_address);
  for (const Placed *later = placed + 1; later < placed + count; later++) {
    const Placed *earlier = later - 1;
    if (earlier->address != 0 && later->address - earlier->address < bytes &&
        (earlier->is_written || later->is_written)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "shard %u overlaps shard %u: give it memory of its own", earlier->shard,
                  later->shard);
    }
  }
  return GFT_OK;
}

/* The written shards are the lost ones, or without losses the parity. */
static gft_status check_shards(const Code *code, const gft_stripes *stripes, const Losses *losses,
                               gft_error *error) {
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    TRY(losses != NULL && is_lost(losses, shard) ? GFT_OK : require_shard(stripes, shard, error));
  }
  Placed *placed = malloc(max_u64(code->shards, 1) * sizeof *placed);
  if (placed == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    placed[shard] = (Placed){(uintptr_t)stripes->shards[shard], shard,
                             losses != NULL ? is_lost(losses, shard) : shard >= code->data};
  }
  gft_status status = check_neighbours(placed, code->shards, stripes->shard_bytes, error);
  free(placed);
  return status;
}

gft_status stripes_to_encode(Coding *coding, const gft_plan *plan, const gft_stripes *stripes,
                             gft_error *error) {
  TRY(start(coding, plan, &ERASURE_OPERATION, stripes, error));
  coding->to.list += plan_code(plan)->data;
  return check_shards(plan_code(plan), stripes, NULL, error);
}

gft_status stripes_to_decode(Coding *coding, Losses *losses, const gft_plan *plan,
                             const gft_stripes *stripes, const uint32_t *lost, uint64_t lost_count,
                             gft_error *error) {
  TRY(start(coding, plan, &RECONSTRUCT_OPERATION, stripes, error));
  TRY(losses_read(losses, plan_code(plan), lost, lost_count, error));
  coding->losses = losses;
  return check_shards(plan_code(plan), stripes, losses, error);
}

/* The checks that only shards in device memory need. */
static gft_status check_launch(const gft_plan *plan, const gft_stripes *stripes,
                               const gft_launch *launch, uint64_t scratch_bytes, gft_error *error) {
  TRY(launch_check_scratch(launch, scratch_bytes, error));
  uint64_t addresses = stripes->count > 1 ? stripes->stride : 0;
  for (uint32_t shard = 0; shard < plan_code(plan)->shards; shard++) {
    const void *memory = stripes->shards[shard];
    addresses |= (uintptr_t)memory;
    TRY(launch_check_apart(launch, scratch_bytes, "a shard", memory,
                           memory != NULL ? extent(stripes) : 0, error));
  }
  return code_check_alignment(plan_code(plan), addresses, error);
}

static bool can_measure(const gft_plan *plan, const gft_stripes *stripes) {
  return plan != NULL && plan->request->operation->prepare == coder_prepare && stripes != NULL &&
         is_within_limit(stripes);
}

uint64_t gft_stripes_scratch_bytes(const gft_plan *plan, const gft_stripes *stripes) {
  return can_measure(plan, stripes)
             ? coder_scratch_bytes(plan, stripes->shard_bytes * stripe_count(stripes))
             : 0;
}

gft_status gft_stripes_encode(const gft_plan *plan, const gft_stripes *stripes,
                              const gft_launch *launch, gft_error *error) {
  Coding coding;
  TRY(stripes_to_encode(&coding, plan, stripes, error));
  TRY(check_launch(plan, stripes, launch, gft_stripes_scratch_bytes(plan, stripes), error));
  return coder_queue(plan, &coding, launch, error);
}

gft_status gft_stripes_reconstruct(const gft_plan *plan, const gft_stripes *stripes,
                                   const uint32_t *lost, uint64_t lost_count,
                                   const gft_launch *launch, gft_error *error) {
  Coding coding;
  Losses losses;
  TRY(stripes_to_decode(&coding, &losses, plan, stripes, lost, lost_count, error));
  TRY(check_launch(plan, stripes, launch, gft_stripes_scratch_bytes(plan, stripes), error));
  return coder_queue(plan, &coding, launch, error);
}

/* The parity is worked out after the encoder's own scratch. */
uint64_t gft_stripes_verify_scratch_bytes(const gft_plan *plan, const gft_stripes *stripes) {
  if (!can_measure(plan, stripes)) {
    return 0;
  }
  uint64_t shards = plan_code(plan)->parity * stripe_count(stripes);
  return gft_stripes_scratch_bytes(plan, stripes) +
         shards * round_up(stripes->shard_bytes, PIECE_BYTES);
}

/* Compares what an encoding has written with the `stored` shards. */
static gft_status queue_comparison(const gft_plan *plan, CompareArguments *arguments,
                                   const Coding *coding, const Shards *stored, void *stream,
                                   gft_error *error) {
  const Kernel *kernel = NULL;
  TRY(plan_kernel(plan, "compare", &kernel, error));
  arguments->pitch = coding->to.pitch;
  arguments->expected_stride = coding->to.stride;
  arguments->stride = stored->stride;
  arguments->bytes = coding->bytes;
  arguments->pieces = divide_up(coding->bytes, PIECE_BYTES) * coding->stripes;
  uint32_t count = plan_code(plan)->parity;
  for (uint32_t first = 0; first < count; first += COMPARED_SHARDS) {
    arguments->expected = shard_at(&coding->to, first);
    arguments->count = (uint32_t)min_u64(count - first, COMPARED_SHARDS);
    for (uint32_t i = 0; i < arguments->count; i++) {
      arguments->shards[i] = shard_at(stored, first + i);
    }
    TRY(device_launch(plan->device, kernel, divide_up(arguments->pieces, kernel->entry.block),
                      arguments, stream, error));
  }
  return GFT_OK;
}

static gft_status check_flags(const Code *code, const uint32_t *wrong, const gft_stripes *stripes,
                              gft_error *error) {
  if (wrong == NULL || (uintptr_t)wrong % sizeof *wrong != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "wrong must not be NULL, and must be aligned to 4 bytes");
  }
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    if (ranges_overlap(wrong, stripe_count(stripes) * sizeof *wrong, stripes->shards[shard],
                       extent(stripes))) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "wrong overlaps shard %u: give it memory of its own",
                  shard);
    }
  }
  return GFT_OK;
}

gft_status gft_stripes_verify(const gft_plan *plan, uint32_t *wrong, const gft_stripes *stripes,
                              const gft_launch *launch, gft_error *error) {
  Coding coding;
  TRY(stripes_to_encode(&coding, plan, stripes, error));
  TRY(check_flags(plan_code(plan), wrong, stripes, error));
  uint64_t scratch_bytes = gft_stripes_verify_scratch_bytes(plan, stripes);
  uint64_t flag_bytes = coding.stripes * sizeof *wrong;
  TRY(check_launch(plan, stripes, launch, scratch_bytes, error));
  TRY(launch_check_apart(launch, scratch_bytes, "wrong", wrong, flag_bytes, error));
  TRY(device_fill(plan->device, wrong, 0, flag_bytes, launch_stream(launch), error));
  if (coding.bytes == 0) {
    return GFT_OK;
  }
  Shards stored = coding.to;
  coding.to =
      shards_end_to_end((uint8_t *)launch->scratch + gft_stripes_scratch_bytes(plan, stripes),
                        plan_code(plan)->parity, round_up(coding.bytes, PIECE_BYTES));
  TRY(coder_queue(plan, &coding, launch, error));
  return queue_comparison(plan, &(CompareArguments){.flags = wrong}, &coding, &stored,
                          launch->stream, error);
}

static gft_status check_update(const Code *code, const gft_stripes *stripes, uint64_t index,
                               const void *old, gft_error *error) {
  if (code->bits != 8) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "parity with symbols of 16 bits cannot be updated: encode it again");
  }
  if (index >= code->data) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "there is no data shard %" PRIu64 ": they are numbered 0 to %u", index,
                code->data - 1);
  }
  Placed placed[MAX_BYTE_SHARDS + 1] = {{(uintptr_t)old, (uint32_t)index, false}};
  for (uint32_t i = 0; i <= code->parity; i++) {
    uint32_t shard = i < code->parity ? code->data + i : (uint32_t)index;
    TRY(require_shard(stripes, shard, error));
    placed[i + 1] = (Placed){(uintptr_t)stripes->shards[shard], shard, i < code->parity};
  }
  return check_neighbours(placed, code->parity + 2, stripes->shard_bytes, error);
}

gft_status gft_stripes_update(const gft_plan *plan, const gft_stripes *stripes, uint64_t index,
                              const void *old, const gft_launch *launch, gft_error *error) {
  Coding coding;
  TRY(start(&coding, plan, &ERASURE_OPERATION, stripes, error));
  const Code *code = plan_code(plan);
  TRY(check_update(code, stripes, index, old, error));
  uint8_t matrix[2 * MAX_BYTE_SHARDS];
  Product product = {.inputs = {stripes->shards[index], old},
                     .input_count = old != NULL ? 2 : 1,
                     .output_count = code->parity,
                     .matrix = matrix,
                     .accumulates = true,
                     .bytes = coding.bytes,
                     .stripes = coding.stripes,
                     .input_stride = coding.from.stride,
                     .output_stride = coding.from.stride};
  for (size_t i = 0; i < code->parity; i++) {
    product.outputs[i] = stripes->shards[code->data + i];
    memset(matrix + i * product.input_count, code->matrix[i * code->data + index],
           product.input_count);
  }
  const Coder *coder = plan->state;
  return product_queue(plan, &coder->multiplier, &product, launch_stream(launch), error);
}
