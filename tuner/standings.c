#include "tuner/standings.h"

#include "runtime/device/monitor.h"
#include "tuner/cases.h"
#include "tuner/output/figures.h"
#include "tuner/output/table.h"
#include "tuner/output/wrap.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  MAX_ROWS = 32,
  INDENT = 4
};

static const double NOISY_SPREAD = 0.1;

typedef struct Row {
  const char *label;
  const Result *result;
} Row;

typedef struct Rows {
  Row items[MAX_ROWS];
  size_t count;
  size_t ties; /* listed or not */
} Rows;

const Result *results_best(const Results *results, const char *pins) {
  for (size_t i = 0; i < results->count; i++) {
    const Result *result = &results->items[i];
    if (result->standing == STANDING_CURRENT &&
        (pins == NULL || settings_keep(result->variant, pins))) {
      return result;
    }
  }
  return NULL;
}

static bool met(const Result *a, const Result *b) {
  return a->final_at != 0 && a->final_at == b->final_at;
}

/* The same among those that met `rival` in a final, if any did: only such times compare well. */
static const Result *best_beside(const Results *results, const char *pins, const Result *rival) {
  for (size_t i = 0; i < results->count; i++) {
    const Result *result = &results->items[i];
    if (met(result, rival) && result_serves_pins(result, pins)) {
      return result;
    }
  }
  return results_best(results, pins);
}

gft_status standings_load(Standings *standings, Store *store, const Model *model,
                          gft_error *error) {
  Subject subject = request_subject(standings->request, model);
  const char *shape = text_string(&standings->request->shape);
  Result winner;
  bool found = false;
  TRY(store_winner(store, &subject, shape, &winner, &found, error));
  standings->has_winner = found && strcmp(winner.shape, shape) == 0;
  if (standings->pins != NULL) {
    TRY(store_pinned_winner(store, &subject, shape, standings->pins, &winner, &found, error));
  }
  TRY(store_results(store, &subject, shape, &standings->results, error));
  found = found && strcmp(winner.shape, shape) == 0;
  standings->best = found ? best_beside(&standings->results, winner.variant, &winner)
                          : results_best(&standings->results, standings->pins);
  return GFT_OK;
}

/* A median's standard error is about 0.93 interquartile ranges over the root of the count. Timings
 * also drift from run to run by more than that, hence the least margin. The greatest keeps a few
 * wild samples, as on a busy machine, from making everything a tie. */
bool results_tie(const Result *a, const Result *b) {
  const double least_margin = 0.003;
  const double greatest_margin = 0.05;
  double variance =
      a->spread * a->spread / fmax(a->samples, 1) + b->spread * b->spread / fmax(b->samples, 1);
  double margin = fmin(fmax(least_margin, 2 * sqrt(variance)), greatest_margin);
  return fabs(log(a->seconds / b->seconds)) <= margin;
}

static void add_row(Rows *rows, const char *label, const Result *result) {
  if (result != NULL && rows->count < MAX_ROWS) {
    rows->items[rows->count++] = (Row){label, result};
  }
}

static Rows list_rows(const Standings *standings, size_t most_ties) {
  const Results *results = &standings->results;
  const Operation *operation = standings->request->operation;
  const Result *best = standings->best;
  Rows rows = {0};
  if (best == NULL) {
    return rows;
  }
  add_row(&rows, standings->pins == NULL ? "winner" : "best pinned", best);
  for (size_t i = 0; i < results->count; i++) {
    const Result *other = &results->items[i];
    if (other != best && met(other, best) && other->standing == STANDING_CURRENT &&
        results_tie(best, other) && rows.ties++ < most_ties) {
      add_row(&rows, "tie", other);
    }
  }
  if (standings->has_winner && best != results->items) {
    add_row(&rows, "winner", results->items);
  }
  for (size_t i = 0; standings->pins == NULL && i < request_baseline_count(standings->request);
       i++) {
    add_row(&rows, operation->baselines[i].label,
            best_beside(results, operation->baselines[i].pins, best));
  }
  return rows;
}

static bool has_failed(const Standings *standings, const Result *result) {
  return result->standing == STANDING_FAILED &&
         strcmp(result->recipe.hex, request_recipe(standings->request)) == 0;
}

static size_t count_failures(const Standings *standings) {
  size_t count = 0;
  for (size_t i = 0; i < standings->results.count; i++) {
    count += has_failed(standings, &standings->results.items[i]);
  }
  return count;
}

static void write_heading(const Standings *standings, Text *text) {
  wrap_line(text, INDENT, "%s", case_title(standings->request).text);
  text_printf(text, "  %zu results, %zu new", standings->results.count, standings->measured);
  if (count_failures(standings) > 0) {
    text_printf(text, ", %zu failed", count_failures(standings));
  }
  text_printf(text, "%s\n", standings->exhaustive ? ", exhaustive" : "");
}

