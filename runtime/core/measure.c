/* The lengths of a call's arguments. */
#include "runtime/core/call.h"

#include "base/numbers.h"

#include <inttypes.h>

#define MAX_BYTES (UINT64_C(1) << 62)

Noun operand_noun(const Operand *operand) {
  static const Noun NOUNS[] = {
      [HOLDS_ELEMENTS] = {"element", "elements"},
      [HOLDS_BYTES] = {"byte", "bytes"},
      [HOLDS_BITS] = {"row", "rows"},
      [HOLDS_SHARDS] = {"byte of each shard", "bytes in each shard"},
      [HOLDS_INDICES] = {"index", "indices"},
      [HOLDS_NUMBER] = {"item", "items"},
  };
  return operand->noun.one != NULL ? operand->noun : NOUNS[operand->holds];
}

const char *call_name(const Call *call, size_t index) {
  const Operand *operand = call_operand(call, index);
  if (call->names != NULL && call->names[index] != NULL) {
    return call->names[index];
  }
  size_t variable = index + 1 - call->request->operation->operand_count;
  return operand->each_variable ? expr_variable_name(call->request->expr, (unsigned)variable)
                                : operand->name;
}

static uint64_t unit_bytes(const Operand *operand, const Request *request, uint64_t width) {
  switch (operand_content(operand, &request->options)) {
  case HOLDS_ELEMENTS:
    return request->field.bytes;
  case HOLDS_BITS:
    return divide_up(width, 8);
  case HOLDS_INDICES:
    return sizeof(uint32_t);
  case HOLDS_NUMBER:
    return 0;
  default:
    return width;
  }
}

inline uint64_t call_unit_bytes(const Call *call, size_t index) {
  const Rule *rule = &call->request->rules[index];
  const Operand *operand = rule->operand;
  return operand->width_of == NULL ? rule->unit_bytes
                                   : unit_bytes(operand, call->request, operand->width_of(call));
}

static uint64_t alignment_of(const Operand *operand, uint64_t unit) {
  if (operand->alignment != 0 || operand->on_host) {
    return operand->on_host ? 1 : operand->alignment;
  }
  bool is_words = operand->holds == HOLDS_ELEMENTS || operand->holds == HOLDS_INDICES;
  return is_words ? min_u64(unit & (~unit + 1), 16) : 1;
}

static Rule make_rule(const Operand *operand, const Request *request) {
  uint64_t width = operand->width_from != 0 ? option_number(&request->options, operand->width_from)
                                            : max_u64(operand->width, 1);
  Rule rule = {operand, unit_bytes(operand, request, width),
               .exists = operand_exists(operand, &request->options)};
  rule.misaligned = alignment_of(operand, rule.unit_bytes) - 1;
  rule.given = rule.exists && operand_is_given(operand);
  rule.gives_size = rule.given && operand->gives == MEMBER(size);
  return rule;
}

/* Where both a table and a point give the size, it is the point that may be wrong. */
void call_make_rules(Request *request) {
  const Operation *operation = request->operation;
  size_t last = operation->operand_count - 1;
  size_t count =
      last + (operation->operands[last].each_variable ? expr_variable_count(request->expr) : 1);
  request->argument_count = count;
  request->sizer = count;
  for (size_t i = 0; i < count; i++) {
    Rule rule = make_rule(&operation->operands[min_u64(i, last)], request);
    request->rules[i] = rule;
    if (rule.gives_size &&
        (request->sizer == count ||
         (request->rules[request->sizer].operand->as_exponent && !rule.operand->as_exponent))) {
      request->sizer = i;
    }
  }
}

uint64_t call_scalar_count(const Call *call) {
  return expr_scalar_count(call->request->expr);
}

gft_status call_check_scalar_count(const Request *request, uint64_t count, gft_error *error) {
  unsigned expected = expr_scalar_count(request->expr);
  if (count != expected) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "give one value for each of the plan's scalars: that is %u, not %" PRIu64, expected,
                count);
  }
  return GFT_OK;
}

void call_start_usual(Call *call, const Request *request, Argument *arguments) {
  call_start(call, request, arguments);
  for (size_t i = 0; i < call->count; i++) {
    const Operand *operand = call_operand(call, i);
    uint64_t usual = operand->usual_of != NULL ? operand->usual_of(call) : operand->usual;
    uint64_t count = operand->gives != 0 ? option_number(&request->options, operand->gives) : usual;
    arguments[i] = (Argument){NULL, operand->as_exponent ? ceiling_log2(count) : count};
  }
}

