/* Benchmarks as text. */
#include "tuner/bench/benchmark.h"

#include "runtime/pipeline/workload.h"
#include "tuner/cases.h"
#include "tuner/output/figures.h"
#include "tuner/output/table.h"
#include "tuner/output/wrap.h"

static void write_table(Table *table, Text *text) {
  table->fitted = true;
  table_write(table, text);
  table_free(table);
}

void bench_write(const Bench *bench, Text *text) {
  const DeviceInfo *device = device_info(bench->meter.timer.device);
  const Model *model = &bench->context->target.model;
  if (device->is_host) {
    wrap_line(text, 2, "%s", model->name);
    text_printf(text, "  a CPU runs the kernels' text: these are not a GPU's figures\n");
  } else {
    text_printf(text, "%s, %d SMs\n", model->name, model->sm_count);
  }
  imitation_write(&bench->imitation, text);
  Table table = {0};
  table_column(&table, "", ALIGN_LEFT);
  table_column(&table, "", ALIGN_RIGHT);
  table_column(&table, "", ALIGN_LEFT);
  for (size_t i = 0; i < LIMIT_COUNT; i++) {
    const Limit *limit = &bench->ceilings.limits[i];
    if (limit->rate > 0) {
      table_cell(&table, "  %s ceiling", limit->name);
      table_cell(&table, "%s", figure_rate(limit->rate, limit->unit).text);
      table_cell(&table, "%s", limit->method);
    }
  }
  write_table(&table, text);
}

static void add_columns(Table *table, const Bench *bench, const Limit *bound) {
  table_column(table, "", ALIGN_LEFT);
  table_column(table, imitation_is_on(&bench->imitation) ? "estimate" : "time", ALIGN_RIGHT);
  table_column(table, "spread", ALIGN_RIGHT);
  table_column(table, "rate", ALIGN_RIGHT);
  table_column(table, "relative", ALIGN_RIGHT);
  if (bound != NULL) {
    table_column(table, "of ceiling", ALIGN_RIGHT);
    table_column(table, "floors", ALIGN_RIGHT);
  }
}

static void write_contenders(const Benchmark *benchmark, const Bench *bench, const Limit *bound,
                             Text *text) {
  const Workload *workload = &benchmark->workload;
  Table table = {0};
  add_columns(&table, bench, bound);
  for (size_t i = 0; i < benchmark->lineup.count; i++) {
    const Contender *contender = &benchmark->lineup.items[i];
    const Result *result = &benchmark->results[i];
    table_cell(&table, "  %s", contender->label);
    table_cell(&table, "%s", figure_seconds(result->seconds).text);
    table_cell(&table, "%.1f%%", 100 * result->spread);
    table_cell(&table, "%s", figure_rate(workload->items / result->seconds, workload->unit).text);
    table_cell(&table, "%.2fx", result->seconds / benchmark->results[0].seconds);
    if (bound != NULL) {
      double floors = result->seconds * bound->rate / workload->ceiling_bytes;
      table_cell(&table, "%.1f%%", 100 / floors);
      table_cell(&table, "%.2f", floors);
    }
  }
  write_table(&table, text);
}

static void write_variants(const Benchmark *benchmark, Text *text) {
  for (size_t i = 0; i < benchmark->lineup.count; i++) {
    const Contender *contender = &benchmark->lineup.items[i];
    const Result *result = &benchmark->results[i];
    uint64_t scratch = gft_plan_scratch_bytes(contender->plan, benchmark->request->options.size);
    Text clocks = {0};
    if (result->sm_mhz > 0) {
      char throttle[THROTTLE_NAMES_CAPACITY];
      throttle_names(result->throttle_reasons, throttle);
      text_printf(&clocks, ", %u MHz, throttle %s", result->sm_mhz, throttle);
    }
    wrap_line(text, 4, "  %s: %s variant, %s of scratch%s", contender->label,
              contender_origin(contender), figure_bytes((double)scratch).text,
              text_string(&clocks));
    wrap_line(text, 4, "    %s", result->variant);
    text_free(&clocks);
  }
}

