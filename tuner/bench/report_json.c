/* Benchmarks as JSON. What was not measured is null. */
#include "tuner/bench/benchmark.h"

#include "tuner/cases.h"
#include "tuner/standings.h"

#include <math.h>

static void write_measured(Json *json, const char *name, double value) {
  json_number(json, name, value > 0 ? value : NAN);
}

void bench_write_json(const Bench *bench, Json *json) {
  const DeviceInfo *device = device_info(bench->meter.timer.device);
  json_string(json, "device", bench->context->target.model.name);
  imitation_write_json(&bench->imitation, json);
  json_boolean(json, "gpu", !device->is_host);
  json_open_object(json, "ceilings");
  for (size_t i = 0; i < LIMIT_COUNT; i++) {
    write_measured(json, bench->ceilings.limits[i].name, bench->ceilings.limits[i].rate);
  }
  json_close_object(json);
}

static void write_moments(const Benchmark *benchmark, size_t contender, Json *json) {
  json_open_array(json, "sustained");
  for (size_t round = 0; round < SUSTAIN_ROUNDS; round++) {
    const Moment *moment = &benchmark->moments[round][contender];
    char throttle[THROTTLE_NAMES_CAPACITY];
    throttle_names(moment->reading.throttle, throttle);
    json_open_object(json, NULL);
    json_number(json, "elapsed", moment->elapsed);
    json_number(json, "seconds", moment->seconds);
    json_number(json, "rate", benchmark->workload.items / moment->seconds);
    write_measured(json, "sm_mhz", moment->reading.sm_mhz);
    write_measured(json, "memory_mhz", moment->reading.memory_mhz);
    write_measured(json, "watts", moment->reading.watts);
    write_measured(json, "celsius", moment->reading.celsius);
    json_string(json, "throttle", throttle);
    json_close_object(json);
  }
  json_close_array(json);
}

void benchmark_write_json(const Benchmark *benchmark, const Bench *bench, Json *json) {
  const Limit *bound = ceilings_bound(&bench->ceilings, &benchmark->workload);
  double floor_seconds = bound != NULL ? benchmark->workload.ceiling_bytes / bound->rate : NAN;
  json_open_object(json, NULL);
  case_write_json(json, benchmark->request);
  json_string(json, "ceiling", bound != NULL ? bound->name : NULL);
  json_number(json, "floor_seconds", floor_seconds);
  write_measured(json, "plan_seconds", benchmark->plan_seconds);
  write_measured(json, "launch_seconds", benchmark->launch_seconds);
  write_measured(json, "bare_launch_seconds", benchmark->bare_launch_seconds);
  write_measured(json, "from_host_seconds", benchmark->from_host_seconds);
  write_measured(json, "bare_upload_seconds", benchmark->bare_upload_seconds);
  json_open_array(json, "variants");
  for (size_t i = 0; i < benchmark->lineup.count; i++) {
    const Contender *contender = &benchmark->lineup.items[i];
    const Result *result = &benchmark->results[i];
    json_open_object(json, NULL);
    json_string(json, "label", contender->label);
    json_string(json, "origin", contender_origin(contender));
    result_write_json(json, result, &benchmark->workload);
    json_number(json, "share_of_ceiling", floor_seconds / result->seconds);
    json_number(json, "floors", result->seconds / floor_seconds);
    json_integer(json, "scratch_bytes",
                 gft_plan_scratch_bytes(contender->plan, benchmark->request->options.size));
    if (bench->sustain_seconds > 0) {
      write_moments(benchmark, i, json);
    }
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
}
