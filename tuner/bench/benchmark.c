#include "tuner/bench/benchmark.h"

#include "base/clock.h"
#include "runtime/pipeline/workload.h"

#include <stdlib.h>

typedef struct Track {
  Rig rig;
  Mount mounts[MAX_CONTENDERS];
  Series series[MAX_CONTENDERS];
} Track;

/* No time is shown for a variant that gives other bytes than the first. */
static gft_status mount_contenders(Track *track, const Lineup *lineup, gft_error *error) {
  Fingerprint first;
  TRY(rig_fingerprint(&track->rig, lineup->items[0].plan, &first, error));
  for (size_t i = 0; i < lineup->count; i++) {
    const gft_plan *plan = lineup->items[i].plan;
    gft_status status =
        i > 0 ? rig_expect(&track->rig, plan, &first, lineup->items[0].plan->variant, error)
              : GFT_OK;
    if (status != GFT_OK) {
      return FAIL(error, status, "%s: %s", plan->variant, error->message);
    }
    track->mounts[i] = (Mount){&track->rig, plan};
    track->series[i] = mount_series(&track->mounts[i]);
  }
  return GFT_OK;
}

/* The contenders take turns within one unbroken load, so that they meet the same temperature. */
static gft_status sustain(Benchmark *benchmark, Track *track, Timer *timer, double seconds,
                          gft_error *error) {
  size_t count = benchmark->lineup.count;
  double start = clock_seconds();
  for (size_t round = 0; round < SUSTAIN_ROUNDS; round++) {
    for (size_t i = 0; i < count; i++) {
      Series *series = &track->series[i];
      series->estimate = series_median(series);
      series->count = 0;
      TRY(timer_sustain(timer, series, seconds / (double)(SUSTAIN_ROUNDS * count), error));
      benchmark->moments[round][i] =
          (Moment){clock_seconds() - start, series_median(series), series->reading};
    }
  }
  return GFT_OK;
}

static gft_status race(Benchmark *benchmark, Bench *bench, Track *track, gft_error *error) {
  Timer *timer = &bench->meter.timer;
  const Lineup *lineup = &benchmark->lineup;
  double seconds_each = device_info(timer->device)->is_host ? 0.02 : 0.06;
  TRY(rig_open(&track->rig, &bench->meter, benchmark->request, error));
  TRY(mount_contenders(track, lineup, error));
  TRY(timer_compare(timer, track->series, lineup->count, seconds_each * (double)lineup->count,
                    error));
  for (size_t i = 0; i < lineup->count; i++) {
    Result *result = &benchmark->results[i];
    string_copy(result->variant, sizeof result->variant, lineup->items[i].plan->variant);
    series_summarise(&track->series[i], result);
    TRY(imitation_estimate(&bench->imitation, bench->context->generator, benchmark->request, result,
                           error));
  }
  if (bench->sustain_seconds > 0) {
    TRY(sustain(benchmark, track, timer, bench->sustain_seconds, error));
  }
  return GFT_OK;
}

gft_status benchmark_run(Benchmark *benchmark, Bench *bench, const Request *request,
                         gft_error *error) {
  benchmark->request = request;
  request->operation->workload(request, &benchmark->workload);
  TRY(lineup_make(&benchmark->lineup, bench->context, &bench->imitation, request, bench->pins,
                  error));
  Track *track = calloc(1, sizeof *track);
  if (track == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = race(benchmark, bench, track, error);
  rig_close(&track->rig);
  free(track);
  TRY(status);
  TRY(measure_planning(benchmark, error));
  if (!device_info(bench->meter.timer.device)->is_host && !benchmark->workload.waits &&
      !imitation_is_on(&bench->imitation)) {
    TRY(measure_launching(benchmark, &bench->meter, error));
  }
  if (bench->from_host && pipeline_serves(request)) {
    TRY(measure_from_host(benchmark, &bench->meter, error));
  }
  return GFT_OK;
}
