#include "runtime/core/parameter.h"

#include "base/numbers.h"
#include "runtime/core/operation.h"

#include <inttypes.h>
#include <string.h>

enum {
  HASH_DIGITS = 32 /* of the SHA-256 that stands for an option's bytes */
};

const Parameter FIELD_ALONE[1] = {PARAMETER_FIELD};

static const Parameter COMMON[] = {
    {MEMBER(size), .about = "one input's elements, such as 2^24 or 16M"},
    {MEMBER(variant), .about = "axis=value,...; other axes take the best known value"},
};

static const Parameter *find_among(const Parameter *parameters, size_t count, Member member) {
  for (size_t i = 0; i < count; i++) {
    if (parameters[i].member == member) {
      return &parameters[i];
    }
  }
  return NULL;
}

const Parameter *parameter_find(const Operation *operation, Member member) {
  const Parameter *own = find_among(operation->parameters, operation->parameter_count, member);
  return own != NULL ? own : find_among(COMMON, COUNT_OF(COMMON), member);
}

const Parameter *parameter_at(const Operation *operation, size_t index) {
  if (index < operation->parameter_count) {
    return &operation->parameters[index];
  }
  size_t place = operation->parameter_count;
  for (size_t i = 0; i < COUNT_OF(COMMON); i++) {
    if (parameter_find(operation, COMMON[i].member) == &COMMON[i] && place++ == index) {
      return &COMMON[i];
    }
  }
  return NULL;
}

bool parameter_offers(const Parameter *parameter, const char *choice) {
  for (size_t i = 0; parameter->choices != NULL && parameter->choices[i] != NULL; i++) {
    if (strcmp(parameter->choices[i], choice) == 0) {
      return true;
    }
  }
  return false;
}

static void write_limit(uint64_t limit, Text *text) {
  if (limit >= UINT16_MAX && (is_power_of_two(limit) || is_power_of_two(limit + 1))) {
    text_printf(text, "2^%u%s", ceiling_log2(limit), limit % 2 != 0 ? " - 1" : "");
  } else {
    text_printf(text, "%" PRIu64, limit);
  }
}

/* Appends "a, b or c", "from 1 to 11" or "at most 2^48". */
static void write_values(const Parameter *parameter, Text *text) {
  const char *const *choices = parameter->choices;
  for (size_t i = 0; choices != NULL && choices[i] != NULL; i++) {
    text_printf(text, "%s%s", i == 0 ? "" : choices[i + 1] != NULL ? ", " : " or ", choices[i]);
  }
  if (parameter->most != 0 && parameter->least != 0) {
    text_printf(text, "from %" PRIu64 " to ", parameter->least);
    write_limit(parameter->most, text);
  } else if (parameter->most != 0) {
    text_printf(text, "at most ");
    write_limit(parameter->most, text);
  } else if (parameter->least != 0) {
    text_printf(text, "%" PRIu64 " or more", parameter->least);
  }
}

void parameter_explain(const Parameter *parameter, Text *text) {
  text_printf(text, "%s", parameter->about);
  if (parameter->choices != NULL || parameter->most != 0) {
    text_printf(text, ": ");
    write_values(parameter, text);
  }
  if (parameter->choices != NULL && !parameter->required) {
    text_printf(text, "; the default is %s", parameter->choices[0]);
  } else if (parameter->fallback != 0) {
    text_printf(text, "; the default is %" PRIu64, parameter->fallback);
  }
}

static gft_status refuse_value(const Parameter *parameter, const gft_plan_options *options,
                               gft_error *error) {
  const Option *option = option_of(parameter->member);
  Text values = {0};
  write_values(parameter, &values);
  if (option->kind == OPTION_TEXT) {
    error_set(error, GFT_ERROR_ARGUMENT, "there is no %s '%.100s': choose %s", option->name,
              option_text(options, parameter->member), text_string(&values));
  } else {
    error_set(error, GFT_ERROR_ARGUMENT, "%s must be %s, not %" PRIu64, option->name,
              text_string(&values), option_number(options, parameter->member));
  }
  text_free(&values);
  return GFT_ERROR_ARGUMENT;
}

static gft_status settle(const Parameter *parameter, gft_plan_options *options, gft_error *error) {
  const Option *option = option_of(parameter->member);
  bool valid = true;
  if (parameter->choices != NULL) {
    const char **text = option_member(option, options);
    if (*text == NULL && !parameter->required && parameter->place != UNPLACED) {
      *text = parameter->choices[0];
    }
    valid = *text == NULL || parameter_offers(parameter, *text);
  } else if (option->kind == OPTION_NUMBER) {
    uint64_t *number = option_member(option, options);
    *number = *number != 0 ? *number : parameter->fallback;
    valid = *number == 0 ||
            (*number >= parameter->least && (*number <= parameter->most || parameter->most == 0));
  }
  return valid ? GFT_OK : refuse_value(parameter, options, error);
}

