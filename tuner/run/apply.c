/* Applies an operation to its sources, as its declaration says. */
#include "tuner/run/hooks.h"

/* An operation that streams has one output, which comes first. */
static gft_status write_piece(void *user, const void *piece, uint64_t bytes, gft_error *error) {
  Unit unit = run_unit(user, 0);
  return run_write(user, unit, piece, bytes / unit.bytes, error);
}

static gft_status stream(Run *run, gft_error *error) {
  gft_source sources[MAX_BUFFERS];
  uint64_t size = 0; /* if no input knows it, the plan is for a large one */
  size_t first = call_has(&run->call, 1) ? 1 : 2; /* a plan that streams has no scalars */
  for (size_t i = first; i < run->call.count; i++) {
    TRY(run_open(run, i, run_unit(run, i), error));
    TRY(input_tie(run->inputs[i], run->inputs[first], error));
    sources[i - first] = run_source(run->inputs[i]);
    if (size == 0) {
      input_known_count(run->inputs[i], &size);
    }
  }
  gft_pipeline *pipeline = NULL;
  TRY(run_plan(run, size, error));
  TRY(run_pipeline(run, &pipeline, error));
  gft_sink sink = {.write = write_piece, .user = run};
  return gft_pipeline_run(pipeline, run->plan, &sink, sources, run->call.count - first, error);
}

/* Only an input that cannot tell its length is read here, so that a large file of the wrong length
 * is refused at once. */
static gft_status count_input(Run *run, size_t index, uint64_t *bytes, gft_error *error) {
  const Operand *operand = call_operand(&run->call, index);
  Unit unit = run_unit(run, index);
  uint64_t count = 0;
  TRY(run_open(run, index, unit, error));
  if (run->inputs[index] == NULL || !input_known_count(run->inputs[index], &count)) {
    TRY(run_read(run, index, error));
    count = run->contents[index].length / unit.bytes;
  }
  if (count == 0 && operand->gives == MEMBER(size) && !operand->as_exponent &&
      run->operation->fixed_shape) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s is empty: %s needs at least one %s",
                run->names[index], run->operation->name, unit.name);
  }
  run->arguments[index].count = count;
  if (operand->gives != 0 && !operand->as_exponent) {
    run_set_option(run, operand->gives, count);
  }
  *bytes = count * unit.bytes;
  return GFT_OK;
}

static gft_status measure(Run *run, const Request *request, const uint64_t *lengths,
                          gft_error *error) {
  run->call.request = request;
  TRY(call_measure(&run->call, error));
  for (size_t i = 0; i < run->call.count; i++) {
    if (run->sources[i] != NULL) {
      TRY(call_expect_bytes(&run->call, i, lengths[i], error));
    }
  }
  Step *check = hooks_of(run->operation)->check;
  return check != NULL ? check(run, error) : GFT_OK;
}

/* All that can be refused without a device is refused before one is opened. */
static gft_status measure_inputs(Run *run, gft_error *error) {
  uint64_t lengths[MAX_BUFFERS] = {0};
  for (size_t i = 0; i < run->call.count; i++) {
    if (run->sources[i] != NULL) {
      TRY(count_input(run, i, &lengths[i], error));
    }
  }
  Step *counted = hooks_of(run->operation)->counted;
  TRY(counted != NULL ? counted(run, error) : GFT_OK);
  TRY(call_find_size(&run->call, error));
  run->draft.options.size = run->call.size;
  Request *request = NULL;
  TRY(request_create(&request, run->operation, &run->draft.options, error));
  gft_status status = measure(run, request, lengths, error);
  run->call.request = &run->draft;
  request_free(request);
  return status;
}

static gft_status read_inputs(Run *run, gft_error *error) {
  for (size_t i = 0; i < run->call.count; i++) {
    if (run->sources[i] != NULL) {
      TRY(run_read(run, i, error));
      TRY(call_expect_bytes(&run->call, i, run->contents[i].length, error));
    }
  }
  return GFT_OK;
}

