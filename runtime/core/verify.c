#include "runtime/core/verify.h"

#include "runtime/core/expectation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One run of a plan. Each arena is an expectation's, followed by the scratch and its guard. */
typedef struct Trial {
  const gft_plan *plan;
  Expectation *expectation;
  uint64_t scratch_bytes;
  uint64_t bytes;
  void *stream;
  uint8_t *device;   /* the arena that kernels see */
  uint8_t *host;     /* the arena of the buffers that stay on the host */
  uint8_t *expected; /* what both should hold afterwards */
  uint8_t *actual;
} Trial;

/* Waits, then gathers both arenas into one. */
static gft_status read_arena(const Trial *trial, uint8_t *arena, gft_error *error) {
  TRY(gft_download(trial->plan->context, arena, trial->device, trial->bytes, trial->stream, error));
  const Workload *workload = &trial->expectation->workload;
  for (size_t i = 0; i < workload->buffer_count; i++) {
    uint64_t offset = trial->expectation->offsets[i];
    if (workload->buffers[i].on_host) {
      memcpy(arena + offset, trial->host + offset, workload->buffers[i].bytes + GUARD_BYTES / 2);
    }
  }
  return GFT_OK;
}

static gft_status execute(Trial *trial, gft_error *error) {
  const Expectation *expectation = trial->expectation;
  const Operation *operation = trial->plan->request->operation;
  memcpy(trial->host, expectation->before, expectation->bytes);
  memset(trial->host + expectation->bytes, POISON, trial->bytes - expectation->bytes);
  memcpy(trial->expected, trial->host, trial->bytes);
  TRY(gft_upload(trial->plan->context, trial->device, trial->host, trial->bytes, trial->stream,
                 error));
  void *buffers[MAX_BUFFERS] = {0};
  for (size_t i = 0; i < expectation->workload.buffer_count; i++) {
    uint8_t *arena = expectation->workload.buffers[i].on_host ? trial->host : trial->device;
    buffers[i] = arena + expectation->offsets[i];
  }
  if (expectation->workload.arranges) {
    TRY(operation->arrange(trial->plan, buffers, error));
    TRY(gft_synchronize(trial->plan->context, NULL, error));
    TRY(read_arena(trial, trial->expected, error));
  }
  gft_launch launch = {trial->stream, trial->device + expectation->bytes, trial->scratch_bytes};
  TRY(operation->execute(trial->plan, buffers, &launch, error));
  return read_arena(trial, trial->actual, error);
}

/* Puts the reference's outputs into `expected`, and excuses what may hold anything. */
static void complete_expected(Trial *trial) {
  Expectation *expectation = trial->expectation;
  if (!expectation->has_outputs) {
    memcpy(expectation->after, trial->actual, expectation->bytes);
    expectation->has_outputs = true;
  }
  for (size_t i = 0; i < expectation->workload.buffer_count; i++) {
    const Buffer *buffer = &expectation->workload.buffers[i];
    const uint8_t *source = buffer->role == BUFFER_CONSUMED ? trial->actual : expectation->after;
    uint64_t offset = expectation->offsets[i];
    if (buffer->role != BUFFER_INPUT) {
      memcpy(trial->expected + offset, source + offset, buffer->bytes);
    }
  }
  uint64_t scratch = expectation->bytes;
  memcpy(trial->expected + scratch, trial->actual + scratch, trial->scratch_bytes);
}

/* What a wrong byte inside a buffer of this role means. */
static const char *describe_fault(const Operation *operation, BufferRole role) {
  if (role == BUFFER_INPUT) {
    return "changed its input";
  }
  return operation->reference != NULL ? "differs from the CPU reference in"
                                      : "differs from its plain variant in";
}