static void write_overheads(const Benchmark *benchmark, const Bench *bench, Text *text) {
  const Workload *workload = &benchmark->workload;
  text_printf(text, "  a plan takes %s to make", figure_seconds(benchmark->plan_seconds).text);
  if (benchmark->launch_seconds > 0) {
    text_printf(text, " and %s to launch; one bare cuLaunchKernel takes %s",
                figure_seconds(benchmark->launch_seconds).text,
                figure_seconds(benchmark->bare_launch_seconds).text);
  }
  text_printf(text, "\n");
  bool has_link = bench->ceilings.limits[LIMIT_UPLOAD].rate > 0;
  if (benchmark->from_host_seconds > 0) {
    wrap_line(text, 4, "  from pinned host memory: %s, %s, %.2f times the bare upload",
              figure_seconds(benchmark->from_host_seconds).text,
              figure_rate(workload->items / benchmark->from_host_seconds, workload->unit).text,
              benchmark->from_host_seconds / benchmark->bare_upload_seconds);
  } else if (has_link && pipeline_serves(benchmark->request)) {
    double seconds = workload_link_seconds(workload, &bench->ceilings);
    wrap_line(text, 4, "  from host memory, the link allows at most %s: the %s is the limit",
              figure_rate(workload->items / seconds, workload->unit).text,
              seconds > benchmark->results[0].seconds ? "link" : "kernel");
  }
}

static void write_moments(const Benchmark *benchmark, Text *text) {
  const Workload *workload = &benchmark->workload;
  bool has_clocks = benchmark->moments[0][0].reading.sm_mhz > 0;
  Table table = {0};
  table_column(&table, "  under load", ALIGN_LEFT);
  table_column(&table, "after", ALIGN_RIGHT);
  table_column(&table, "time", ALIGN_RIGHT);
  table_column(&table, "rate", ALIGN_RIGHT);
  if (has_clocks) {
    table_column(&table, "watts", ALIGN_RIGHT);
    table_column(&table, "Celsius", ALIGN_RIGHT);
    table_column(&table, "MHz", ALIGN_RIGHT);
    table_column(&table, "throttle", ALIGN_LEFT);
  }
  for (size_t i = 0; i < benchmark->lineup.count; i++) {
    for (size_t round = 0; round < SUSTAIN_ROUNDS; round++) {
      const Moment *moment = &benchmark->moments[round][i];
      table_cell(&table, "  %s", round == 0 ? benchmark->lineup.items[i].label : "");
      table_cell(&table, "%.1f s", moment->elapsed);
      table_cell(&table, "%s", figure_seconds(moment->seconds).text);
      table_cell(&table, "%s", figure_rate(workload->items / moment->seconds, workload->unit).text);
      if (has_clocks) {
        table_cell(&table, "%.0f", moment->reading.watts);
        table_cell(&table, "%u", moment->reading.celsius);
        char throttle[THROTTLE_NAMES_CAPACITY];
        throttle_names(moment->reading.throttle, throttle);
        table_cell(&table, "%u", moment->reading.sm_mhz);
        table_cell(&table, "%s", throttle);
      }
    }
  }
  write_table(&table, text);
}

void benchmark_write(const Benchmark *benchmark, const Bench *bench, Text *text) {
  const Workload *workload = &benchmark->workload;
  const Limit *bound = ceilings_bound(&bench->ceilings, workload);
  text_printf(text, "\n");
  wrap_line(text, 4, "%s", case_title(benchmark->request).text);
  if (bound != NULL) {
    text_printf(text, "  the floor is %s, for %s at the %s ceiling\n",
                figure_seconds(workload->ceiling_bytes / bound->rate).text,
                figure_bytes(workload->ceiling_bytes).text, bound->name);
  }
  write_contenders(benchmark, bench, bound, text);
  write_variants(benchmark, text);
  write_overheads(benchmark, bench, text);
  if (bench->sustain_seconds > 0) {
    write_moments(benchmark, text);
  }
}
