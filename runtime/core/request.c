#include "runtime/core/request.h"

#include "base/embedded.h"
#include "runtime/core/operation.h"
#include "runtime/core/options.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Naming the default field changes nothing, so a script may pass it to every operation. */
static bool names_default_field(const Option *option, const gft_plan_options *options) {
  return strcmp(option->name, "field") == 0 && strcmp(options->field, "gf128") == 0;
}

static gft_status refuse_foreign_options(const Operation *operation,
                                         const gft_plan_options *options, gft_error *error) {
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (option_is_set(&OPTIONS[i], options) && !operation_takes(operation, OPTIONS[i].name) &&
        !names_default_field(&OPTIONS[i], options)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s does not take the option %s: leave it out",
                  operation->name, OPTIONS[i].name);
    }
  }
  return GFT_OK;
}

/* The bytes that an option points to, if it is a pointer and is set. */
static size_t pointee_bytes(const Option *option, const gft_plan_options *options) {
  const char *const *member = option_member(option, options);
  if (option->kind == OPTION_TEXT && *member != NULL) {
    return strlen(*member) + 1;
  }
  if (option->kind == OPTION_BYTES && *member != NULL) {
    return *(const uint64_t *)(member + 1);
  }
  return 0;
}

/* Allocates a request, followed by copies of all that its options point to. */
static Request *allocate(const gft_plan_options *options) {
  size_t bytes = sizeof(Request);
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (__builtin_add_overflow(bytes, pointee_bytes(&OPTIONS[i], options), &bytes)) {
      return NULL;
    }
  }
  Request *request = calloc(1, bytes);
  if (request == NULL) {
    return NULL;
  }
  request->options = *options;
  request->options.struct_size = sizeof *options;
  char *copies = (char *)(request + 1);
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    size_t count = pointee_bytes(&OPTIONS[i], options);
    if (count > 0) {
      const void **member = option_member(&OPTIONS[i], &request->options);
      *member = memcpy(copies, *member, count);
      copies += count;
    }
  }
  return request;
}

static void separate(Text *settings) {
  if (settings->length > 0) {
    text_append(settings, ",", 1);
  }
}

void request_add(Text *settings, const char *format, ...) {
  separate(settings);
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(settings, format, arguments);
  va_end(arguments);
}

static gft_status describe_expression(Request *request, gft_error *error) {
  if (request->options.expr == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s needs the option expr, such as a*b+c",
                request->operation->name);
  }
  TRY(expr_parse(&request->expr, request->options.expr, &request->field, error));
  request_add(&request->problem, "expr=%s", expr_text(request->expr));
  separate(&request->facts);
  expr_write_facts(request->expr, &request->facts);
  return GFT_OK;
}

static gft_status describe(Request *request, gft_error *error) {
  const Operation *operation = request->operation;
  TRY(field_parse(&request->field, request->options.field, error));
  if (operation_takes(operation, "field")) {
    request_add(&request->problem, "field=%s", request->field.name);
    field_write_facts(&request->field, &request->facts);
  }
  if (operation_takes(operation, "expr")) {
    TRY(describe_expression(request, error));
  }
  request_add(&request->shape, "size=%" PRIu64, request->options.size);
  if (operation->describe != NULL) {
    TRY(operation->describe(request, error));
  }
  TRY(text_check(&request->problem, error));
  TRY(text_check(&request->facts, error));
  return text_check(&request->shape, error);
}

gft_status request_create(Request **request, const Operation *operation,
                          const gft_plan_options *options, gft_error *error) {
  *request = NULL;
  TRY(refuse_foreign_options(operation, options, error));
  if (options->size > MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the size %" PRIu64 " is past the limit of 2^%d",
                options->size, LOG_MAX_SIZE);
  }
  Request *made = allocate(options);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  made->operation = operation;
  gft_status status = describe(made, error);
  if (status != GFT_OK) {
    request_free(made);
    return status;
  }
  *request = made;
  return GFT_OK;
}

void request_free(Request *request) {
  if (request == NULL) {
    return;
  }
  expr_free(request->expr);
  text_free(&request->problem);
  text_free(&request->facts);
  text_free(&request->shape);
  free(request->detail);
  free(request);
}

Job request_job(const Request *request, const Target *target) {
  return (Job){
      .template_path = request->operation->template_path,
      .definition = request->operation->definition,
      .problem = text_string(&request->problem),
      .facts = text_string(&request->facts),
      .shape = text_string(&request->shape),
      .target = *target,
  };
}

Subject request_subject(const Request *request, const Model *model) {
  return (Subject){*model, request->operation->name, text_string(&request->problem)};
}

const char *request_recipe(const Request *request) {
  const Operation *operation = request->operation;
  return operation->recipe != NULL ? operation->recipe
                                   : embedded_find(operation->template_path)->recipe;
}
