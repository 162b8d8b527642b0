/* Talking with report.lua, and turning its answers into tables, JSON and CSV. */
#include "tuner/explore/exploration.h"

#include "tuner/output/records.h"

#include <stdlib.h>
#include <string.h>

static void write_dossier(const Exploration *exploration, Text *text) {
  const Request *request = exploration->cases.items[0];
  Workload workload = {0};
  request->operation->workload(request, &workload);
  text_printf(text, "title\t%s\nunit\t%s\nitems\t%.17g\norigin\t%s\npins\t%s\n",
              case_title(request).text, workload.unit, workload.items, exploration->origin,
              text_string(&exploration->cases.pins));
  text_printf(text, "card\t%s\nmodulus\t", exploration->target.model.name);
  if (request->field.degree > 0) {
    field_write_definition(&request->field, text);
  }
  text_printf(text, "\n");
  if (invocation_flag(exploration->invocation, "all") != NULL) {
    text_printf(text, "all\t\n");
  }
  for (size_t i = 0; i < exploration->findings.count; i++) {
    const Result *result = &exploration->findings.items[i];
    text_printf(text, "finding\t%s %.17g %.17g %u %u %.*s\n", outcome_name(result->outcome),
                result->seconds, result->spread, result->registers, result->spill_bytes,
                (int)strcspn(result->variant, "\n"), result->variant);
  }
}

gft_status exploration_ask(const Exploration *exploration, const char *function, Text *answer,
                           gft_error *error) {
  Job job = request_job(exploration->cases.items[0], &exploration->target);
  Text dossier = {0};
  write_dossier(exploration, &dossier);
  gft_status status = text_check(&dossier, error);
  if (status == GFT_OK) {
    status = generator_call(exploration->generator, "tuner.explore.report", function, &job,
                            dossier.data, answer, error);
  }
  text_free(&dossier);
  return status;
}

gft_status exploration_show(const Exploration *exploration, gft_error *error) {
  Text nothing = {0};
  gft_status status = exploration_ask(exploration, "show", &nothing, error);
  text_free(&nothing);
  return status;
}

/* Cuts the next line off a text. NULL at its end. */
static char *take_line(char **cursor) {
  return *cursor != NULL && **cursor != '\0' ? strsep(cursor, "\n") : NULL;
}

gft_status exploration_ask_variants(const Exploration *exploration, const char *function,
                                    Candidates *candidates, gft_error *error) {
  Job job = request_job(exploration->cases.items[0], &exploration->target);
  Text answer = {0};
  Text items = {0};
  gft_status status = exploration_ask(exploration, function, &answer, error);
  char *cursor = answer.data;
  for (char *line; status == GFT_OK && (line = take_line(&cursor)) != NULL;) {
    Candidate candidate;
    status = generator_complete(exploration->generator, &job, NULL, line, &candidate, error);
    text_append(&items, &candidate, sizeof candidate);
  }
  text_free(&answer);
  *candidates = (Candidates){(Candidate *)items.data, items.length / sizeof(Candidate)};
  return status == GFT_OK ? text_check(&items, error) : status;
}

static void add_row(Table *table, char *line) {
  bool titles = table->column_count == 0;
  for (char *cell; (cell = strsep(&line, "\t")) != NULL;) {
    if (!titles) {
      table_cell(table, "%s", cell);
    } else {
      table_column(table, cell + (*cell == '>'), *cell == '>' ? ALIGN_RIGHT : ALIGN_LEFT);
    }
  }
}

static gft_status write_text(const Exploration *exploration, const char *function, Text *out,
                             gft_error *error) {
  Text answer = {0};
  gft_status status = exploration_ask(exploration, function, &answer, error);
  Table table = {0};
  char *cursor = answer.data;
  for (char *line; (line = take_line(&cursor)) != NULL;) {
    if (strchr(line, '\t') != NULL) {
      add_row(&table, line);
      continue;
    }
    table_write(&table, out);
    table_free(&table);
    text_printf(out, "%s\n", line);
  }
  table_write(&table, out);
  table_free(&table);
  text_free(&answer);
  return status;
}

static void add_member(Records *records, char *line) {
  const char *name = strsep(&line, "\t");
  if (line != NULL && *line == 'n') {
    record_number(records, name, strtod(line + 1, NULL));
  } else {
    record_text(records, name, line != NULL && *line == 't' ? line + 1 : NULL);
  }
}

/* With `bare`, the members go into the object that is open. */
static gft_status add_records(const Exploration *exploration, const char *function, bool bare,
                              Records *records, gft_error *error) {
  Text answer = {0};
  gft_status status = exploration_ask(exploration, function, &answer, error);
  char *cursor = answer.data;
  for (char *line; (line = take_line(&cursor)) != NULL;) {
    if (!bare) {
      record_open(records);
    }
    for (; line != NULL && *line != '\0'; line = take_line(&cursor)) {
      add_member(records, line);
    }
    if (!bare) {
      record_close(records);
    }
  }
  text_free(&answer);
  return status;
}

/* Fills the open object with a summary and with lists, and closes it. Each list, up to a NULL, is
 * named as the function that gives it. */
static gft_status finish_object(const Exploration *exploration, const char *summary,
                                const char *const *lists, Json *json, gft_error *error) {
  Records records = {.json = json};
  TRY(add_records(exploration, summary, true, &records, error));
  for (; *lists != NULL; lists++) {
    json_open_array(json, *lists);
    TRY(add_records(exploration, *lists, false, &records, error));
    json_close_array(json);
  }
  json_close_object(json);
  return GFT_OK;
}

static gft_status write_json(const Exploration *items, size_t count, Text *out, gft_error *error) {
  static const char *const lists[] = {"variants", "effects", NULL};
  Json json = {.text = out};
  if (count > 1) {
    json_open_object(&json, NULL);
    json_open_array(&json, "cards");
  }
  for (size_t i = 0; i < count; i++) {
    json_open_object(&json, NULL);
    case_write_json(&json, items[i].cases.items[0]);
    TRY(finish_object(&items[i], "summary", lists, &json, error));
  }
  if (count > 1) {
    json_close_array(&json);
    json_close_object(&json);
  }
  return GFT_OK;
}

static gft_status write_csv(const Exploration *items, size_t count, const char *function, Text *out,
                            gft_error *error) {
  Records records = {0};
  gft_status status = GFT_OK;
  for (size_t i = 0; i < count && status == GFT_OK; i++) {
    status = add_records(&items[i], function, false, &records, error);
  }
  table_write_csv(&records.table, out);
  table_free(&records.table);
  return status;
}

gft_status explorations_write(const Exploration *items, size_t count, Text *out, gft_error *error) {
  const Invocation *invocation = items->invocation;
  if (invocation_flag(invocation, "csv") != NULL) {
    bool effects = invocation_flag(invocation, "effects") != NULL;
    return write_csv(items, count, effects ? "effects" : "variants", out, error);
  }
  return invocation->json ? write_json(items, count, out, error)
                          : write_text(items, "text", out, error);
}

gft_status exploration_write_moduli(const Exploration *exploration, Text *out, gft_error *error) {
  static const char *const lists[] = {"moduli", NULL};
  if (invocation_flag(exploration->invocation, "csv") != NULL) {
    return write_csv(exploration, 1, "moduli", out, error);
  }
  if (!exploration->invocation->json) {
    return write_text(exploration, "moduli_text", out, error);
  }
  Json json = {.text = out};
  json_open_object(&json, NULL);
  return finish_object(exploration, "moduli_summary", lists, &json, error);
}
