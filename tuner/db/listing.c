/* `db list` and `db show`. */
#include "tuner/db/actions.h"

#include "tuner/output/figures.h"

#include <math.h>
#include <string.h>

typedef struct Listing {
  Text *out;
  Records records; /* with --json */
  uint64_t top;
  Table table;
  Model model; /* of the rows in `table` */
} Listing;

/* The cell that says what sets a result apart. */
static void add_notes(Table *table, const StoredCase *item, const Results *results, size_t index) {
  const Result *result = &results->items[index];
  bool winner = index == 0 && item->has_winner;
  const char *const notes[] = {
      winner ? "winner" : NULL,
      !winner && result->final_at != 0 ? "finalist" : NULL,
      result->pinned ? "pinned" : NULL,
      db_is_stale(item->subject.operation, &result->recipe) ? "stale" : NULL,
      result->standing == STANDING_SUPERSEDED ? "superseded" : NULL,
      result->standing == STANDING_DISCREDITED ? "failed at another shape" : NULL,
      result->detail[0] != '\0' ? result->detail : NULL};
  Text text = {0};
  for (size_t i = 0; i < COUNT_OF(notes); i++) {
    if (notes[i] != NULL) {
      text_printf(&text, "%s%s", text.length > 0 ? ", " : "", notes[i]);
    }
  }
  table_cell(table, "%s", text_string(&text));
  text_free(&text);
}

/* Writes a line of stored text, with its control characters made harmless. */
static void write_heading(Text *out, const char *const *words, size_t count) {
  Table line = {0};
  for (size_t i = 0; i < count; i++) {
    table_column(&line, words[i], ALIGN_LEFT);
  }
  text_printf(out, "%s", out->length > 0 ? "\n" : "");
  table_write(&line, out);
  table_free(&line);
}

static void flush_model(Listing *listing) {
  if (listing->table.column_count > 0) {
    write_heading(listing->out, (const char *const[]){listing->model.name}, 1);
    table_write(&listing->table, listing->out);
  }
  table_free(&listing->table);
}

static void start_model(Listing *listing, const Model *model) {
  flush_model(listing);
  listing->model = *model;
  table_column(&listing->table, "operation", ALIGN_LEFT);
  table_column(&listing->table, "problem", ALIGN_LEFT);
  table_column(&listing->table, "shape", ALIGN_LEFT);
  table_column(&listing->table, "results", ALIGN_RIGHT);
  table_column(&listing->table, "time", ALIGN_RIGHT);
  table_column(&listing->table, "winner", ALIGN_LEFT);
}

static void list_record(Records *records, const StoredCase *item) {
  const Result *best = &item->winner;
  record_open(records);
  db_record_case(records, item);
  record_integer(records, "results", item->result_count);
  record_text(records, "winner", item->has_winner ? best->variant : NULL);
  record_number(records, "seconds", item->has_winner ? best->seconds : NAN);
  record_boolean(records, "stale",
                 item->has_winner && db_is_stale(item->subject.operation, &best->recipe));
  record_close(records);
}

static void list_case(void *context, const StoredCase *item, const Results *results) {
  (void)results;
  Listing *listing = context;
  if (listing->records.json != NULL) {
    list_record(&listing->records, item);
    return;
  }
  Table *table = &listing->table;
  const Model *model = &item->subject.model;
  if (table->column_count == 0 || strcmp(model->name, listing->model.name) != 0 ||
      model->sm_count != listing->model.sm_count) {
    start_model(listing, model);
  }
  const Result *best = &item->winner;
  table_cell(table, "%s", item->subject.operation);
  table_cell(table, "%s", item->subject.problem);
  table_cell(table, "%s", item->shape);
  table_cell(table, "%zu", item->result_count);
  if (item->has_winner) {
    bool stale = db_is_stale(item->subject.operation, &best->recipe);
    table_cell(table, "%s", figure_seconds(best->seconds).text);
    table_cell(table, "%s%s", best->variant, stale ? " (stale)" : "");
  } else {
    table_cell(table, "-");
    table_cell(table, "none: tune it to the end, without --variant");
  }
}

static void show_result(Table *table, const StoredCase *item, const Results *results,
                        size_t index) {
  const Result *result = &results->items[index];
  if (result->outcome == OUTCOME_OK) {
    table_cell(table, "%s", figure_seconds(result->seconds).text);
    table_cell(table, "%.1f%%", 100 * result->spread);
  } else {
    table_cell(table, "%s", outcome_name(result->outcome));
    table_cell(table, "-");
  }
  table_cell(table, "%u", result->registers);
  table_cell(table, "%u", result->spill_bytes);
  table_cell(table, "%s", result->variant);
  add_notes(table, item, results, index);
}

static void show_case(void *context, const StoredCase *item, const Results *results) {
  Listing *listing = context;
  size_t count = results->count < listing->top ? results->count : (size_t)listing->top;
  if (listing->records.json != NULL) {
    for (size_t i = 0; i < count; i++) {
      db_record_result(&listing->records, item, results, i);
    }
    return;
  }
  const Subject *subject = &item->subject;
  const char *const words[] = {subject->operation, subject->problem, item->shape,
                               subject->model.name};
  write_heading(listing->out, words, COUNT_OF(words));
  Table table = {0};
  table_column(&table, "time", ALIGN_RIGHT);
  table_column(&table, "spread", ALIGN_RIGHT);
  table_column(&table, "registers", ALIGN_RIGHT);
  table_column(&table, "spills", ALIGN_RIGHT);
  table_column(&table, "variant", ALIGN_LEFT);
  table_column(&table, "notes", ALIGN_LEFT);
  for (size_t i = 0; i < count; i++) {
    show_result(&table, item, results, i);
  }
  table_write(&table, listing->out);
  table_free(&table);
  if (count < results->count) {
    text_printf(listing->out, "and %zu more\n", results->count - count);
  }
}

static gft_status write_listing(const Invocation *invocation, Store *store, CaseVisitor *visit,
                                Text *out, gft_error *error) {
  Json json = {.text = out};
  Listing listing = {
      .out = out, .records.json = invocation->json ? &json : NULL, .top = UINT64_MAX};
  TRY(invocation_number(invocation, "top", &listing.top, error));
  if (invocation->json) {
    json_open_array(&json, NULL);
  }
  gft_status status =
      (visit == list_case ? db_visit_briefly : db_visit)(invocation, store, visit, &listing, error);
  if (invocation->json) {
    json_close_array(&json);
  }
  flush_model(&listing);
  return status;
}

gft_status db_list(const Invocation *invocation, Store *store, Text *out, gft_error *error) {
  return write_listing(invocation, store, list_case, out, error);
}

gft_status db_show(const Invocation *invocation, Store *store, Text *out, gft_error *error) {
  return write_listing(invocation, store, show_case, out, error);
}
