#include "gftune/grind.h"

#include "base/numbers.h"
#include "base/sha256.h"
#include "runtime/ops/merkle/hasher.h"

#include <string.h>

enum {
  NONCE,
  STATE,
  BITS
};

enum {
  /* With so many threads for each expected try, one try apiece is enough 98 times in 100. */
  THREADS_PER_TRY = 4,
  TIMED_BITS = 20
};

/* The work depends on the state. This one's nonce at TIMED_BITS is within 1% of the expected
 * number of tries, so that the rate which the usual case reports is true. */
static void choose_timed_state(const Request *request, void *memory, uint64_t count) {
  if (request->options.size == 1 << TIMED_BITS) {
    memset(memory, 0, count);
    *(uint8_t *)memory = 17;
  }
}

static const Operand OPERANDS[] = {
    [NONCE] = {"nonce", BUFFER_OUTPUT, HOLDS_BYTES, "the smallest nonce, in 8 little-endian bytes",
               .count = sizeof(uint64_t), .alignment = sizeof(uint64_t)},
    [STATE] = {"state", BUFFER_INPUT, HOLDS_BYTES, "the state that the nonce is hashed after",
               .on_host = true, .count = GFT_GRIND_STATE_BYTES, .structure = choose_timed_state},
    [BITS] = {"bits", BUFFER_INPUT, HOLDS_NUMBER, "how many zero bits the hash must start with",
              .gives = MEMBER(size), .as_exponent = true, .flag = "bits"},
};

typedef struct Grinder {
  const Kernel *kernel;
  uint64_t block_limit;
  Hashing hashing;
} Grinder;

/* A block that had to wait for room would start its share late, while the others ran far past. */
static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Grinder), error));
  Grinder *grinder = plan->state;
  TRY(plan_kernel(plan, "grind", &grinder->kernel, error));
  grinder->block_limit = min_u64(plan_block_limit(plan), grinder->kernel->resident_blocks);
  grinder->hashing = hashing_of(GFT_GRIND_STATE_BYTES + sizeof(uint64_t));
  return GFT_OK;
}

static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)plan;
  (void)size;
  return sizeof(NonceSearch);
}

static void take_state(GrindArguments *arguments, const void *state) {
  memcpy(arguments->words, state, sizeof arguments->words);
  uint32_t schedule[GRIND_STATE_WORDS];
  for (size_t i = 0; i < GRIND_STATE_WORDS; i++) {
    arguments->words[i] = __builtin_bswap32(arguments->words[i]);
    schedule[i] = arguments->words[i] + arguments->hashing.sha256.round_constants[i];
  }
  memcpy(arguments->after_words, SHA256_INITIAL_STATE, sizeof arguments->after_words);
  sha256_rounds(arguments->after_words, schedule, GRIND_STATE_WORDS);
}

/* One block takes two tries a thread in the time that the scratch takes to fill. */
static gft_status queue(const Call *call, gft_error *error) {
  const Grinder *grinder = call->plan->state;
  GrindArguments arguments = {.nonce = call_memory(call, NONCE),
                              .search = call->launch.scratch,
                              .largest_start = UINT64_MAX >> call->arguments[BITS].count,
                              .hashing = grinder->hashing};
  take_state(&arguments, call_memory(call, STATE));
  uint64_t block = grinder->kernel->entry.block;
  uint64_t wanted = call->size <= block ? 1 : THREADS_PER_TRY * call->size / block;
  uint64_t blocks = min_u64(wanted, grinder->block_limit);
  if (blocks > 1) {
    TRY(device_fill(call->plan->device, arguments.search, 0xff, sizeof(NonceSearch),
                    call->launch.stream, error));
  }
  return call_queue_kernel(call, grinder->kernel, blocks, &arguments, error);
}

gft_status gft_grind(const gft_plan *plan, uint64_t *nonce, const void *state, uint64_t bits,
                     const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{nonce, 0}, {state, 0}, {NULL, bits}};
  return call_launch(plan, &GRIND_OPERATION, arguments, launch, error);
}

static bool starts_with_zeros(const uint8_t *digest, unsigned bits) {
  unsigned bit = 0;
  while (bit < bits && (digest[bit / 8] & 0x80 >> bit % 8) == 0) {
    bit++;
  }
  return bit == bits;
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  struct {
    uint8_t state[GFT_GRIND_STATE_BYTES];
    uint64_t nonce;
  } message = {0};
  memcpy(message.state, buffers[STATE], sizeof message.state);
  for (;; message.nonce++) {
    uint8_t digest[GFT_DIGEST_BYTES];
    sha256(&message, sizeof message, digest);
    if (starts_with_zeros(digest, ceiling_log2(request->options.size))) {
      memcpy(buffers[NONCE], &message.nonce, sizeof message.nonce);
      return GFT_OK;
    }
  }
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const unsigned SHAPES[] = {10, 0, 1, 5, 7, 8, 9, 13};
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  options->size = UINT64_C(1) << SHAPES[index];
  return true;
}

static const Case CASES[] = {{.options = {.size = 1 << TIMED_BITS}, .host_size = 1 << 10}};

const Operation GRIND_OPERATION = {
    .name = "grind",
    .summary = "the smallest nonce that gives SHA-256 leading zero bits",
    .template_path = "templates/merkle/grind.lua",
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    .unit = "expected tries",
    .ceiling = CEILING_NONE,
};