static void write_failures(const Standings *standings, Text *text) {
  const size_t most = 3;
  size_t shown = 0;
  for (size_t i = 0; i < standings->results.count && shown < most; i++) {
    const Result *result = &standings->results.items[i];
    if (has_failed(standings, result)) {
      wrap_line(text, INDENT, "  %s: %s: %.*s", outcome_name(result->outcome), result->variant,
                (int)strcspn(result->detail, "\n"), result->detail);
      shown++;
    }
  }
}

static void add_differences(Table *table, const char *variant, const char *reference) {
  Text differences = {0};
  for (Setting setting; settings_next(&variant, &setting);) {
    char pin[VARIANT_CAPACITY];
    int length = (int)(setting.value + setting.value_length - setting.name);
    snprintf(pin, sizeof pin, "%.*s", length, setting.name);
    if (!settings_keep(reference, pin)) {
      text_printf(&differences, "%s%s", differences.length > 0 ? "," : "", pin);
    }
  }
  table_cell(table, "%s", text_string(&differences));
  text_free(&differences);
}

static void write_table(const Request *request, const Rows *rows, Text *text) {
  Workload workload = {0};
  request->operation->workload(request, &workload);
  const Result *best = rows->items[0].result;
  Table table = {.fitted = true};
  table_column(&table, "", ALIGN_LEFT);
  table_column(&table, "time", ALIGN_RIGHT);
  table_column(&table, "rate", ALIGN_RIGHT);
  table_column(&table, "relative", ALIGN_RIGHT);
  table_column(&table, rows->count > 1 ? "differs by" : "", ALIGN_LEFT);
  for (size_t i = 0; i < rows->count; i++) {
    const Result *result = rows->items[i].result;
    if (i == 1 && rows->ties > 1) {
      table_cell(&table, "  tie, 1 of %zu", rows->ties);
    } else {
      table_cell(&table, "  %s", rows->items[i].label);
    }
    table_cell(&table, "%s", figure_seconds(result->seconds).text);
    table_cell(&table, "%s", figure_rate(workload.items / result->seconds, workload.unit).text);
    table_cell(&table, "%.2fx", result->seconds / best->seconds);
    add_differences(&table, result->variant, best->variant);
  }
  table_write(&table, text);
  table_free(&table);
  wrap_line(text, INDENT, "  %s: %s", rows->items[0].label, best->variant);
}

static void write_cautions(const Standings *standings, const Rows *rows, Text *text) {
  const Result *best = standings->best;
  for (size_t i = 1; i < rows->count && standings->pins == NULL; i++) {
    if (rows->items[i].result->seconds < best->seconds) {
      wrap_line(text, INDENT, "  %s was not timed beside the winner, so their times do not compare",
                rows->items[i].label);
    }
  }
  if (best->spread > NOISY_SPREAD) {
    wrap_line(text, INDENT,
              "  its samples vary by %.0f%%: if the device was busy, tune again with --force",
              100 * best->spread);
  }
  if (!standings->has_winner && standings->pins != NULL) {
    text_printf(text,
                "  plans use it when asked for these pins; tune without --variant for a winner\n");
  }
}

void standings_write(const Standings *standings, Text *text) {
  write_heading(standings, text);
  if (standings->best != NULL) {
    Rows rows = list_rows(standings, 1);
    write_table(standings->request, &rows, text);
    write_cautions(standings, &rows, text);
  }
  write_failures(standings, text);
}

void result_write_json(Json *json, const Result *result, const Workload *workload) {
  char throttle[THROTTLE_NAMES_CAPACITY];
  throttle_names(result->throttle_reasons, throttle);
  json_string(json, "variant", result->variant);
  json_number(json, "seconds", result->seconds);
  json_number(json, "rate", workload->items / result->seconds);
  json_string(json, "unit", workload->unit);
  json_number(json, "spread", result->spread);
  json_integer(json, "samples", result->samples);
  json_integer(json, "sm_mhz", result->sm_mhz);
  json_integer(json, "memory_mhz", result->memory_mhz);
  json_string(json, "throttle", throttle);
}

void standings_write_json(const Standings *standings, Json *json) {
  Workload workload = {0};
  standings->request->operation->workload(standings->request, &workload);
  json_open_object(json, NULL);
  case_write_json(json, standings->request);
  json_integer(json, "results", standings->results.count);
  json_integer(json, "new", standings->measured);
  json_integer(json, "failed", count_failures(standings));
  json_boolean(json, "exhaustive", standings->exhaustive);
  json_number(json, "gain", standings->gain > 0 ? standings->gain : NAN);
  json_open_array(json, "standings");
  Rows rows = list_rows(standings, MAX_ROWS);
  for (size_t i = 0; i < rows.count; i++) {
    json_open_object(json, NULL);
    json_string(json, "label", rows.items[i].label);
    result_write_json(json, rows.items[i].result, &workload);
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
}