static gft_status place_input(Run *run, size_t index, gft_error *error) {
  const Text *contents = &run->contents[index];
  void *memory = contents->data;
  if (!call_operand(&run->call, index)->on_host) {
    TRY(run_alloc(run, contents->length, &memory, error));
    TRY(gft_upload(run->plan->context, memory, contents->data, contents->length, NULL, error));
  }
  run->arguments[index].memory = memory;
  return GFT_OK;
}

/* The device memory of an input whose place the output may take, or NULL. */
static void *reusable_memory(const Call *call, size_t output) {
  const Operand *operand = call_operand(call, output);
  bool may_reuse = operand->sharing != NULL && operand->sharing(call) == SHARES_START;
  for (size_t i = 0; may_reuse && i < call->count; i++) {
    const Operand *other = call_operand(call, i);
    if (other->role == BUFFER_OUTPUT && i != output) {
      return NULL;
    }
    if (other->role == BUFFER_INPUT && !other->on_host && call->bytes[i] >= call->bytes[output]) {
      return call_memory(call, i);
    }
  }
  return NULL;
}

static gft_status place_output(Run *run, size_t index, gft_error *error) {
  void *memory = reusable_memory(&run->call, index);
  if (memory == NULL) {
    bool on_host = call_operand(&run->call, index)->on_host;
    TRY((on_host ? run_alloc_host : run_alloc)(run, run->call.bytes[index], &memory, error));
  }
  run->arguments[index].memory = memory;
  return GFT_OK;
}

static gft_status launch(Run *run, gft_error *error) {
  Call *call = &run->call;
  call->request = run->plan->request;
  for (size_t i = 0; i < call->count; i++) {
    if (run->sources[i] != NULL) {
      TRY(place_input(run, i, error));
    }
  }
  for (size_t i = 0; i < call->count; i++) {
    if (call_operand(call, i)->role == BUFFER_OUTPUT && call_has(call, i)) {
      TRY(place_output(run, i, error));
    }
  }
  gft_launch lent = {.scratch_bytes = call_scratch_bytes(call, run->plan)};
  TRY(run_alloc(run, lent.scratch_bytes, &lent.scratch, error));
  TRY(call_queue(call, run->plan, &lent, error));
  return gft_synchronize(run->plan->context, NULL, error);
}

/* As text, a string of bytes has one line, and so has each shard. */
static gft_status write_output(Run *run, size_t index, gft_error *error) {
  const Operand *operand = call_operand(&run->call, index);
  Unit unit = run_unit(run, index);
  uint64_t count = run->arguments[index].count;
  bool is_string = operand->holds == HOLDS_BYTES && unit.bytes == 1;
  if (count > 0 && (is_string || operand->holds == HOLDS_SHARDS)) {
    uint64_t lines = unit.bytes;
    unit.bytes = count;
    count = lines;
  }
  return (operand->on_host ? run_write : run_write_device)(
      run, unit, call_memory(&run->call, index), count, error);
}

gft_status run_write_outputs(Run *run, gft_error *error) {
  for (size_t i = 0; i < run->call.count; i++) {
    BufferRole role = call_operand(&run->call, i)->role;
    if ((role == BUFFER_OUTPUT || role == BUFFER_IN_PLACE) && call_has(&run->call, i)) {
      TRY(write_output(run, i, error));
    }
  }
  return GFT_OK;
}

gft_status run_apply(Run *run, gft_error *error) {
  Streaming streams = operation_streaming(run->operation, &run->draft.options);
  if (streams == STREAMS_UNITS || streams == STREAMS_SUM) {
    return stream(run, error);
  }
  TRY(measure_inputs(run, error));
  TRY(read_inputs(run, error));
  TRY(run_plan(run, run->call.size, error));
  TRY(launch(run, error));
  Step *write = hooks_of(run->operation)->write;
  return (write != NULL ? write : run_write_outputs)(run, error);
}
