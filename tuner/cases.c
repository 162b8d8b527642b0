#include "tuner/cases.h"

#include "base/numbers.h"
#include "runtime/core/options.h"
#include "runtime/ops/own/own.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the user asked for. */
typedef struct Wish {
  gft_plan_options options; /* without the variant */
  bool size_given;
  bool on_host;
  double memory_limit; /* for the buffers of a case whose size is not the user's */
} Wish;

static gft_status append(Cases *cases, const Operation *operation, const gft_plan_options *options,
                         gft_error *error) {
  Request **items = (Request **)realloc((void *)cases->items, (cases->count + 1) * sizeof *items);
  if (items == NULL) {
    return FAIL_MEMORY(error);
  }
  cases->items = items;
  TRY(request_create(&items[cases->count], operation, options, error));
  cases->count++;
  return GFT_OK;
}

static double buffer_bytes(const Request *request) {
  Workload workload = {0};
  request->operation->workload(request, &workload);
  return workload_bytes(&workload);
}

/* For a size that the user did not give: halves it while the buffers pass the limit, or the
 * operation refuses it, as a small field may. */
static gft_status append_fitted(Cases *cases, const Operation *operation, gft_plan_options options,
                                double memory_limit, gft_error *error) {
  gft_status status = append(cases, operation, &options, error);
  while (options.size % 2 == 0) {
    if (status == GFT_OK && buffer_bytes(cases->items[cases->count - 1]) > memory_limit) {
      request_free(cases->items[--cases->count]);
      error_set(error, GFT_ERROR_ARGUMENT, "%s has no usual size that fits: give --size",
                operation->name);
    } else if (status != GFT_ERROR_ARGUMENT) {
      break;
    }
    options.size /= 2;
    status = append(cases, operation, &options, NULL);
  }
  return status;
}

static gft_plan_options sized_options(const Case *usual, bool on_host) {
  gft_plan_options options = usual->options;
  if (on_host) {
    options.size = usual->host_size;
    options.batch = usual->host_batch;
  }
  return options;
}

static bool same_value(const Option *option, const gft_plan_options *a, const gft_plan_options *b) {
  const void *ours = option_member(option, a);
  const void *theirs = option_member(option, b);
  if (option->kind == OPTION_TEXT && option_is_set(option, a) && option_is_set(option, b)) {
    return strcmp(*(const char *const *)ours, *(const char *const *)theirs) == 0;
  }
  return memcmp(ours, theirs, sizeof(uint64_t)) == 0;
}

/* Whether a case has the user's options but the size, or at least their switches. */
static bool agrees(const gft_plan_options *options, const Wish *wish, bool only_switches) {
  for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
    bool counts = only_switches ? option->kind == OPTION_SWITCH : option->member != MEMBER(size);
    if (counts && option_is_set(option, &wish->options) &&
        !same_value(option, &wish->options, options)) {
      return false;
    }
  }
  return true;
}

/* The first case that agrees with the user, else the first with their switches, which may rule out
 * the other cases' options, else the very first. */
static gft_plan_options closest_case(const Operation *operation, const Wish *wish) {
  for (size_t i = 0; i < operation->case_count; i++) {
    gft_plan_options options = sized_options(&operation->cases[i], wish->on_host);
    if (options.size != 0 && agrees(&options, wish, false)) {
      return options;
    }
  }
  Case closest = operation->cases[0];
  for (size_t i = operation->case_count; i-- > 0;) {
    if (agrees(&operation->cases[i].options, wish, true)) {
      closest.options = operation->cases[i].options;
    }
  }
  return sized_options(&closest, wish->on_host);
}

static void override(gft_plan_options *options, const gft_plan_options *given) {
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    const Option *option = &OPTIONS[i];
    if (option_is_set(option, given)) {
      size_t members = option->kind == OPTION_BYTES ? 2 : 1;
      memcpy(option_member(option, options), option_member(option, given),
             members * sizeof(uint64_t));
    }
  }
}

