/* gftune fields: lists the named fields, or says how each text is understood. */
#include "tuner/command.h"
#include "tuner/output/file.h"
#include "tuner/output/records.h"

#include <string.h>

static void write_aliases(Text *text, const char *name, const char *definition) {
  for (size_t row = 0; field_aliases_at(row) != NULL; row++) {
    const FieldAliases *aliases = field_aliases_at(row);
    bool applies = strcmp(aliases->meaning, name) == 0 || strcmp(aliases->meaning, definition) == 0;
    for (size_t i = 0; applies && aliases->names[i] != NULL; i++) {
      text_printf(text, "%s%s", i > 0 ? " " : "", aliases->names[i]);
    }
  }
}

static gft_status add_field(Records *records, const char *text, bool keeps_name, gft_error *error) {
  Field field;
  TRY(field_parse(&field, text, error));
  Text definition = {0};
  Text aliases = {0};
  field_write_definition(&field, &definition);
  write_aliases(&aliases, field.name, text_string(&definition));
  record_open(records);
  record_text(records, "name", keeps_name ? text : field.name);
  record_integer(records, "degree", field.degree);
  record_integer(records, "bytes", field.bytes);
  record_text(records, "modulus", text_string(&definition));
  record_text(records, "aliases", text_string(&aliases));
  record_close(records);
  text_free(&aliases);
  text_free(&definition);
  return GFT_OK;
}

static gft_status add_fields(Records *records, const Invocation *invocation, gft_error *error) {
  for (size_t i = 0; i < invocation->operand_count; i++) {
    TRY(add_field(records, invocation->operands[i], false, error));
  }
  if (invocation->operand_count > 0) {
    return GFT_OK;
  }
  for (size_t i = 0; field_name_at(i) != NULL; i++) {
    TRY(add_field(records, field_name_at(i), true, error));
  }
  for (size_t i = 0; field_aliases_at(i) != NULL; i++) {
    if (field_aliases_at(i)->meaning[0] == 'x') {
      TRY(add_field(records, field_aliases_at(i)->names[0], true, error));
    }
  }
  return GFT_OK;
}

static gft_status list_fields(const Invocation *invocation, gft_error *error) {
  Text text = {0};
  Json json = {.text = &text};
  Records records = {.json = invocation->json ? &json : NULL};
  if (invocation->json) {
    json_open_array(&json, NULL);
  }
  gft_status status = add_fields(&records, invocation, error);
  if (invocation->json) {
    json_close_array(&json);
  } else {
    table_write(&records.table, &text);
  }
  if (status == GFT_OK) {
    status = output_text(NULL, &text, error);
  }
  table_free(&records.table);
  text_free(&text);
  return status;
}

const Command FIELDS_COMMAND = {
    .name = "fields",
    .operands = "[FIELD...]",
    .summary = "list the named fields, or say how a field is understood",
    .run = list_fields,
};
