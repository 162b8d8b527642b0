/* Choosing stored cases, and describing them as records. */
#include "tuner/db/actions.h"

#include "base/embedded.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *const STANDING_NAMES[] = {"current", "superseded", "discredited", "failed"};

const char *db_recipe(const char *operation) {
  const Operation *found = NULL;
  if (operation_find(&found, operation, NULL) != GFT_OK) {
    return NULL;
  }
  const EmbeddedFile *template = embedded_find(found->template_path);
  return template != NULL ? template->recipe : NULL;
}

bool db_is_stale(const char *operation, const Digest *recipe) {
  const char *ours = db_recipe(operation);
  return ours != NULL && strcmp(ours, recipe->hex) != 0;
}

/* An operand names one of our operations, or one that the database has, such as a user's kernel. */
static gft_status check_operand(const char *name, const StoredCases *cases, gft_error *error) {
  for (size_t i = 0; i < cases->count; i++) {
    if (strcmp(cases->items[i].subject.operation, name) == 0) {
      return GFT_OK;
    }
  }
  const Operation *operation = NULL;
  return operation_find(&operation, name, error);
}

static bool is_selected(const Invocation *invocation, const Field *field, const Subject *subject) {
  const char *gpu = invocation_flag(invocation, "gpu");
  bool named = invocation->operand_count == 0;
  for (size_t i = 0; i < invocation->operand_count; i++) {
    named |= strcmp(invocation->operands[i], subject->operation) == 0;
  }
  return named && (field == NULL || settings_is(subject->problem, "field", field->name)) &&
         (gpu == NULL || strcasestr(subject->model.name, gpu) != NULL);
}

typedef struct Visit {
  CaseVisitor *visitor;
  void *context;
  bool reads_results;
} Visit;

static gft_status visit_cases(const Invocation *invocation, Store *store, const StoredCases *cases,
                              const Visit *visit, gft_error *error) {
  for (size_t i = 0; i < invocation->operand_count; i++) {
    TRY(check_operand(invocation->operands[i], cases, error));
  }
  const char *field_name = invocation_flag(invocation, "field");
  Field field;
  TRY(field_parse(&field, field_name, error));
  size_t visited = 0;
  for (const StoredCase *item = cases->items; item < cases->items + cases->count; item++) {
    if (!is_selected(invocation, field_name != NULL ? &field : NULL, &item->subject)) {
      continue;
    }
    Results results = {0};
    if (visit->reads_results) {
      TRY(store_results(store, &item->subject, item->shape, &results, error));
    }
    if (results.count > 0 || !visit->reads_results) {
      visit->visitor(visit->context, item, &results);
      visited++;
    }
    free(results.items);
  }
  if (visited == 0) {
    fprintf(stderr, "gftune: %s holds no %sresults; `gftune tune` makes them\n", store_path(store),
            cases->count > 0 ? "such " : "");
  }
  return GFT_OK;
}

static gft_status visit_store(const Invocation *invocation, Store *store, const Visit *visit,
                              gft_error *error) {
  StoredCases cases;
  TRY(store_cases(store, &cases, error));
  gft_status status = visit_cases(invocation, store, &cases, visit, error);
  stored_cases_free(&cases);
  return status;
}

gft_status db_visit(const Invocation *invocation, Store *store, CaseVisitor *visit, void *context,
                    gft_error *error) {
  return visit_store(invocation, store, &(Visit){visit, context, true}, error);
}

gft_status db_visit_briefly(const Invocation *invocation, Store *store, CaseVisitor *visit,
                            void *context, gft_error *error) {
  return visit_store(invocation, store, &(Visit){visit, context, false}, error);
}

void db_record_case(Records *records, const StoredCase *item) {
  record_text(records, "model", item->subject.model.name);
  record_integer(records, "capability", (uint64_t)item->subject.model.capability);
  record_integer(records, "sm_count", (uint64_t)item->subject.model.sm_count);
  record_text(records, "operation", item->subject.operation);
  record_text(records, "problem", item->subject.problem);
  record_text(records, "shape", item->shape);
}

/* As ISO 8601 in UTC; absent for 0. */
static void record_time(Records *records, const char *name, int64_t microseconds) {
  time_t seconds = (time_t)(microseconds / 1000000);
  struct tm parts;
  char text[40];
  bool known = microseconds != 0 && gmtime_r(&seconds, &parts) != NULL &&
               strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;
  record_text(records, name, known ? text : NULL);
}

void db_record_result(Records *records, const StoredCase *item, const Results *results,
                      size_t index) {
  const Result *result = &results->items[index];
  bool timed = result->outcome == OUTCOME_OK;
  record_open(records);
  db_record_case(records, item);
  record_text(records, "variant", result->variant);
  record_boolean(records, "winner", index == 0 && item->has_winner);
  record_text(records, "outcome", outcome_name(result->outcome));
  record_text(records, "detail", result->detail);
  record_number(records, "seconds", timed ? result->seconds : NAN);
  record_number(records, "spread", timed ? result->spread : NAN);
  record_integer(records, "samples", result->samples);
  record_integer(records, "registers", result->registers);
  record_integer(records, "spill_bytes", result->spill_bytes);
  record_integer(records, "sm_mhz", result->sm_mhz);
  record_integer(records, "memory_mhz", result->memory_mhz);
  record_integer(records, "throttle_reasons", result->throttle_reasons);
  record_text(records, "standing", STANDING_NAMES[result->standing]);
  record_boolean(records, "pinned", result->pinned);
  record_boolean(records, "stale", db_is_stale(item->subject.operation, &result->recipe));
  record_time(records, "measured_at", result->measured_at);
  record_time(records, "final_at", result->final_at);
  record_text(records, "compiler", result->compiler);
  record_text(records, "source", result->source.hex);
  record_text(records, "recipe", result->recipe.hex);
  record_close(records);
}
