/* `operands`, `slotsums` and `wordsums`: three sums over one circuit, each in an order of its own.
 */
#include "base/numbers.h"
#include "runtime/core/call.h"
#include "runtime/ops/shifted/reference.h"
#include "runtime/ops/shifted/slices.h"

#include <inttypes.h>

static const gft_shifted_circuit *circuit_of(const Call *call) {
  return call->request->detail;
}

static uint64_t count_rows(const Call *call) {
  return circuit_of(call)->rows;
}

static uint64_t count_slots(const Call *call) {
  return circuit_of(call)->slots;
}

static uint64_t count_columns(const Call *call) {
  return count_slots(call) * WORD_BITS;
}

static const Parameter PARAMETERS[] = {
    {MEMBER(starts),
     .about = "where each row's terms start, and the last one's end, as 64-bit numbers"},
    {MEMBER(terms), .about = "each term's word and then its slot, as 32-bit numbers"},
    {MEMBER(shifts),
     .about = "four bytes for each slot: the inner shift's kind and amount, then the outer's"},
    {MEMBER(preset), .about = "where no circuit is given, a sample to time: keccak", .hint = true},
    {MEMBER(size), .about = "the circuit's number of words"},
};

// clang-format off
#define AS_WORDS .noun = {"word", "words"}, .width = 8, .alignment = 8
#define OPERAND_WORDS \
  {"words", BUFFER_INPUT, HOLDS_BYTES, "the witness, as 64-bit words", AS_WORDS, .per_size = 1, \
   .gives = MEMBER(size)}
#define OPERAND_WEIGHTS \
  {"weights", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each row", .count_of = count_rows}
// clang-format on

static const Operand ROW_OPERANDS[] = {
    {"out", BUFFER_OUTPUT, HOLDS_BYTES, "a word for each row", AS_WORDS, .count_of = count_rows},
    OPERAND_WORDS,
};

static const Operand SLOT_OPERANDS[] = {
    {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "64 elements for each slot", .count_of = count_columns},
    OPERAND_WORDS,
    OPERAND_WEIGHTS,
};

static const Operand WORD_OPERANDS[] = {
    {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "an element for each word", .per_size = 1},
    {"factors", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each slot", .count_of = count_slots},
    OPERAND_WEIGHTS,
};

typedef struct Shifted {
  const Kernel *kernel;
  Slices slices; /* on the device */
} Shifted;

static Order order_of(const Operation *operation) {
  if (operation == &OPERANDS_OPERATION) {
    return BY_ROW;
  }
  return operation == &WORDSUMS_OPERATION ? BY_WORD : BY_SLOT_AND_WORD;
}

static gft_status install(const gft_plan *plan, const Slicing *slicing, gft_error *error) {
  const Slices *from = &slicing->slices;
  Slices *to = &((Shifted *)plan->state)->slices;
  uint64_t entry_bytes = slicing->entry_count * sizeof(uint32_t);
  to->run_count = from->run_count;
  TRY(plan_upload(plan, (void **)&to->runs, from->runs, from->run_count * sizeof(SliceRun), error));
  TRY(plan_upload(plan, (void **)&to->owners, from->owners, slicing->piece_count * sizeof(uint32_t),
                  error));
  TRY(plan_upload(plan, (void **)&to->indices, from->indices, entry_bytes, error));
  return plan_upload(plan, (void **)&to->tags, from->tags, from->tags != NULL ? entry_bytes : 0,
                     error);
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Shifted), error));
  TRY(plan_kernel(plan, "sum_runs", &((Shifted *)plan->state)->kernel, error));
  Slicing slicing = {.order = order_of(plan->request->operation),
                     .piece = (uint32_t)settings_number(plan->variant, "piece", 1),
                     .run = (uint32_t)settings_number(plan->variant, "run", 1)};
  gft_status status = slicing_make(&slicing, plan->request->detail, error);
  if (status == GFT_OK) {
    status = install(plan, &slicing, error);
  }
  slicing_free(&slicing);
  return status;
}

static void release(gft_plan *plan) {
  const Slices *slices = &((Shifted *)plan->state)->slices;
  gft_free(plan->context, slices->runs);
  gft_free(plan->context, slices->owners);
  gft_free(plan->context, slices->indices);
  gft_free(plan->context, slices->tags);
}

