/* What using a plan costs beside its kernels: making it, launching it, and feeding it from host
 * memory. */
#include "tuner/bench/benchmark.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "runtime/pipeline/workload.h"
#include "templates/tuner/arguments.h"

enum {
  PLANS = 5,
  SMALL_SIZE = 1024,
  SMALL_BATCH = 64,
  LAUNCH_ROUNDS = 9,
  LAUNCHES = 32 /* few enough never to fill the driver's queue */
};

gft_status measure_planning(Benchmark *benchmark, gft_error *error) {
  const Contender *first = &benchmark->lineup.items[0];
  Series series = {0};
  for (; series.count < PLANS; series.count++) {
    gft_plan *plan = NULL;
    double start = clock_seconds();
    TRY(plan_with_pins(&plan, first->plan->context, benchmark->request, first->pins, error));
    series.samples[series.count] = clock_seconds() - start;
    gft_plan_free(plan);
  }
  benchmark->plan_seconds = series_median(&series);
  return GFT_OK;
}

static gft_status time_launches(Benchmark *benchmark, Rig *rig, const gft_plan *plan,
                                gft_error *error) {
  const Timer *timer = &rig->meter->timer;
  const Kernel *idle = module_kernel(rig->meter->module, "fill");
  const FillArguments nothing = {.period = 1};
  Mount mount = {rig, plan};
  Series ours = mount_series(&mount);
  Series bare = {0};
  Fingerprint unused;
  TRY(rig_fingerprint(rig, plan, &unused, error));
  for (; ours.count < LAUNCH_ROUNDS; ours.count++) {
    double start = clock_seconds();
    for (size_t i = 0; i < LAUNCHES; i++) {
      TRY(ours.activity.run(&mount, error));
    }
    ours.samples[ours.count] = clock_seconds() - start;
    TRY(device_synchronize(timer->device, timer->stream, error));
    TRY(device_bare_launch_seconds(timer->device, idle, &nothing, timer->stream, LAUNCHES,
                                   &bare.samples[bare.count++], error));
    TRY(device_synchronize(timer->device, timer->stream, error));
  }
  benchmark->launch_seconds = series_median(&ours) / LAUNCHES;
  benchmark->bare_launch_seconds = series_median(&bare) / LAUNCHES;
  return GFT_OK;
}

/* The plan's own shape cut short, or where not every size will do, the first awkward shape. */
static bool choose_small_shape(const gft_plan *plan, gft_plan_options *options) {
  const Operation *operation = plan->request->operation;
  *options = plan->request->options;
  if (operation->fixed_shape || operation->definition != NULL) {
    return operation->check_shape(plan, 0, options);
  }
  options->size = min_u64(options->size, SMALL_SIZE);
  options->batch = min_u64(options->batch, SMALL_BATCH);
  return true;
}

/* At a small shape, so that the device keeps up. */
gft_status measure_launching(Benchmark *benchmark, Meter *meter, gft_error *error) {
  const gft_plan *first = benchmark->lineup.items[0].plan;
  gft_plan_options options;
  if (!choose_small_shape(first, &options)) {
    return GFT_OK;
  }
  gft_plan *small = NULL;
  TRY(plan_reshape(&small, first, &options, error));
  Rig rig;
  gft_status status = rig_open(&rig, meter, small->request, error);
  if (status == GFT_OK) {
    status = time_launches(benchmark, &rig, small, error);
  }
  rig_close(&rig);
  gft_plan_free(small);
  return status;
}

static bool is_uploaded(const Buffer *buffer) {
  return buffer->role != BUFFER_OUTPUT && !buffer->on_host;
}

