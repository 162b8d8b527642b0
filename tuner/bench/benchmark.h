/* One case's benchmark: what is measured, and how it is reported. */
#ifndef TUNER_BENCH_BENCHMARK_H
#define TUNER_BENCH_BENCHMARK_H

#include "tuner/bench/ceilings.h"
#include "tuner/bench/lineup.h"
#include "tuner/measure/rig.h"
#include "tuner/output/json.h"

enum {
  SUSTAIN_ROUNDS = 10
};

/* What is the same for every case. */
typedef struct Bench {
  gft_context *context;
  Imitation imitation;
  Meter meter;
  Ceilings ceilings;
  const char *pins;       /* or NULL */
  double sustain_seconds; /* or 0 */
  bool from_host;         /* also time the path from host memory */
} Bench;

/* One contender's turn under sustained load. */
typedef struct Moment {
  double elapsed; /* since the load began */
  double seconds; /* of one execution */
  Reading reading;
} Moment;

/* A time that was not measured is 0. */
typedef struct Benchmark {
  const Request *request;
  Workload workload;
  Lineup lineup;
  Result results[MAX_CONTENDERS];
  Moment moments[SUSTAIN_ROUNDS][MAX_CONTENDERS];

  /* These are of the first contender. */
  double plan_seconds;        /* making its plan again, now that its code is stored */
  double launch_seconds;      /* the CPU time to queue one execution */
  double bare_launch_seconds; /* the same for one kernel, straight through the driver */
  double from_host_seconds;   /* with its buffers in pinned host memory */
  double bare_upload_seconds; /* of the same inputs */
} Benchmark;

/* Fills a zeroed benchmark, whose lineup is then to be freed even if this fails. */
gft_status benchmark_run(Benchmark *benchmark, Bench *bench, const Request *request,
                         gft_error *error);

/* Its parts beside the kernels' own times. */
gft_status measure_planning(Benchmark *benchmark, gft_error *error);
gft_status measure_launching(Benchmark *benchmark, Meter *meter, gft_error *error);
gft_status measure_from_host(Benchmark *benchmark, Meter *meter, gft_error *error);

/* Append the device and its ceilings, or a benchmark, as text or as JSON. */
void bench_write(const Bench *bench, Text *text);
void bench_write_json(const Bench *bench, Json *json);
void benchmark_write(const Benchmark *benchmark, const Bench *bench, Text *text);
void benchmark_write_json(const Benchmark *benchmark, const Bench *bench, Json *json);

/* The least time that the link would take, in its busier direction, if the buffers were in host
 * memory. */
double workload_link_seconds(const Workload *workload, const Ceilings *ceilings);

#endif
