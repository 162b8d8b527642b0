/* `gftune bench`: the plans that users get, beside the baselines and the device's ceilings. */
#include "tuner/bench/benchmark.h"
#include "tuner/cases.h"
#include "tuner/measure/contention.h"
#include "tuner/output/file.h"
#include "tuner/progress.h"

#include <math.h>
#include <stdlib.h>

typedef struct Report {
  bool as_json;
  Text text;
  Json json;
} Report;

/* Text appears case by case. JSON appears whole. */
static gft_status flush_text(Report *report, gft_error *error) {
  gft_status status = output_text(NULL, &report->text, error);
  text_free(&report->text);
  return status;
}

static gft_status bench_case(Bench *bench, const Request *request, Report *report,
                             gft_error *error) {
  Benchmark *benchmark = calloc(1, sizeof *benchmark);
  if (benchmark == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = benchmark_run(benchmark, bench, request, error);
  if (status == GFT_OK && report->as_json) {
    benchmark_write_json(benchmark, bench, &report->json);
  } else if (status == GFT_OK) {
    benchmark_write(benchmark, bench, &report->text);
  }
  lineup_free(&benchmark->lineup);
  free(benchmark);
  return status;
}

static gft_status bench_cases(Bench *bench, const Cases *cases, Report *report, gft_error *error) {
  gft_error failure = {0};
  if (report->as_json) {
    report->json.text = &report->text;
    json_open_object(&report->json, NULL);
    bench_write_json(bench, &report->json);
    json_open_array(&report->json, "cases");
  } else {
    bench_write(bench, &report->text);
  }
  for (size_t i = 0; i < cases->count; i++) {
    Progress progress = {0};
    progress_show(&progress, (double)i / (double)cases->count, "%s",
                  case_title(cases->items[i]).text);
    gft_status status = bench_case(bench, cases->items[i], report, error);
    progress_clear(&progress);
    if (status != GFT_OK) {
      cases_note_failure(cases, cases->items[i], error, &failure);
    } else if (!report->as_json) {
      TRY(flush_text(report, error));
    }
  }
  if (report->as_json) {
    json_close_array(&report->json);
    json_close_object(&report->json);
    TRY(flush_text(report, error));
  }
  *error = failure;
  return failure.status;
}

static gft_status open_meter(Bench *bench, gft_context *context, gft_error *error) {
  Target target;
  TRY(context_toolchain(context, &target, error));
  Image image = {0};
  gft_status status = meter_compile(context, &target, &image, error);
  if (status == GFT_OK) {
    status = meter_open(&bench->meter, context->device, &image, error);
  }
  text_free(&image.code);
  return status;
}

static gft_status open_bench(Bench *bench, Cases *cases, const Invocation *invocation,
                             gft_error *error) {
  bench->from_host = invocation_flag(invocation, "from-host") != NULL;
  TRY(invocation_seconds(invocation, "sustain", &bench->sustain_seconds, error));
  if (isinf(bench->sustain_seconds)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--sustain needs a finite number of seconds");
  }
  if (invocation_flag(invocation, "imitate") != NULL &&
      (bench->from_host || bench->sustain_seconds > 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a card's link and heat cannot be imitated: leave out --from-host and --sustain");
  }
  TRY(imitation_open(&bench->imitation, invocation, &bench->context, error));
  gft_context *context = bench->context;
  TRY(cases_select(cases, invocation, device_info(context->device), error));
  TRY(cases_check_pins(cases, context, error));
  bench->pins = cases_pins(cases);
  TRY(open_meter(bench, context, error));
  note_missing_clmad(context);
  if (contention_detect(context->device)) {
    contention_warn(device_info(context->device));
  }
  if (imitation_is_on(&bench->imitation)) {
    ceilings_assume(&bench->ceilings, &bench->imitation.card);
    return GFT_OK;
  }
  return ceilings_measure(&bench->ceilings, context, &bench->meter, error);
}

static gft_status run_bench(const Invocation *invocation, gft_error *error) {
  Bench bench = {0};
  Cases cases = {0};
  Report report = {.as_json = invocation->json};
  gft_status status = open_bench(&bench, &cases, invocation, error);
  if (status == GFT_OK) {
    status = bench_cases(&bench, &cases, &report, error);
  }
  text_free(&report.text);
  cases_free(&cases);
  meter_close(&bench.meter);
  gft_context_close(bench.context);
  return status;
}

static const Flag FLAGS[] = {
    {"sustain", "SECONDS", "then keep the device under load, and show how the rates hold up"},
    {"from-host", NULL, "also time the pipelined path from pinned host memory"},
    IMITATE_FLAG,
};

const Command BENCH_COMMAND = {
    .name = "bench",
    .operands = "[OP | FILE.lua]...",
    .summary = "time the tuned kernels beside the baselines and the measured ceilings",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .takes_plan_options = true,
    .run = run_bench,
};
