#include "gftune/ntt.h"

#include "runtime/core/baselines.h"
#include "runtime/ops/ntt/checks.h"
#include "runtime/ops/ntt/passes.h"
#include "runtime/ops/ntt/reference.h"
#include "runtime/ops/prime_ntt/transform.h"

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_PRESET("binius64", "flock", "plonky3"),
    PARAMETER_LANES,
    PARAMETER_SECOND_BUFFER,
    PARAMETER_LOG_INV_RATE,
    {MEMBER(transposed), IN_PROBLEM, .binary_only = true,
     .about = "the transpose, from a codeword's length to a message's"},
};

static uint64_t output_count(const Call *call) {
  return call->request->options.transposed ? call->size : transform_count_output(call);
}

static uint64_t input_count(const Call *call) {
  return call->request->options.transposed ? transform_count_output(call) : call->size;
}

static const Operand OPERANDS[] = {
    {"codeword", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the codeword; if transposed, as long as a message",
     .count_of = output_count},
    {"message", BUFFER_INPUT, HOLDS_ELEMENTS,
     "the lanes times a power of two of elements; if transposed, as long as a codeword",
     .count_of = input_count, .gives = MEMBER(size)},
};

/* The transpose of copying the message is to add up the copies, which the layers that the encoder
 * skips do for the first piece. So the transposed encoder has every layer, and keeps that piece. */
static gft_status describe(Request *request, gft_error *error) {
  TRY(transform_describe_encode(request, error));
  Transform *transform = request->detail;
  if (!request->options.transposed) {
    return GFT_OK;
  }
  if (transform->reversed || request->options.second_buffer) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "the transposed encoder is only for the preset flock, without second_buffer");
  }
  transform->cut_bits = transform->log_copies;
  transform->log_copies = 0;
  transform->skip = 0;
  transform->inverse = true;
  return GFT_OK;
}

gft_status gft_encode(const gft_plan *plan, void *codeword, const void *message,
                      const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &ENCODE_OPERATION, error));
  if (plan->request->options.transposed) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "this plan is transposed: call gft_encode_transposed");
  }
  Argument arguments[] = {{codeword, 0}, {message, 0}};
  return call_launch(plan, &ENCODE_OPERATION, arguments, launch, error);
}

gft_status gft_encode_transposed(const gft_plan *plan, void *out, const void *word,
                                 const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &ENCODE_OPERATION, error));
  if (!plan->request->options.transposed) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "gft_encode_transposed needs a plan with the option transposed");
  }
  Argument arguments[] = {{out, 0}, {word, 0}};
  Call call;
  call_start(&call, plan->request, arguments);
  call.names = (const char *const[]){"out", "word"};
  TRY(call_measure(&call, error));
  return call_queue(&call, plan, launch, error);
}

static const Case CASES[] = {
    {{.size = 1 << 24, .preset = "flock", .lanes = 32, .log_inv_rate = 1}, .host_size = 1 << 13},
    {{.size = 1 << 24, .preset = "binius64", .lanes = 32, .log_inv_rate = 1}, .host_size = 0},
    {{.size = 1 << 24, .preset = "flock", .lanes = 32, .log_inv_rate = 1, .second_buffer = 1},
     .host_size = 0},
    {{.size = 1 << 28, .preset = "flock", .lanes = 32, .log_inv_rate = 1}, .host_size = 0},
    {{.size = 1 << 19, .preset = "flock", .log_inv_rate = 1, .transposed = 1}, .host_size = 0},
};

static const Case PRIME_CASES[] = {
    {{.size = 1 << 24, .preset = "plonky3", .lanes = 32, .log_inv_rate = 1}, .host_size = 1 << 13},
};

static const Operation IN_PRIME_FIELDS = {
    .name = "encode",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    DECLARE_CASES(PRIME_CASES),
    .describe = prime_describe_encode,
    PRIME_TRANSFORM_MEMBERS,
};

const Operation ENCODE_OPERATION = {
    .name = "encode",
    .summary = "Reed-Solomon encoding, as binius64, flock or Plonky3 does it",
    .template_path = "templates/ntt/passes.lua",
    .fields = FIELDS_ANY,
    .in_prime_fields = &IN_PRIME_FIELDS,
    .streams = STREAMS_MESSAGES,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .fixed_shape = true,
    .describe = describe,
    .prepare = passes_prepare,
    .release = passes_release,
    .scratch_bytes = passes_scratch_bytes,
    .launch = transform_queue,
    .reference = transform_reference,
    .check_shape = transform_check_shape,
    .tune_seconds = 10,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
    .adjust_workload = transform_adjust_workload,
};
