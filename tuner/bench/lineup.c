#include "tuner/bench/lineup.h"

#include "base/numbers.h"
#include "runtime/core/choice.h"
#include "tuner/processors.h"
#include "tuner/standings.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static gft_status add_contender(Lineup *lineup, const char *label, const char *pins,
                                gft_error *error) {
  if (lineup->count == MAX_CONTENDERS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "bench compares up to %d variants: give fewer alternatives, or use tune",
                MAX_CONTENDERS);
  }
  Contender *contender = &lineup->items[lineup->count++];
  string_copy(contender->label, sizeof contender->label, label);
  if (!string_copy(contender->pins, sizeof contender->pins, pins)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the variant is longer than any that exists");
  }
  return GFT_OK;
}

static size_t count_alternatives(const Setting *pin) {
  size_t count = 1;
  for (size_t i = 0; i < pin->value_length; i++) {
    count += pin->value[i] == '|';
  }
  return count;
}

static void append_alternative(Text *text, const Setting *pin, size_t index) {
  const char *value = pin->value;
  for (; index > 0; index--) {
    value = strchr(value, '|') + 1;
  }
  request_add(text, "%.*s=%.*s", (int)pin->name_length, pin->name, (int)strcspn(value, "|,"),
              value);
}

/* Writes the combination whose digits, one for each pin, make `number`. Its label has only the pins
 * that vary. Returns false past the last. */
static bool write_combination(const char *pins, size_t number, Text *chosen, Text *label) {
  Setting pin;
  while (settings_next(&pins, &pin)) {
    size_t count = count_alternatives(&pin);
    append_alternative(chosen, &pin, number % count);
    if (count > 1) {
      append_alternative(label, &pin, number % count);
    }
    number /= count;
  }
  return number == 0;
}

static gft_status add_combinations(Lineup *lineup, const char *pins, gft_error *error) {
  gft_status status = GFT_OK;
  bool more = true;
  for (size_t number = 0; more && status == GFT_OK; number++) {
    Text chosen = {0};
    Text label = {0};
    more = write_combination(pins, number, &chosen, &label);
    if (more) {
      status = add_contender(lineup, label.length > 0 ? label.data : "variant",
                             text_string(&chosen), error);
    }
    text_free(&chosen);
    text_free(&label);
  }
  return status;
}

/* What the imitating device would run for itself, as far as that fits the imitated card. */
static gft_status add_actual_choice(Lineup *lineup, const gft_context *context,
                                    const Target *actual, const Request *request,
                                    gft_error *error) {
  Choice choice = choice_make(context->store, request, NULL, &actual->model);
  Job here = request_job(request, actual);
  Job there = request_job(request, &context->target);
  Candidate own;
  Candidate fitted;
  TRY(generator_complete(context->generator, &here, NULL, choice.variant, &own, error));
  TRY(generator_complete(context->generator, &there, NULL, own.variant, &fitted, error));
  return add_contender(lineup, "Hopper's choice", fitted.variant, error);
}

static gft_status add_baselines(Lineup *lineup, const gft_context *context,
                                const Imitation *imitation, const Request *request,
                                gft_error *error) {
  const Operation *operation = request->operation;
  TRY(add_contender(lineup, "gftune", "", error));
  if (imitation_is_on(imitation)) {
    return add_actual_choice(lineup, context, &imitation->actual, request, error);
  }
  for (size_t i = 0; i < request_baseline_count(request); i++) {
    TRY(add_contender(lineup, operation->baselines[i].label, operation->baselines[i].pins, error));
  }
  return GFT_OK;
}

/* Pins stand for the fastest measured variant that keeps them. */
static void resolve_pins(Lineup *lineup, gft_context *context, const Request *request) {
  Subject subject = request_subject(request, &context->target.model);
  Results results = {0};
  store_results(context->store, &subject, text_string(&request->shape), &results, NULL);
  for (size_t i = 0; i < lineup->count; i++) {
    Contender *contender = &lineup->items[i];
    const Result *best = *contender->pins != '\0' ? results_best(&results, contender->pins) : NULL;
    if (best != NULL) {
      string_copy(contender->pins, sizeof contender->pins, best->variant);
      contender->tuned = true;
    }
  }
  free(results.items);
}

gft_status plan_with_pins(gft_plan **plan, gft_context *context, const Request *request,
                          const char *pins, gft_error *error) {
  gft_plan_options options = request->options;
  options.variant = *pins != '\0' ? pins : NULL;
  Request *pinned = NULL;
  TRY(request_create(&pinned, request->operation, &options, error));
  gft_status status = plan_create(plan, context, pinned, error);
  request_free(pinned);
  return status;
}

typedef struct Shift {
  gft_context *context;
  const Request *request;
  Lineup *lineup;
  atomic_size_t next;
} Shift;

static void *make_plans(void *state) {
  Shift *shift = state;
  for (size_t i = shift->next++; i < shift->lineup->count; i = shift->next++) {
    Contender *contender = &shift->lineup->items[i];
    plan_with_pins(&contender->plan, shift->context, shift->request, contender->pins,
                   &contender->error);
  }
  return NULL;
}

/* Whatever helpers cannot be had, this thread does their work. */
static void plan_in_parallel(Lineup *lineup, gft_context *context, const Request *request) {
  Shift shift = {.context = context, .request = request, .lineup = lineup};
  pthread_t helpers[MAX_CONTENDERS];
  size_t count = 0;
  while (count + 1 < min_u64(lineup->count, processor_count()) &&
         pthread_create(&helpers[count], NULL, make_plans, &shift) == 0) {
    count++;
  }
  make_plans(&shift);
  while (count > 0) {
    pthread_join(helpers[--count], NULL);
  }
}

static gft_status drop_the_planless(Lineup *lineup, bool first_is_needed, gft_error *error) {
  gft_error reason = {0};
  bool fatal = first_is_needed && lineup->items[0].plan == NULL;
  size_t kept = 0;
  for (size_t i = 0; i < lineup->count; i++) {
    const Contender *contender = &lineup->items[i];
    gft_status status = contender->error.status;
    bool broken = status != GFT_ERROR_ARGUMENT && status != GFT_ERROR_UNSUPPORTED;
    if (contender->plan != NULL) {
      lineup->items[kept++] = *contender;
    } else if (reason.status == GFT_OK || (broken && !fatal)) {
      reason = contender->error;
      fatal = fatal || broken;
    }
  }
  lineup->count = kept;
  return fatal || kept == 0 ? FAIL(error, reason.status, "%s", reason.message) : GFT_OK;
}

gft_status lineup_make(Lineup *lineup, gft_context *context, const Imitation *imitation,
                       const Request *request, const char *pins, gft_error *error) {
  memset(lineup, 0, sizeof *lineup);
  if (pins != NULL) {
    TRY(add_combinations(lineup, pins, error));
  } else {
    TRY(add_baselines(lineup, context, imitation, request, error));
  }
  resolve_pins(lineup, context, request);
  plan_in_parallel(lineup, context, request);
  return drop_the_planless(lineup, pins == NULL, error);
}

void lineup_free(Lineup *lineup) {
  for (size_t i = 0; i < lineup->count; i++) {
    gft_plan_free(lineup->items[i].plan);
  }
  lineup->count = 0;
}

const char *contender_origin(const Contender *contender) {
  if (*contender->pins == '\0') {
    return gft_origin_name(gft_plan_origin(contender->plan));
  }
  return contender->tuned ? "tuned" : "untuned";
}
