/* Where measurements come from: the device at hand, the database, or the shipped files. */
#include "tuner/explore/exploration.h"

#include "base/clock.h"
#include "db/shipped.h"
#include "db/upkeep.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where they can be measured again, results of other recipes are left out. */
static gft_status read_findings(Exploration *exploration, Store *store, bool any_recipe,
                                gft_error *error) {
  const Request *request = exploration->cases.items[0];
  Subject subject = request_subject(request, &exploration->target.model);
  Results *findings = &exploration->findings;
  free(findings->items);
  TRY(store_results(store, &subject, text_string(&request->shape), findings, error));
  size_t kept = 0;
  for (size_t i = 0; i < findings->count; i++) {
    Result result = findings->items[i];
    result.outcome = result.standing == STANDING_DISCREDITED ? OUTCOME_WRONG : result.outcome;
    findings->items[kept] = result;
    kept += result.standing != STANDING_SUPERSEDED &&
            (any_recipe || strcmp(result.recipe.hex, request_recipe(request)) == 0);
  }
  findings->count = kept;
  return GFT_OK;
}

static double seconds_left(const Exploration *exploration) {
  return exploration->deadline - clock_seconds();
}

/* The list depends on which variant is best, so it is asked for again until it is all measured. */
static gft_status measure_listed(Exploration *exploration, gft_error *error) {
  Session *session = &exploration->session;
  for (Yield yield = {.measured = 1}; yield.measured > 0;) {
    TRY(read_findings(exploration, session->store, false, error));
    Candidates missing;
    gft_status status = exploration_ask_variants(exploration, "unmeasured", &missing, error);
    double seconds = seconds_left(exploration);
    yield = (Yield){0};
    if (status == GFT_OK && missing.count > 0 && seconds > 0) {
      fprintf(stderr, "gftune: measuring for up to %.1f s; variants to go: %zu\n", seconds,
              missing.count);
      status =
          session_survey(session, exploration->cases.items[0], &missing, seconds, &yield, error);
    }
    if (status == GFT_OK && missing.count > 0 && yield.measured == 0) {
      fprintf(stderr, "gftune: the budget is spent, so some rates are only predicted; explore "
                      "again to measure them\n");
    }
    free(missing.items);
    TRY(status);
  }
  return GFT_OK;
}

/* A tune gets at most half of the budget, so that there is time for the rows around its winner. */
static gft_status tune_if_new(Exploration *exploration, gft_error *error) {
  const double least_seconds = 0.01;
  const Request *request = exploration->cases.items[0];
  bool tuned = false;
  TRY(session_has_searched(&exploration->session, request, 0, &tuned, error));
  if (tuned) {
    return GFT_OK;
  }
  double usual = fmax(request->operation->tune_seconds, 1);
  double seconds = fmin(usual, fmax(seconds_left(exploration) / 2, least_seconds));
  fprintf(stderr, "gftune: tuning %s first, for about %.1f s\n", case_title(request).text, seconds);
  Allowance allowance = {.budget = seconds, .seconds = seconds, .number = 1, .total = 1};
  Yield yield;
  return session_search(&exploration->session, request, &allowance, &yield, error);
}

gft_status exploration_measure(Exploration *exploration, gft_error *error) {
  Session *session = &exploration->session;
  TRY(session_open(session, exploration->invocation->database, &exploration->cases, error));
  exploration->target = session->target;
  exploration->origin = "from this device";
  if (imitation_is_on(&session->imitation)) {
    exploration->origin = session->device.is_host
                              ? "from its imitation on the CPU, and say nothing of the card"
                              : "from its imitation on this device";
  }
  TRY(tune_if_new(exploration, error));
  return measure_listed(exploration, error);
}

static gft_status recall_stored(Exploration *exploration, Store *store, const Model *card,
                                gft_error *error) {
  StoredCases cases;
  TRY(store_cases(store, &cases, error));
  gft_status status = GFT_OK;
  for (size_t i = 0; i < cases.count && status == GFT_OK && exploration->findings.count == 0; i++) {
    if (card_is_model(card, &cases.items[i].subject.model)) {
      exploration->target.model = cases.items[i].subject.model;
      status = read_findings(exploration, store, true, error);
    }
  }
  stored_cases_free(&cases);
  return status;
}

/* Times at another shape would not compare with the predictions for this one. */
static gft_status recall_shipped(Exploration *exploration, const Model *card, gft_error *error) {
  const Request *request = exploration->cases.items[0];
  const char *shape = text_string(&request->shape);
  Results *findings = &exploration->findings;
  Model model;
  const char *text = NULL;
  for (size_t i = 0; findings->count == 0 && (text = shipped_text_at(i, &model)) != NULL; i++) {
    if (!card_is_model(card, &model)) {
      continue;
    }
    free(findings->items);
    *findings = (Results){0};
    TRY(shipped_results(text, request->operation->name, text_string(&request->problem), shape,
                        findings, error));
    if (findings->count > 0 && strcmp(findings->items->shape, shape) != 0) {
      fprintf(stderr, "gftune: the shipped measurements are at %s only\n", findings->items->shape);
      findings->count = 0;
    }
    exploration->target.model = model;
  }
  return GFT_OK;
}

/* Plans that start from another model's winner may differ from the predicted best. */
static void point_to_kin(const Exploration *exploration, const Model *card) {
  const Request *request = exploration->cases.items[0];
  Subject subject = request_subject(request, &exploration->target.model);
  Result winner;
  Model kin;
  if (shipped_choose(&subject, text_string(&request->shape), &winner, &kin) &&
      !card_is_model(card, &kin)) {
    fprintf(stderr, "gftune: untuned plans on the %s start from the winners of --gpu '%s'\n",
            card->name, kin.name);
  }
}

gft_status exploration_recall(Exploration *exploration, gft_error *error) {
  Model card = exploration->target.model;
  Store *store = NULL;
  TRY(store_open(&store, exploration->invocation->database, STORE_READ, error));
  gft_status status = recall_stored(exploration, store, &card, error);
  store_close(store);
  if (status != GFT_OK || exploration->findings.count > 0) {
    const char *recipe = request_recipe(exploration->cases.items[0]);
    bool stale = status == GFT_OK && strcmp(exploration->findings.items->recipe.hex, recipe) != 0;
    exploration->origin =
        stale ? "from the database, made with another build of gftune" : "from the database";
    return status;
  }
  exploration->origin = "those that ship with gftune";
  TRY(recall_shipped(exploration, &card, error));
  if (exploration->findings.count == 0 && !model_is_imitated(&card)) {
    point_to_kin(exploration, &card);
  }
  return GFT_OK;
}
