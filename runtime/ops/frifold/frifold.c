/* `frifold`: binius64's FRI fold. */
#include "gftune/frifold.h"

#include "base/numbers.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/fold.h"
#include "runtime/ops/ntt/basis.h"
#include "templates/frifold/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Parameter PARAMETERS[] = {PARAMETER_CHALLENGES};

static const Operand OPERANDS[] = {
    [FOLD_OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the word, halved by each challenge",
                  .count_of = fold_count_output},
    [FOLD_TABLE] = {"word", BUFFER_INPUT, HOLDS_ELEMENTS, "a power of two of elements", AS_TABLE},
    [FOLD_CHALLENGES] = {"challenges", BUFFER_INPUT, HOLDS_ELEMENTS,
                         "as many elements as the arity, in the order drawn", .on_host = true,
                         .gives = MEMBER(batch)},
};

typedef struct Frifold {
  const Kernel *kernel;
  uint64_t block_elements;
  uint64_t block_limit;
  FrifoldArguments constant; /* the twiddles */
} Frifold;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Frifold), error));
  Frifold *frifold = plan->state;
  TRY(plan_kernel(plan, "frifold", &frifold->kernel, error));
  frifold->block_elements =
      frifold->kernel->entry.block * settings_number(plan->variant, "items", 1);
  frifold->block_limit = plan_block_limit(plan);
  const Field *field = &plan->request->field;
  Transform domain = {0};
  TRY(basis_by_name(&domain, field, "gao-mateer", error));
  for (unsigned bit = 0; bit < FRIFOLD_PAIR_BITS; bit++) {
    field_store(field, frifold->constant.twiddles, bit, domain.basis[bit + 1]);
  }
  return GFT_OK;
}

/* The words between launches, one after another. */
static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  uint64_t count = 0;
  for (size >>= FRIFOLD_LAUNCH_STEPS; size > 1; size >>= FRIFOLD_LAUNCH_STEPS) {
    count += size;
  }
  return count * plan->request->field.bytes;
}

/* Sets the scale, and the offsets r / (1 + r) = 1 + 1 / (1 + r), with one inversion for all. */
static void write_challenges(const Field *field, FrifoldArguments *arguments,
                             const void *challenges) {
  const Element one = field_from_word(1);
  Element factors[FRIFOLD_LAUNCH_STEPS];
  Element before[FRIFOLD_LAUNCH_STEPS + 1] = {one};
  arguments->ones = 0;
  for (uint32_t step = 0; step < arguments->steps; step++) {
    Element challenge = field_load(field, challenges, step);
    bool is_one = field_equal(field, challenge, one);
    arguments->ones |= (uint32_t)is_one << step;
    factors[step] = is_one ? one : field_add(field, challenge, one);
    before[step + 1] = field_mul(field, before[step], factors[step]);
  }
  field_store(field, arguments->scale, 0, before[arguments->steps]);
  Element inverse = field_inverse(field, before[arguments->steps]);
  for (uint32_t step = arguments->steps; step-- > 0;) {
    Element offset = field_add(field, one, field_mul(field, inverse, before[step]));
    field_store(field, arguments->offsets, step, offset);
    inverse = field_mul(field, inverse, factors[step]);
  }
}

static gft_status queue(const Call *call, gft_error *error) {
  const Frifold *frifold = call->plan->state;
  const Field *field = &call->request->field;
  uint64_t arity = call->arguments[FOLD_CHALLENGES].count;
  if (arity == 0) {
    return device_copy(call->plan->device, call_memory(call, FOLD_OUT),
                       call_memory(call, FOLD_TABLE), call->bytes[FOLD_OUT], call->launch.stream,
                       error);
  }
  const uint8_t *challenges = call_memory(call, FOLD_CHALLENGES);
  FrifoldArguments arguments = frifold->constant;
  arguments.word = call_memory(call, FOLD_TABLE);
  uint64_t used = 0;
  for (uint64_t done = 0; done < arity; done += arguments.steps) {
    arguments.count = call->size >> done;
    arguments.steps = (uint32_t)min_u64(arity - done, FRIFOLD_LAUNCH_STEPS);
    arguments.out = done + arguments.steps == arity ? call_memory(call, FOLD_OUT)
                                                    : (uint8_t *)call->launch.scratch + used;
    write_challenges(field, &arguments, challenges + done * field->bytes);
    uint64_t blocks = divide_up(arguments.count, frifold->block_elements);
    TRY(call_queue_kernel(call, frifold->kernel, min_u64(blocks, frifold->block_limit), &arguments,
                          error));
    arguments.word = arguments.out;
    used += (arguments.count >> arguments.steps) * field->bytes;
  }
  return GFT_OK;
}

gft_status gft_frifold(const gft_plan *plan, void *out, const void *word, uint64_t count,
                       const void *challenges, uint64_t challenge_count, const gft_launch *launch,
                       gft_error *error) {
  Argument arguments[] = {{out, 0}, {word, count}, {challenges, challenge_count}};
  return call_launch(plan, &FRIFOLD_OPERATION, arguments, launch, error);
}

static gft_status check(Call *call, gft_error *error) {
  if (call->size / 2 > UINT64_C(1) << FRIFOLD_PAIR_BITS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s has %" PRIu64 " elements, past the limit of 2^%d",
                call_name(call, FOLD_TABLE), call->size, FRIFOLD_PAIR_BITS + 1);
  }
  call->needs_scratch = call->arguments[FOLD_CHALLENGES].count > FRIFOLD_LAUNCH_STEPS;
  return fold_check(call, error);
}

static gft_status describe(Request *request, gft_error *error) {
  TRY(parameter_read_field(request, error));
  return fold_describe(request, error);
}

/* Pair j of a word, folded as the definition has it. */
static Element fold_pair(const Field *field, const Element *basis, const void *word, uint64_t j,
                         Element challenge) {
  Element twiddle = {0};
  for (unsigned bit = 0; j >> bit != 0; bit++) {
    twiddle = j >> bit & 1 ? field_add(field, twiddle, basis[bit + 1]) : twiddle;
  }
  Element first = field_load(field, word, 2 * j);
  Element v = field_add(field, first, field_load(field, word, 2 * j + 1));
  Element u = field_add(field, first, field_mul(field, twiddle, v));
  return field_add(field, u, field_mul(field, challenge, field_add(field, u, v)));
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  const Field *field = &request->field;
  Transform domain = {0};
  TRY(basis_by_name(&domain, field, "gao-mateer", error));
  uint64_t count = request->options.size;
  void *word = malloc(count * field->bytes);
  if (word == NULL) {
    return FAIL_MEMORY(error);
  }
  memcpy(word, buffers[FOLD_TABLE], count * field->bytes);
  for (uint64_t step = 0; step < request->options.batch; step++, count /= 2) {
    Element challenge = field_load(field, buffers[FOLD_CHALLENGES], step);
    for (uint64_t j = 0; j < count / 2; j++) {
      field_store(field, word, j, fold_pair(field, domain.basis, word, j, challenge));
    }
  }
  memcpy(buffers[FOLD_OUT], word, count * field->bytes);
  free(word);
  return GFT_OK;
}

static const Case CASES[] = {{.options = {.size = 1 << 26, .batch = 4}, .host_size = 1 << 12}};

const Operation FRIFOLD_OPERATION = {
    .name = "frifold",
    .summary = "a codeword of gf128, folded as in binius64's FRI",
    .template_path = "templates/frifold/frifold.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = fold_check_shape,
    .tune_seconds = 3,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_READ,
};
