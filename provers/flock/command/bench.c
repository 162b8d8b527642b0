/* Times whole proofs by the wall clock, from inputs on the device to the proof's bytes on the host.
 * Waiting for each stage slows a proof, so the stages are timed in proofs of their own. */
#include "provers/flock/clock.h"
#include "provers/flock/command/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  DEFAULT_RUNS = 21,
  DEFAULT_SECONDS = 5,
  MAX_RUNS = 1000,
  MAX_STAGES = 32
};

typedef struct Timings {
  uint64_t runs;
  size_t stage_count;
  double total[MAX_RUNS];
  double stages[MAX_STAGES][MAX_RUNS];
} Timings;

static int compare_seconds(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *seconds, uint64_t count) {
  qsort(seconds, count, sizeof *seconds, compare_seconds);
  return (seconds[(count - 1) / 2] + seconds[count / 2]) / 2;
}

static gft_status time_one(Session *session, Timings *timings, gft_error *error) {
  session->options.time_stages = true;
  TRY(session_prove(session, error));
  const gft_flock_stage *stage = NULL;
  for (size_t i = 0; i < MAX_STAGES && (stage = gft_flock_prover_stage(session->prover, i)); i++) {
    timings->stages[i][timings->runs] = stage->seconds;
    timings->stage_count = i + 1;
  }
  session->options.time_stages = false;
  double start = seconds_now();
  TRY(session_prove(session, error));
  timings->total[timings->runs++] = seconds_now() - start;
  return GFT_OK;
}

/* A first proof warms the device up, and the last is verified. */
static gft_status measure(Session *session, const Statement *statement, uint64_t runs,
                          bool may_stop, Timings *timings, gft_error *error) {
  TRY(session_prove(session, error));
  double start = seconds_now();
  do {
    TRY(time_one(session, timings, error));
  } while (timings->runs < runs && !(may_stop && seconds_now() - start > DEFAULT_SECONDS));
  return gft_flock_verify(statement, session->proof, session->proof_bytes, error);
}

static uint64_t instances_proved(const Session *session, const Statement *statement) {
  return session->options.witness != NULL ? gft_flock_instances(statement) : session->options.count;
}

static uint64_t device_bytes(const Session *session) {
  return gft_flock_prover_device_bytes(session->prover) + session->source_bytes;
}

static void print_row(const char *name, double seconds, double floor_seconds) {
  printf("%-24s %10.3f", name, 1e3 * seconds);
  if (floor_seconds > 0) {
    printf(" %10.3f", 1e3 * floor_seconds);
  }
  putchar('\n');
}

static void print_table(const Session *session, const Statement *statement, Timings *timings) {
  printf("%s: 2^%u bits, %s, the median of %" PRIu64 "\n\n%-24s %10s %10s\n",
         gft_context_device_name(session->context), statement->m, statement->profile.name,
         timings->runs, "stage", "ms", "floor");
  double floors = 0;
  for (size_t i = 0; i < timings->stage_count; i++) {
    const gft_flock_stage *stage = gft_flock_prover_stage(session->prover, i);
    print_row(stage->name, median(timings->stages[i], timings->runs), stage->floor_seconds);
    floors += stage->floor_seconds;
  }
  double total = median(timings->total, timings->runs);
  uint64_t instances = instances_proved(session, statement);
  print_row("the proof", total, floors);
  printf("\n%" PRIu64 " instances, at %.0f a second. The proof has %" PRIu64 " bytes, and holds.\n"
         "Device memory: %.1f MiB, inputs included.\n",
         instances, (double)instances / total, session->proof_bytes,
         (double)device_bytes(session) / (1 << 20));
}

static void print_json_string(const char *text) {
  putchar('"');
  for (const unsigned char *next = (const unsigned char *)text; *next != '\0'; next++) {
    printf(*next < ' ' || *next == '"' || *next == '\\' ? "\\u%04x" : "%c", *next);
  }
  putchar('"');
}

static void print_json(const Session *session, const Statement *statement, Timings *timings) {
  printf("{\n  \"device\": ");
  print_json_string(gft_context_device_name(session->context));
  printf(",\n  \"log_bits\": %u,\n  \"profile\": \"%s\",\n", statement->m, statement->profile.name);
  printf("  \"instances\": %" PRIu64 ",\n", instances_proved(session, statement));
  printf("  \"runs\": %" PRIu64 ",\n", timings->runs);
  printf("  \"seconds\": %.9f,\n", median(timings->total, timings->runs));
  printf("  \"proof_bytes\": %" PRIu64 ",\n", session->proof_bytes);
  printf("  \"device_bytes\": %" PRIu64 ",\n  \"stages\": [", device_bytes(session));
  for (size_t i = 0; i < timings->stage_count; i++) {
    const gft_flock_stage *stage = gft_flock_prover_stage(session->prover, i);
    printf("%s\n    {\"name\": \"%s\", \"seconds\": %.9f, \"floor_seconds\": ", i > 0 ? "," : "",
           stage->name, median(timings->stages[i], timings->runs));
    printf(stage->floor_seconds > 0 ? "%.9f}" : "null}", stage->floor_seconds);
  }
  printf("\n  ]\n}\n");
}

static gft_status bench(const CommandLine *line, const Statement *statement, gft_error *error) {
  if (line->given[FLAG_IMITATE] != NULL) {
    return estimate_proof(line, statement, error);
  }
  uint64_t runs = DEFAULT_RUNS;
  TRY(command_line_number(line, FLAG_RUNS, &runs, error));
  if (runs < 1 || runs > MAX_RUNS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--runs takes 1 to %d, not %" PRIu64, MAX_RUNS, runs);
  }
  static Timings timings;
  Session session;
  gft_status status = session_open(&session, line, statement, error);
  if (status == GFT_OK) {
    status = measure(&session, statement, runs, line->given[FLAG_RUNS] == NULL, &timings, error);
  }
  if (status == GFT_OK) {
    (line->given[FLAG_JSON] != NULL ? print_json : print_table)(&session, statement, &timings);
  }
  session_close(&session);
  return status;
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .bit = BENCH,
    .usage = "[FLAG...]",
    .summary = "time a proof, and each of its stages beside its floor",
    .run = bench,
};