/* Scales a size by a power of two, so that another field's elements fill about as much memory. */
static gft_status resize_for_field(gft_plan_options *options, const char *field, gft_error *error) {
  Field before;
  Field after;
  TRY(field_parse(&before, options->field, error));
  TRY(field_parse(&after, field, error));
  options->size = max_u64(1, options->size << floor_log2(before.bytes) >> floor_log2(after.bytes));
  return GFT_OK;
}

/* The usual cases have sample circuits, whose sizes say nothing about one in the user's files. */
static gft_status check_own_circuit(const Operation *operation, const Wish *wish,
                                    gft_error *error) {
  if (wish->options.starts != NULL && !wish->size_given) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--starts needs --size too, which is %s",
                parameter_find(operation, MEMBER(size))->about);
  }
  if (wish->options.gates != NULL && wish->options.log_wires == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--gates needs --log-wires too: the log of the wires in a block");
  }
  return GFT_OK;
}

/* The declaration whose cases suit a field. */
static const Operation *declared_for(const Operation *operation, const char *field_text) {
  Field field;
  bool is_prime = field_parse(&field, field_text, NULL) == GFT_OK && field.prime != 0;
  return is_prime && operation->in_prime_fields != NULL ? operation->in_prime_fields : operation;
}

static gft_status add_wished(Cases *cases, const Operation *operation, const Wish *wish,
                             gft_error *error) {
  TRY(check_own_circuit(operation, wish, error));
  gft_plan_options options = closest_case(declared_for(operation, wish->options.field), wish);
  uint64_t usual_lanes = max_u64(options.lanes, 1);
  if (wish->options.field != NULL) {
    TRY(resize_for_field(&options, wish->options.field, error));
  }
  override(&options, &wish->options);
  if (wish->size_given) {
    options.size = wish->options.size;
    return append(cases, operation, &options, error);
  }
  if (options.lanes != 0 && options.lanes != usual_lanes) {
    options.size = max_u64(1, options.size >> floor_log2(options.lanes)) * options.lanes;
  }
  /* Options such as a batch or a rate can multiply the memory that a size stands for. */
  double ample = wish->on_host ? 0x1p22 : 0x1p33;
  return append_fitted(cases, operation, options, fmin(wish->memory_limit, ample), error);
}

/* A field that the operation refuses is left out, unless it refuses them all. */
static gft_status add_every_field(Cases *cases, const Operation *operation, Wish wish,
                                  gft_error *error) {
  size_t before = cases->count;
  gft_status status = GFT_OK;
  for (size_t i = 0; field_name_at(i) != NULL && status != GFT_ERROR_MEMORY; i++) {
    wish.options.field = field_name_at(i);
    status = add_wished(cases, operation, &wish, error);
  }
  return cases->count > before && status != GFT_ERROR_MEMORY ? GFT_OK : status;
}

static bool has_options(const Wish *wish) {
  bool any = wish->size_given;
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    any = any || option_is_set(&OPTIONS[i], &wish->options);
  }
  return any;
}

static gft_status add_operation(Cases *cases, const Operation *operation, const Wish *wish,
                                gft_error *error) {
  if (wish->options.field != NULL && strcmp(wish->options.field, "all") == 0) {
    return add_every_field(cases, operation, *wish, error);
  }
  if (has_options(wish)) {
    return add_wished(cases, operation, wish, error);
  }
  for (size_t i = 0; i < operation->case_count; i++) {
    gft_plan_options options = sized_options(&operation->cases[i], wish->on_host);
    if (options.size != 0) {
      TRY(append_fitted(cases, operation, options, wish->memory_limit, error));
    }
  }
  return GFT_OK;
}

static bool takes_all(const Operation *operation, const gft_plan_options *options) {
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (option_is_set(&OPTIONS[i], options) &&
        parameter_find(operation, OPTIONS[i].member) == NULL) {
      return false;
    }
  }
  return true;
}

