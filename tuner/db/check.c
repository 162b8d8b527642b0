/* `db check`: what is damaged, what is stale, and why. Only damage makes it fail. */
#include "tuner/db/actions.h"

#include "tuner/output/file.h"

#include <stdarg.h>
#include <stdio.h>

static const char PRUNING[] = "`gftune db prune` removes all but the latest finalists";

typedef struct Audit {
  Records records;
  uint64_t results;
  uint64_t builds;
  uint64_t damaged;
} Audit;

/* What a finding is about: a case on a model, perhaps one variant of it, or a variant's build for
 * an architecture. What does not apply is NULL. */
typedef struct Place {
  const char *device;
  const char *operation;
  const char *problem;
  const char *shape;
  const char *variant;
} Place;

PRINTF_LIKE(4, 5)
static void report(Audit *audit, const char *state, const Place *place, const char *format, ...) {
  char reason[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  record_open(&audit->records);
  record_text(&audit->records, "state", state);
  record_text(&audit->records, "device", place->device);
  record_text(&audit->records, "operation", place->operation);
  record_text(&audit->records, "problem", place->problem);
  record_text(&audit->records, "shape", place->shape);
  record_text(&audit->records, "reason", reason);
  record_text(&audit->records, "variant", place->variant);
  record_close(&audit->records);
}

static void check_build(void *context, const BuildKey *key, const Build *build, bool sound) {
  Audit *audit = context;
  Place place = {key->architecture, key->operation, key->problem, NULL, key->variant};
  audit->builds++;
  if (!sound) {
    audit->damaged++;
    report(audit, "damaged", &place, "its compiled code is missing or fails its checksum");
  } else if (db_is_stale(key->operation, &build->recipe)) {
    report(audit, "stale", &place,
           "built by another generator or template; the next plan regenerates it");
  }
}

static void note_damaged_kernel(void *context, const char *name) {
  Audit *audit = context;
  audit->damaged++;
  report(audit, "damaged", &(Place){.operation = name},
         "its definition fails its checksum: tune its file again");
}

static void check_result(Audit *audit, Place place, const Result *result) {
  place.variant = result->variant;
  if (result->standing == STANDING_DISCREDITED) {
    report(audit, "stale", &place, "it has failed at another shape, so it cannot win");
  } else if (result->standing == STANDING_FAILED && result->final_at != 0) {
    report(audit, "stale", &place, "it was a finalist, and has since failed (%s)",
           outcome_name(result->outcome));
  }
}

static void check_case(void *context, const StoredCase *item, const Results *results) {
  Audit *audit = context;
  const Subject *subject = &item->subject;
  Place place = {subject->model.name, subject->operation, subject->problem, item->shape, NULL};
  size_t stale = 0;
  size_t superseded = 0;
  audit->results += results->count;
  for (const Result *result = results->items; result < results->items + results->count; result++) {
    superseded += result->standing == STANDING_SUPERSEDED;
    stale += result->standing == STANDING_CURRENT && db_is_stale(place.operation, &result->recipe);
    check_result(audit, place, result);
  }
  if (stale > 0) {
    bool winner = item->has_winner && db_is_stale(place.operation, &results->items->recipe);
    report(audit, "stale", &place, "%zu of %zu results came from another generator or template; %s",
           stale, results->count, winner ? "so did the winner: tune again" : PRUNING);
  }
  if (superseded > 0) {
    report(audit, "stale", &place,
           "%zu of %zu results have been measured again with another source or compiler; %s",
           superseded, results->count, PRUNING);
  }
  if (!item->has_winner) {
    report(audit, "untuned", &place, "it has no winner: tune it to the end, without --variant");
  }
}

static gft_status run_audit(const Invocation *invocation, Store *store, Audit *audit,
                            gft_error *error) {
  TRY(store_check(store, &(Inspector){check_build, note_damaged_kernel, audit}, error));
  return db_visit(invocation, store, check_case, audit, error);
}

static void write_summary(const Store *store, const Audit *audit, Json *json, Text *out) {
  if (json != NULL) {
    json_close_array(json);
    json_string(json, "path", store_path(store));
    json_integer(json, "results", audit->results);
    json_integer(json, "builds", audit->builds);
    json_boolean(json, "sound", audit->damaged == 0);
    json_close_object(json);
    return;
  }
  table_write(&audit->records.table, out);
  text_printf(out, "%s is %s: results %llu, builds %llu, findings %zu\n", store_path(store),
              audit->damaged == 0 ? "sound" : "damaged", (unsigned long long)audit->results,
              (unsigned long long)audit->builds, audit->records.count);
}

gft_status db_check(const Invocation *invocation, Store *store, Text *out, gft_error *error) {
  Json json = {.text = out};
  Audit audit = {.records.json = invocation->json ? &json : NULL};
  if (invocation->json) {
    json_open_object(&json, NULL);
    json_open_array(&json, "findings");
  }
  gft_status status = run_audit(invocation, store, &audit, error);
  write_summary(store, &audit, audit.records.json, out);
  table_free(&audit.records.table);
  TRY(status);
  if (audit.damaged == 0) {
    return GFT_OK;
  }
  TRY(output_text(NULL, out, error));
  return FAIL(error, GFT_ERROR_DATABASE,
              "%s holds damaged code, which plans never use; `gftune db prune` removes it",
              store_path(store));
}
