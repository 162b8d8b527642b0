/* gftune describe: the operations' declarations, for people and for generators of bindings.
 * docs/c-api.md describes the JSON. */
#include "runtime/core/call.h"
#include "tuner/flags.h"
#include "tuner/help.h"
#include "tuner/output/file.h"
#include "tuner/output/json.h"

#include <stdio.h>
#include <string.h>

static const char *const KINDS[] = {[OPTION_TEXT] = "text",
                                    [OPTION_NUMBER] = "number",
                                    [OPTION_SWITCH] = "switch",
                                    [OPTION_BYTES] = "bytes"};
static const char *const PLACES[] = {[IN_PROBLEM] = "problem", [IN_SHAPE] = "shape"};
static const char *const CONTENTS[] = {
    [HOLDS_ELEMENTS] = "elements", [HOLDS_BYTES] = "bytes",     [HOLDS_BITS] = "bits",
    [HOLDS_SHARDS] = "shards",     [HOLDS_INDICES] = "indices", [HOLDS_NUMBER] = "number"};
static const char *const ACCESSES[] = {
    [ACCESS_PUBLIC] = "public", [ACCESS_COMMAND] = "command", [ACCESS_TIMING] = "timing"};
static const char *const STREAMINGS[] = {
    [STREAMS_UNITS] = "units", [STREAMS_SUM] = "sum", [STREAMS_MESSAGES] = "messages"};

static void write_member(Json *json, const char *name, Member member) {
  json_string(json, name, member != 0 ? option_of(member)->name : NULL);
}

static void write_unless_zero(Json *json, const char *name, uint64_t number) {
  if (number != 0) {
    json_integer(json, name, number);
  } else {
    json_null(json, name);
  }
}

static void write_values(Json *json, const Operation *operation, const Parameter *parameter) {
  bool is_size = parameter->member == MEMBER(size);
  json_boolean(json, "required", parameter->required || (is_size && operation->fixed_shape));
  if (parameter->member == MEMBER(field)) {
    const char *field = operation->cases[0].options.field;
    json_string(json, "default", field != NULL ? field : "gf128");
  } else if (parameter->choices != NULL && !parameter->required) {
    json_string(json, "default", parameter->choices[0]);
  } else {
    write_unless_zero(json, "default", parameter->fallback);
  }
  json_open_array(json, "choices");
  for (size_t i = 0; parameter->choices != NULL && parameter->choices[i] != NULL; i++) {
    json_string(json, NULL, parameter->choices[i]);
  }
  json_close_array(json);
  write_unless_zero(json, "least", parameter->least);
  write_unless_zero(json, "most", parameter->most);
}

static void write_parameter(Json *json, const Operation *operation, const Parameter *parameter) {
  json_open_object(json, NULL);
  write_member(json, "name", parameter->member);
  json_string(json, "kind", KINDS[option_of(parameter->member)->kind]);
  json_string(json, "about", parameter->about);
  json_string(json, "flag", flag_of_parameter(parameter).name);
  json_string(json, "place", PLACES[parameter->place]);
  json_boolean(json, "hint",
               parameter->hint || (parameter->member == MEMBER(size) && !operation->fixed_shape));
  json_boolean(json, "elements", parameter->elements);
  write_values(json, operation, parameter);
  json_close_object(json);
}

static void write_length(Json *json, const Operand *operand) {
  bool has_width = operand->holds == HOLDS_BYTES || operand->holds == HOLDS_BITS ||
                   operand->holds == HOLDS_SHARDS;
  bool is_constant = has_width && operand->width_from == 0 && operand->width_of == NULL;
  write_unless_zero(json, "width", is_constant && operand->width == 0 ? 1 : operand->width);
  write_member(json, "width_from", operand->width_from);
  json_boolean(json, "given", operand_is_given(operand));
  write_unless_zero(json, "count", operand->count);
  write_unless_zero(json, "per_size", operand->per_size);
  write_member(json, "gives", operand->gives);
  json_boolean(json, "as_exponent", operand->as_exponent);
  json_boolean(json, "power_of_two", operand->power_of_two);
}

static void write_operand(Json *json, const Operand *operand) {
  json_open_object(json, NULL);
  json_string(json, "name", operand->name);
  json_string(json, "role", BUFFER_ROLE_NAMES[operand->role]);
  json_string(json, "holds", CONTENTS[operand->holds]);
  json_string(json, "about", operand->about);
  json_string(json, "unit", operand_noun(operand).one);
  json_boolean(json, "on_host", operand->on_host);
  write_unless_zero(json, "alignment", operand->alignment);
  json_boolean(json, "may_alias", operand->sharing != NULL);
  write_length(json, operand);
  json_boolean(json, "each_variable", operand->each_variable);
  json_boolean(json, "optional", operand->optional);
  write_member(json, "when", operand->when);
  write_member(json, "unless", operand->unless);
  json_string(json, "flag", operand->flag);
  json_close_object(json);
}

static void write_operation(Json *json, const Operation *operation) {
  char family[FLAG_NAME_CAPACITY] = "";
  sscanf(operation->template_path, "templates/%31[^/]", family);
  json_open_object(json, NULL);
  json_string(json, "name", operation->name);
  json_string(json, "summary", operation->summary);
  json_string(json, "family", family);
  json_string(json, "access", ACCESSES[operation->access]);
  json_string(json, "streams", STREAMINGS[operation->streams]);
  json_boolean(json, "fixed_shape", operation->fixed_shape);
  json_boolean(json, "waits", operation->waits);
  json_open_array(json, "options");
  for (size_t i = 0; parameter_at(operation, i) != NULL; i++) {
    write_parameter(json, operation, parameter_at(operation, i));
  }
  json_close_array(json);
  json_open_array(json, "operands");
  for (size_t i = 0; i < operation->operand_count; i++) {
    write_operand(json, &operation->operands[i]);
  }
  json_close_array(json);
  json_close_object(json);
}

static void write_layout(Json *json) {
  json_open_array(json, "plan_options");
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    json_open_object(json, NULL);
    json_string(json, "name", OPTIONS[i].name);
    json_string(json, "kind", KINDS[OPTIONS[i].kind]);
    json_integer(json, "offset", OPTIONS[i].member);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_json(Text *text, const Invocation *invocation) {
  Json json = {.text = text};
  json_open_object(&json, NULL);
  json_string(&json, "version", GFT_VERSION);
  write_layout(&json);
  json_open_array(&json, "operations");
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    if (invocation_concerns(invocation, operation_at(i))) {
      write_operation(&json, operation_at(i));
    }
  }
  json_close_array(&json);
  json_close_object(&json);
}

static gft_status describe(const Invocation *invocation, gft_error *error) {
  for (size_t i = 0; i < invocation->operand_count; i++) {
    const Operation *operation = NULL;
    TRY(operation_find(&operation, invocation->operands[i], error));
  }
  Text text = {0};
  if (invocation->json) {
    write_json(&text, invocation);
  }
  for (size_t i = 0; !invocation->json && operation_at(i) != NULL; i++) {
    if (invocation_concerns(invocation, operation_at(i))) {
      text_printf(&text, "%s", text.length > 0 ? "\n" : "");
      help_declaration(&text, operation_at(i));
    }
  }
  gft_status status = output_text(NULL, &text, error);
  text_free(&text);
  return status;
}

const Command DESCRIBE_COMMAND = {
    .name = "describe",
    .operands = "[OP...]",
    .summary = "list the operations' options and operands",
    .run = describe,
};