/* A wrong guard byte is laid to the nearer buffer. */
static gft_status report_mismatch(const Trial *trial, gft_error *error) {
  const Expectation *expectation = trial->expectation;
  uint64_t place = 0;
  while (trial->actual[place] == trial->expected[place]) {
    place++;
  }
  Buffer buffer = {.name = "the scratch", .bytes = trial->scratch_bytes};
  uint64_t offset = expectation->bytes;
  for (size_t i = expectation->workload.buffer_count; i > 0; i--) {
    if (place + GUARD_BYTES / 2 < offset) {
      buffer = expectation->workload.buffers[i - 1];
      offset = expectation->offsets[i - 1];
    }
  }
  bool inside = place >= offset && place < offset + buffer.bytes;
  const Request *request = trial->plan->request;
  const char *fault = inside ? describe_fault(request->operation, buffer.role) : "wrote outside";
  return FAIL(error, GFT_ERROR_VERIFICATION,
              "%s %s %s, at byte %" PRId64 " of %" PRIu64 " (%s; %s)", request->operation->name,
              fault, buffer.name, (int64_t)(place - offset), buffer.bytes,
              text_string(&request->shape), trial->plan->variant);
}

static gft_status run_trial(Trial *trial, gft_error *error) {
  if (trial->host == NULL || trial->expected == NULL || trial->actual == NULL) {
    return FAIL_MEMORY(error);
  }
  Device *device = trial->plan->device;
  /* A stream of its own keeps the check apart from whatever the caller has queued. */
  TRY(device_stream_create(device, &trial->stream, error));
  void *memory = NULL;
  gft_status status = device_alloc(device, &memory, trial->bytes, error);
  if (status == GFT_OK) {
    trial->device = memory;
    status = execute(trial, error);
    device_free(device, memory);
  }
  device_stream_free(device, trial->stream);
  TRY(status);
  complete_expected(trial);
  bool equal = memcmp(trial->actual, trial->expected, trial->bytes) == 0;
  return equal ? GFT_OK : report_mismatch(trial, error);
}

static gft_status verify_seed(const gft_plan *plan, uint64_t seed, Expectation **cache,
                              gft_error *error) {
  Trial trial = {.plan = plan};
  TRY(expectation_find(cache, plan->request, seed, &trial.expectation, error));
  trial.scratch_bytes = gft_plan_scratch_bytes(plan, plan->request->options.size);
  trial.bytes = trial.expectation->bytes + trial.scratch_bytes + GUARD_BYTES;
  trial.host = malloc(trial.bytes);
  trial.expected = malloc(trial.bytes);
  trial.actual = malloc(trial.bytes);
  gft_status status = run_trial(&trial, error);
  free(trial.host);
  free(trial.expected);
  free(trial.actual);
  return status;
}

static gft_status verify_shapes(const gft_plan *plan, size_t limit, Expectation **cache,
                                gft_error *error) {
  for (size_t index = 0; index < limit; index++) {
    gft_plan_options options = plan->request->options;
    if (!plan->request->operation->check_shape(plan, index, &options)) {
      break;
    }
    gft_plan *reshaped = NULL;
    TRY(plan_reshape(&reshaped, plan, &options, error));
    gft_status status = verify_seed(reshaped, index + 1, cache, error);
    gft_plan_free(reshaped);
    TRY(status);
  }
  return GFT_OK;
}

gft_status verify_plan(const gft_plan *plan, uint64_t seed, gft_error *error) {
  Expectation *cache = NULL;
  gft_status status = verify_seed(plan, seed, &cache, error);
  expectation_free(cache);
  return status;
}

gft_status verify_awkward_shapes(const gft_plan *plan, size_t limit, gft_error *error) {
  Expectation *cache = NULL;
  gft_status status = verify_shapes(plan, limit, &cache, error);
  expectation_free(cache);
  return status;
}

gft_status verify_with_cache(const gft_plan *plan, Expectation **cache, gft_error *error) {
  return verify_shapes(plan, SIZE_MAX, cache, error);
}

void verify_free_cache(Expectation *cache) {
  expectation_free(cache);
}