/* An operation that refuses the user's flags is left out. If all do, the first one says why. */
static gft_status add_every_operation(Cases *cases, const Wish *wish, gft_error *error) {
  gft_status first = GFT_OK;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    if (!takes_all(operation_at(i), &wish->options)) {
      continue;
    }
    gft_error refusal;
    gft_status status = add_operation(cases, operation_at(i), wish, &refusal);
    if (status != GFT_OK && (status == GFT_ERROR_MEMORY || !has_options(wish))) {
      return FAIL(error, status, "%s", refusal.message);
    }
    if (status != GFT_OK && first == GFT_OK) {
      first = FAIL(error, status, "%s", refusal.message);
    }
  }
  if (cases->count == 0 && first == GFT_OK) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "no operation takes all of these flags: name one");
  }
  return cases->count > 0 ? GFT_OK : first;
}

static void normalise_pins(Text *pins, const char *typed) {
  const char *separator = "";
  for (; typed != NULL && *typed != '\0'; typed++) {
    if (*typed == ',') {
      separator = pins->length > 0 ? "," : "";
    } else if (!isspace((unsigned char)*typed)) {
      text_printf(pins, "%s%c", separator, tolower((unsigned char)*typed));
      separator = "";
    }
  }
}

static gft_status find_operand(Cases *cases, const Invocation *invocation, const char *operand,
                               const Operation **operation, gft_error *error) {
  if (strpbrk(operand, "./") != NULL) {
    return own_kernel_read(&cases->kernels, operand, operation, error);
  }
  if (!own_kernel_is_named(operand)) {
    return operation_find(operation, operand, error);
  }
  Store *store = NULL;
  TRY(store_open(&store, invocation->database, STORE_READ, error));
  gft_status status = own_kernel_load(&cases->kernels, store, operand, operation, error);
  store_close(store);
  return status;
}

gft_status cases_select(Cases *cases, const Invocation *invocation, const DeviceInfo *device,
                        gft_error *error) {
  double limit = device->memory_bytes > 0 ? (double)device->memory_bytes / 2 : INFINITY;
  Wish wish = {invocation->options, invocation->size_given, device->is_host, limit};
  wish.options.variant = NULL;
  if (wish.size_given && wish.options.size == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "there is nothing to time at --size 0: give 1 or more");
  }
  normalise_pins(&cases->pins, invocation->options.variant);
  TRY(text_check(&cases->pins, error));
  if (invocation->operand_count == 0) {
    return add_every_operation(cases, &wish, error);
  }
  for (size_t i = 0; i < invocation->operand_count; i++) {
    const Operation *operation = NULL;
    TRY(find_operand(cases, invocation, invocation->operands[i], &operation, error));
    TRY(add_operation(cases, operation, &wish, error));
  }
  return GFT_OK;
}

void cases_free(Cases *cases) {
  for (size_t i = 0; i < cases->count; i++) {
    request_free(cases->items[i]);
  }
  free((void *)cases->items);
  own_kernels_free(cases->kernels);
  text_free(&cases->pins);
  *cases = (Cases){0};
}

const char *cases_pins(const Cases *cases) {
  return cases->pins.length > 0 ? cases->pins.data : NULL;
}

gft_status cases_check_pins(const Cases *cases, gft_context *context, gft_error *error) {
  for (size_t i = 0; i < cases->count && cases_pins(cases) != NULL; i++) {
    Target target;
    TRY(context_toolchain(context, &target, error));
    Job job = request_job(cases->items[i], &target);
    Candidate candidate;
    gft_status status =
        generator_complete(context->generator, &job, cases_pins(cases), NULL, &candidate, error);
    if (status != GFT_OK) {
      return FAIL(error, status, "%s: %s", case_title(cases->items[i]).text, error->message);
    }
  }
  return GFT_OK;
}
