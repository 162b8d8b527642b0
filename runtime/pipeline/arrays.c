/* Operations that declare how they stream, through a pipeline. */
#include "runtime/core/call.h"
#include "runtime/pipeline/pipeline.h"

typedef struct Arrays {
  gft_pipeline *pipeline;
  Call call;
  Argument arguments[MAX_BUFFERS];
  const gft_plan *plan;
  Stage stage;
} Arrays;

/* Queues one call, on the chunk's units from `first` on. */
static gft_status queue(Arrays *arrays, const Chunk *chunk, uint64_t first, gft_error *error) {
  const Stage *stage = &arrays->stage;
  Call *call = &arrays->call;
  size_t input = 0;
  for (size_t i = 0; i < call->count; i++) {
    if (!call_has(call, i)) {
      continue;
    }
    uint8_t *memory = call_operand(call, i)->role == BUFFER_OUTPUT
                          ? (uint8_t *)chunk->out + first * stage->out_unit_bytes
                          : (uint8_t *)chunk->inputs[input++] + first * stage->unit_bytes;
    arrays->arguments[i] = (Argument){memory, chunk->units};
  }
  TRY(call_measure(call, error));
  gft_launch launch;
  TRY(pipeline_launch(arrays->pipeline, call_scratch_bytes(call, arrays->plan), &launch, error));
  return call_queue(call, arrays->plan, &launch, error);
}

static gft_status launch_chunk(void *user, const Chunk *chunk, gft_error *error) {
  Arrays *arrays = user;
  bool by_message = arrays->plan->request->operation->streams == STREAMS_MESSAGES;
  for (uint64_t i = 0; i < (by_message ? chunk->units : 1); i++) {
    TRY(queue(arrays, chunk, i, error));
  }
  return GFT_OK;
}

/* Measures a call of one unit. A message's counts are the plan's, whatever is given here. */
static gft_status plan_stage(Arrays *arrays, Streaming streams, gft_error *error) {
  Call *call = &arrays->call;
  Stage *stage = &arrays->stage;
  call_start(call, arrays->plan->request, arrays->arguments);
  for (size_t i = 0; i < call->count; i++) {
    arrays->arguments[i] = (Argument){NULL, 1};
  }
  TRY(call_measure(call, error));
  *stage = (Stage){.launch = launch_chunk, .user = arrays};
  for (size_t i = 0; i < call->count; i++) {
    const Operand *operand = call_operand(call, i);
    if (operand->role == BUFFER_OUTPUT) {
      *(streams == STREAMS_SUM ? &stage->out_chunk_bytes : &stage->out_unit_bytes) = call->bytes[i];
    } else if (call_has(call, i)) {
      stage->input_count++;
      stage->unit_name = streams == STREAMS_MESSAGES ? "message" : operand_noun(operand).one;
      stage->unit_bytes = call->bytes[i];
      stage->grain = call_unit_bytes(call, i);
    }
  }
  return GFT_OK;
}

typedef struct Sum {
  const Field *field;
  Element value;
} Sum;

static gft_status add_to_sum(void *user, const void *elements, uint64_t bytes, gft_error *error) {
  (void)error;
  Sum *sum = user;
  for (uint64_t i = 0; i < bytes / sum->field->bytes; i++) {
    sum->value = field_add(sum->field, sum->value, field_load(sum->field, elements, i));
  }
  return GFT_OK;
}

static gft_status flow_into_sum(Arrays *arrays, const gft_sink *out, const gft_source *inputs,
                                gft_error *error) {
  uint64_t bytes = arrays->stage.out_chunk_bytes;
  TRY(pipeline_check_sink(out, bytes, error));
  Sum sum = {.field = &arrays->plan->request->field};
  gft_sink adder = {.write = add_to_sum, .user = &sum};
  TRY(pipeline_flow(arrays->pipeline, &arrays->stage, &adder, inputs, error));
  Link *link = &arrays->pipeline->down;
  Writer writer = link_writer(link, out);
  return link_write(link, &writer, sum.value.words, bytes, error);
}

gft_status gft_pipeline_run(gft_pipeline *pipeline, const gft_plan *plan, const gft_sink *out,
                            const gft_source *inputs, size_t input_count, gft_error *error) {
  TRY(pipeline_expect(pipeline, plan, error));
  const Operation *operation = plan->request->operation;
  if (operation_streaming(operation, &plan->request->options) == STREAMS_NOT) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "gft_pipeline_run does not take a plan for %s%s: upload its operands and launch it, "
        "or for a hash call gft_pipeline_hash",
        operation->name, operation->streams != STREAMS_NOT ? " with scalars" : "");
  }
  Arrays arrays = {.pipeline = pipeline, .plan = plan};
  TRY(plan_stage(&arrays, operation->streams, error));
  if (inputs == NULL || input_count != arrays.stage.input_count) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "this plan for %s takes %zu input%s, but got %zu",
                operation->name, arrays.stage.input_count, arrays.stage.input_count == 1 ? "" : "s",
                inputs == NULL ? 0 : input_count);
  }
  return operation->streams == STREAMS_SUM
             ? flow_into_sum(&arrays, out, inputs, error)
             : pipeline_flow(pipeline, &arrays.stage, out, inputs, error);
}