/* Naming the default field changes nothing, so a script may pass it to every operation. */
static bool names_default_field(const Option *option, const gft_plan_options *options) {
  return option->member == MEMBER(field) && strcmp(options->field, "gf128") == 0;
}

gft_status parameters_settle(const Operation *operation, gft_plan_options *options,
                             gft_error *error) {
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    const Option *option = &OPTIONS[i];
    const Parameter *parameter = parameter_find(operation, option->member);
    if (parameter != NULL) {
      TRY(settle(parameter, options, error));
    } else if (option_is_set(option, options) && !names_default_field(option, options)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s does not take the option %s: leave it out",
                  operation->name, option->name);
    }
  }
  if (options->field == NULL) {
    options->field = operation->cases[0].options.field;
  }
  return GFT_OK;
}

static gft_status refuse_lack(const Request *request, const Parameter *parameter,
                              gft_error *error) {
  Text meaning = {0};
  parameter_explain(parameter, &meaning);
  error_set(error, GFT_ERROR_ARGUMENT, "%s needs the option %s (%s)", request->operation->name,
            option_of(parameter->member)->name, text_string(&meaning));
  text_free(&meaning);
  return GFT_ERROR_ARGUMENT;
}

static bool names_default_choice(const Parameter *parameter, const gft_plan_options *options) {
  return parameter->choices != NULL &&
         strcmp(option_text(options, parameter->member), parameter->choices[0]) == 0;
}

/* The bindings name every default, so that is not refused. */
static gft_status check_field_kind(const Request *request, const Parameter *parameter,
                                   gft_error *error) {
  const Option *option = option_of(parameter->member);
  bool is_foreign = request->field.prime != 0 ? parameter->binary_only : parameter->prime_only;
  if (is_foreign && option_is_set(option, &request->options) &&
      !names_default_choice(parameter, &request->options)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s takes the option %s only in a %s field, and %s is not one: leave it out",
                request->operation->name, option->name, parameter->prime_only ? "prime" : "binary",
                request->field.name);
  }
  return GFT_OK;
}

static void write_setting(const Parameter *parameter, const gft_plan_options *options,
                          Text *settings) {
  const Option *option = option_of(parameter->member);
  const char *key = parameter->key != NULL ? parameter->key : option->name;
  if (option->kind == OPTION_NUMBER) {
    uint64_t number = option_number(options, parameter->member);
    if (!parameter->quiet || number != parameter->fallback) {
      request_add(settings, "%s=%" PRIu64, key, number);
    }
  } else if (!option_is_set(option, options)) {
    return;
  } else if (option->kind == OPTION_SWITCH) {
    request_add(settings, "%s=1", key);
  } else if (option->kind == OPTION_BYTES) {
    const void *const *bytes = option_member(option, options);
    Digest hash = sha256_digest(*bytes, option_pointee_bytes(option, options));
    request_add(settings, "%s=%.*s", key, HASH_DIGITS, hash.hex);
  } else {
    const char *text = option_text(options, parameter->member);
    if (!parameter->quiet || !names_default_choice(parameter, options)) {
      request_add(settings, "%s=%s", key, text);
    }
  }
}

gft_status parameters_write(Request *request, gft_error *error) {
  const Operation *operation = request->operation;
  request_add(&request->shape, "size=%" PRIu64, request->options.size);
  for (size_t i = 0; i < operation->parameter_count; i++) {
    const Parameter *parameter = &operation->parameters[i];
    if (parameter->required && !option_is_set(option_of(parameter->member), &request->options)) {
      return refuse_lack(request, parameter, error);
    }
    TRY(check_field_kind(request, parameter, error));
    if (parameter->read != NULL) {
      TRY(parameter->read(request, error));
    }
    if (parameter->place != UNPLACED) {
      write_setting(parameter, &request->options,
                    parameter->place == IN_PROBLEM ? &request->problem : &request->shape);
    }
  }
  return GFT_OK;
}

gft_status parameter_read_field(Request *request, gft_error *error) {
  (void)error;
  request_add(&request->problem, "field=%s", request->field.name);
  field_write_facts(&request->field, &request->facts);
  return GFT_OK;
}

gft_status parameter_read_expr(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  TRY(expr_parse_with_scalars(&request->expr, options->expr, options->scalars, &request->field,
                              error));
  request_add(&request->problem, "expr=%s", expr_text(request->expr));
  if (expr_scalar_count(request->expr) > 0) { /* they are the text's last letters */
    request_add(&request->problem, "scalars=%u", expr_scalar_count(request->expr));
  }
  text_append(&request->facts, ",", 1);
  expr_write_facts(request->expr, &request->facts);
  return GFT_OK;
}