/* Refuses an argument that does not stand for the size that the `first` has given. */
static gft_status refuse_size(const Call *call, size_t first, size_t index, gft_error *error) {
  const Operand *operand = call_operand(call, index);
  const char *units = operand_noun(call_operand(call, first)).many;
  uint64_t count = call->arguments[index].count;
  if ((operand->power_of_two || operand->as_exponent) && !is_power_of_two(call->size)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " %s, which is not a power of two: pad it to the next",
                call_name(call, first), call->size, units);
  }
  if (!operand->as_exponent) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " %s but %s has %" PRIu64 ": they must be of equal length",
                call_name(call, first), call->size, units, call_name(call, index), count);
  }
  unsigned variables = floor_log2(call->size);
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "%s has too %s %s: it has %" PRIu64 ", and %s, of length %" PRIu64
              ", needs %u, one for each variable",
              call_name(call, index), count > variables ? "many" : "few",
              operand_noun(operand).many, count, call_name(call, first),
              call->arguments[first].count, variables);
}

static inline bool fits_size(const Call *call, const Operand *operand, uint64_t count) {
  if (operand->as_exponent) {
    return count <= LOG_MAX_SIZE && UINT64_C(1) << count == call->size;
  }
  return count == call->size && (!operand->power_of_two || is_power_of_two(count));
}

inline gft_status call_find_size(Call *call, gft_error *error) {
  size_t first = call->request->sizer;
  call->size = first < call->count ? call->arguments[first].count : call->request->options.size;
  if (first == call->count) {
    return GFT_OK;
  }
  if (call_operand(call, first)->as_exponent) {
    if (call->size > LOG_MAX_SIZE && call_operand(call, first)->holds == HOLDS_NUMBER) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s must be at most %d, not %" PRIu64,
                  call_name(call, first), LOG_MAX_SIZE, call->size);
    }
    if (call->size > LOG_MAX_SIZE) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "%s has %" PRIu64 " elements, past the limit of %d: it is a point, not a table",
                  call_name(call, first), call->size, LOG_MAX_SIZE);
    }
    call->size = UINT64_C(1) << call->size;
  }
  for (size_t i = 0; i < call->count; i++) {
    const Rule *rule = &call->request->rules[i];
    if (rule->gives_size && !fits_size(call, rule->operand, call->arguments[i].count)) {
      return refuse_size(call, first, i, error);
    }
  }
  return GFT_OK;
}

/* It saturates, so that a count past the limit is seen to be. */
static inline uint64_t derive_count(const Call *call, const Operand *operand) {
  if (operand->count_of != NULL) {
    return operand->count_of(call);
  }
  uint64_t count = 0;
  if (__builtin_mul_overflow(call->size, operand->per_size, &count) ||
      __builtin_add_overflow(count, operand->count, &count)) {
    return UINT64_MAX;
  }
  return count;
}

gft_status call_measure(Call *call, gft_error *error) {
  TRY(call_find_size(call, error));
  if (call->request->operation->check != NULL) {
    TRY(call->request->operation->check(call, error));
  }
  for (size_t i = 0; i < call->count; i++) {
    const Rule *rule = &call->request->rules[i];
    const Operand *operand = rule->operand;
    if (!rule->given) {
      call->arguments[i].count = rule->exists ? derive_count(call, operand) : 0;
    }
    uint64_t count = call->arguments[i].count;
    bool overflows = __builtin_mul_overflow(count, call_unit_bytes(call, i), &call->bytes[i]);
    if (overflows || call->bytes[i] > MAX_BYTES ||
        (count > MAX_SIZE && operand->holds != HOLDS_NUMBER)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "%s is too long: %" PRIu64 " %s are past the limit of 2^%d, or of memory",
                  call_name(call, i), count, operand_noun(operand).many, LOG_MAX_SIZE);
    }
  }
  return GFT_OK;
}

gft_status call_expect_bytes(const Call *call, size_t index, uint64_t bytes, gft_error *error) {
  if (bytes == call->bytes[index]) {
    return GFT_OK;
  }
  const Operand *operand = call_operand(call, index);
  bool is_fixed = operand->gives == MEMBER(size) && call->request->operation->fixed_shape;
  return FAIL(
      error, GFT_ERROR_ARGUMENT, "%s must have %" PRIu64 " bytes, not %" PRIu64 ": it is %s",
      call_name(call, index), call->bytes[index], bytes,
      is_fixed ? "fixed by the plan's size, so make another plan for this length" : operand->about);
}