static gft_status queue(const Call *call, gft_error *error) {
  const Shifted *shifted = call->plan->state;
  ShiftedArguments arguments = {
      .out = call_memory(call, SHIFTED_OUT),
      .values = call_memory(call, SHIFTED_VALUES),
      .weights = call->count > SHIFTED_WEIGHTS ? call_memory(call, SHIFTED_WEIGHTS) : NULL,
      .slices = shifted->slices,
  };
  TRY(device_fill(call->plan->device, arguments.out, 0, call->bytes[SHIFTED_OUT],
                  call->launch.stream, error));
  uint64_t threads = shifted->slices.run_count * SLICE_PIECES;
  return call_queue_kernel(call, shifted->kernel, divide_up(threads, shifted->kernel->entry.block),
                           &arguments, error);
}

gft_status gft_operands(const gft_plan *plan, void *out, const void *words,
                        const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {words, 0}};
  return call_launch(plan, &OPERANDS_OPERATION, arguments, launch, error);
}

gft_status gft_slotsums(const gft_plan *plan, void *out, const void *words, const void *weights,
                        const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {words, 0}, {weights, 0}};
  return call_launch(plan, &SLOTSUMS_OPERATION, arguments, launch, error);
}

gft_status gft_wordsums(const gft_plan *plan, void *out, const void *factors, const void *weights,
                        const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {factors, 0}, {weights, 0}};
  return call_launch(plan, &WORDSUMS_OPERATION, arguments, launch, error);
}

/* Only `wordsums` multiplies, so only its kernel knows the field. */
static gft_status describe(Request *request, gft_error *error) {
  if (request->operation == &WORDSUMS_OPERATION) {
    TRY(parameter_read_field(request, error));
  }
  TRY(shifted_read(request, error));
  const gft_shifted_circuit *circuit = request->detail;
  request_add(&request->shape, "rows=%" PRIu64 ",slots=%" PRIu64 ",terms=%" PRIu64, circuit->rows,
              circuit->slots, shifted_term_count(circuit));
  return GFT_OK;
}

/* The rate counts the terms, and the floor includes reading them once. */
static void count_terms(const Request *request, Workload *workload) {
  workload->items = (double)shifted_term_count(request->detail);
  workload->ceiling_bytes += workload->items * sizeof(gft_shifted_term);
}

/* Samples with one list of many pieces, with lists that all need cutting, and with one word. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const uint64_t WORDS[] = {150, 1, 3, 700};
  if (index >= COUNT_OF(WORDS)) {
    return false;
  }
  *options = (gft_plan_options){.preset = "keccak", .size = WORDS[index]};
  return true;
}

static const Case CASES[] = {{{.size = 595000, .preset = "keccak"}, .host_size = 200}};

#define SHIFTED_MEMBERS                                                                            \
  DECLARE_PARAMETERS(PARAMETERS), DECLARE_CASES(CASES),                                            \
      .fixed_shape = true, .describe = describe, .prepare = prepare, .release = release,           \
      .launch = queue, .check_shape = check_shape, .tune_seconds = 6, .unit = "terms",             \
      .ceiling = CEILING_COPY, .adjust_workload = count_terms

const Operation OPERANDS_OPERATION = {
    .name = "operands",
    .summary = "for each row of a circuit, the XOR of its shifted words",
    .template_path = "templates/shifted/operands.lua",
    DECLARE_OPERANDS(ROW_OPERANDS),
    .reference = reference_operands,
    SHIFTED_MEMBERS,
};

const Operation SLOTSUMS_OPERATION = {
    .name = "slotsums",
    .summary = "for each shift of a circuit, weighted column sums of its words",
    .template_path = "templates/shifted/slotsums.lua",
    DECLARE_OPERANDS(SLOT_OPERANDS),
    .reference = reference_slotsums,
    SHIFTED_MEMBERS,
};

const Operation WORDSUMS_OPERATION = {
    .name = "wordsums",
    .summary = "for each word of a circuit, the weighted sum of its shifts' factors",
    .template_path = "templates/shifted/wordsums.lua",
    DECLARE_OPERANDS(WORD_OPERANDS),
    .reference = reference_wordsums,
    SHIFTED_MEMBERS,
};