double workload_link_seconds(const Workload *workload, const Ceilings *ceilings) {
  double up = 0;
  double down = 0;
  for (size_t i = 0; i < workload->buffer_count; i++) {
    const Buffer *buffer = &workload->buffers[i];
    bool downloaded = buffer->role == BUFFER_OUTPUT || buffer->role == BUFFER_IN_PLACE;
    up += is_uploaded(buffer) ? (double)buffer->bytes : 0;
    down += downloaded && !buffer->on_host ? (double)buffer->bytes : 0;
  }
  up /= ceilings->limits[LIMIT_UPLOAD].rate;
  down /= ceilings->limits[LIMIT_DOWNLOAD].rate;
  return up > down ? up : down;
}

typedef struct Feed {
  const Workload *workload;
  const gft_plan *plan;
  Meter *meter;
  gft_pipeline *pipeline;
  uint64_t messages;
  void *buffers[MAX_BUFFERS]; /* pinned */
  void *target;               /* device memory for the bare upload */
} Feed;

static gft_status run_pipeline(void *state, gft_error *error) {
  const Feed *feed = state;
  return pipeline_execute(feed->pipeline, feed->plan, feed->buffers, feed->messages, error);
}

static gft_status upload_inputs(void *state, gft_error *error) {
  const Feed *feed = state;
  const Timer *timer = &feed->meter->timer;
  for (size_t i = 0; i < feed->workload->buffer_count; i++) {
    const Buffer *buffer = &feed->workload->buffers[i];
    if (is_uploaded(buffer)) {
      TRY(device_copy(timer->device, feed->target, feed->buffers[i], feed->messages * buffer->bytes,
                      timer->stream, error));
    }
  }
  return GFT_OK;
}

/* A whole message overlaps only with others, so a stream of them is timed. */
static uint64_t count_messages(const Benchmark *benchmark) {
  const uint64_t most = 16;
  const double most_bytes = 0x1p32;
  const Request *request = benchmark->request;
  if (operation_streaming(request->operation, &request->options) != STREAMS_MESSAGES) {
    return 1;
  }
  return max_u64(min_u64((uint64_t)(most_bytes / workload_bytes(&benchmark->workload)), most), 1);
}

static gft_status time_feed(Benchmark *benchmark, Feed *feed, gft_error *error) {
  feed->messages = count_messages(benchmark);
  Timer *timer = &feed->meter->timer;
  uint64_t largest = 0;
  for (size_t i = 0; i < feed->workload->buffer_count; i++) {
    const Buffer *buffer = &feed->workload->buffers[i];
    const Field *field = buffer->elements ? &benchmark->request->field : NULL;
    uint64_t bytes = round_up(feed->messages * buffer->bytes, sizeof(uint64_t));
    TRY(device_alloc_pinned(timer->device, &feed->buffers[i], bytes, error));
    TRY(meter_fill(feed->meter, feed->buffers[i], feed->messages * buffer->bytes, field, i, error));
    largest = max_u64(largest, bytes);
  }
  TRY(device_alloc(timer->device, &feed->target, largest, error));
  TRY(gft_pipeline_create(&feed->pipeline, feed->plan->context, NULL, error));
  Series series[] = {
      {.activity = {.run = run_pipeline, .state = feed, .waits = true}},
      {.activity = {.run = upload_inputs, .state = feed, .waits = true}},
  };
  TRY(timer_compare(timer, series, COUNT_OF(series), 0, error));
  benchmark->from_host_seconds = series_median(&series[0]) / (double)feed->messages;
  benchmark->bare_upload_seconds = series_median(&series[1]) / (double)feed->messages;
  return GFT_OK;
}

gft_status measure_from_host(Benchmark *benchmark, Meter *meter, gft_error *error) {
  Feed feed = {
      .workload = &benchmark->workload, .plan = benchmark->lineup.items[0].plan, .meter = meter};
  gft_status status = time_feed(benchmark, &feed, error);
  gft_pipeline_free(feed.pipeline);
  device_free(meter->timer.device, feed.target);
  for (size_t i = 0; i < MAX_BUFFERS; i++) {
    device_free_pinned(meter->timer.device, feed.buffers[i]);
  }
  return status;
}
