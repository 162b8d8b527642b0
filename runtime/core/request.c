#include "runtime/core/request.h"

#include "base/embedded.h"
#include "base/numbers.h"
#include "runtime/core/call.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Allocates a request, followed by copies of all that its options point to. Each is aligned as a
 * uint64_t is. */
static Request *allocate(const gft_plan_options *options) {
  size_t bytes = sizeof(Request) + OPTION_COUNT * sizeof(uint64_t);
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (__builtin_add_overflow(bytes, option_pointee_bytes(&OPTIONS[i], options), &bytes)) {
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
    size_t count = option_pointee_bytes(&OPTIONS[i], options);
    if (count > 0) {
      const void **member = option_member(&OPTIONS[i], &request->options);
      *member = memcpy(copies, *member, count);
      copies += round_up(count, sizeof(uint64_t));
    }
  }
  return request;
}

void request_add(Text *settings, const char *format, ...) {
  if (settings->length > 0) {
    text_append(settings, ",", 1);
  }
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(settings, format, arguments);
  va_end(arguments);
}

static gft_status check_size(const Request *request, gft_error *error) {
  const Operation *operation = request->operation;
  uint64_t size = request->options.size;
  if (size > MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the size %" PRIu64 " is past the limit of 2^%d", size,
                LOG_MAX_SIZE);
  }
  for (size_t i = 0; i < operation->operand_count && !is_power_of_two(size); i++) {
    const Operand *operand = &operation->operands[i];
    if ((operand->power_of_two || operand->as_exponent) &&
        operand_exists(operand, &request->options)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the size cannot be %" PRIu64 ": %s needs a power of two, such as 2^20", size,
                  operation->name);
    }
  }
  return GFT_OK;
}

static gft_status adopt_field(Request *request, gft_error *error) {
  const Operation *operation = request->operation;
  TRY(field_parse(&request->field, request->options.field, error));
  if (request->field.prime != 0 && operation->fields == FIELDS_BINARY) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "%s needs a field of characteristic 2, and %s is a prime field: choose a binary "
                "one, such as gf128",
                operation->name, request->field.name);
  }
  if (request->field.prime != 0 && operation->in_prime_fields != NULL) {
    request->operation = operation->in_prime_fields;
  }
  return GFT_OK;
}

static gft_status describe(Request *request, gft_error *error) {
  TRY(check_size(request, error));
  TRY(adopt_field(request, error));
  TRY(parameters_write(request, error));
  if (request->operation->describe != NULL) {
    TRY(request->operation->describe(request, error));
  }
  call_make_rules(request);
  Argument arguments[MAX_BUFFERS];
  Call call;
  call_start_usual(&call, request, arguments);
  TRY(call_measure(&call, error));
  TRY(text_check(&request->problem, error));
  TRY(text_check(&request->facts, error));
  return text_check(&request->shape, error);
}

gft_status request_create(Request **request, const Operation *operation,
                          const gft_plan_options *options, gft_error *error) {
  *request = NULL;
  gft_plan_options settled = *options;
  TRY(parameters_settle(operation, &settled, error));
  Request *made = allocate(&settled);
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

size_t request_baseline_count(const Request *request) {
  return request->field.prime == 0 ? request->operation->baseline_count : 0;
}

const char *request_recipe(const Request *request) {
  const Operation *operation = request->operation;
  return operation->recipe != NULL ? operation->recipe
                                   : embedded_find(operation->template_path)->recipe;
}
