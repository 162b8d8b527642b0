/* `gftune tune`: shares a budget among the cases, searches each, and reports the standings. */
#include "base/clock.h"
#include "base/numbers.h"
#include "tuner/cases.h"
#include "tuner/interrupt.h"
#include "tuner/output/file.h"
#include "tuner/output/wrap.h"
#include "tuner/standings.h"
#include "tuner/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without --budget, each case has its operation's own, within these totals. */
static const double GPU_SECONDS = 420;
static const double HOST_SECONDS = 45;
static const double HOST_SHARE = 0.25;

/* How many cases ahead of the present one are compiled for. */
static const size_t REHEARSED_CASES = 3;

typedef struct Tune {
  Session session;
  Cases cases;
  double budget;      /* the whole command's */
  double weight;      /* the sum of the cases' default budgets */
  double owed_weight; /* the same, over the cases still to be searched */
  size_t rehearsed;   /* the index of the last case that has been compiled for */
  double started_at;
  double end;
  Summary summary;
  bool as_json;
  Text report;
  Json json;
} Tune;

static double weight_of(const Request *request) {
  return fmax(request->operation->tune_seconds, 1);
}

/* Rounded, so that the same share compares as equal however it was reached. */
static double budget_of(const Tune *tune, const Request *request) {
  return round(1e6 * tune->budget * weight_of(request) / tune->weight) / 1e6;
}

static Allowance allowance_of(const Tune *tune, size_t index) {
  double budget = budget_of(tune, tune->cases.items[index]);
  return (Allowance){.budget = budget, .number = index + 1, .total = tune->cases.count};
}

static gft_status is_done(Tune *tune, const Request *request, bool *done, gft_error *error) {
  TRY(session_has_searched(&tune->session, request, budget_of(tune, request), done, error));
  *done = *done && !tune->session.force;
  return GFT_OK;
}

static gft_status share_budget(Tune *tune, gft_error *error) {
  for (size_t i = 0; i < tune->cases.count; i++) {
    tune->weight += weight_of(tune->cases.items[i]);
  }
  if (tune->budget == 0) {
    tune->budget = tune->session.device.is_host ? fmin(HOST_SHARE * tune->weight, HOST_SECONDS)
                                                : fmin(tune->weight, GPU_SECONDS);
  }
  tune->end = tune->started_at;
  for (size_t i = 0; i < tune->cases.count; i++) {
    const Request *request = tune->cases.items[i];
    bool done = false;
    TRY(is_done(tune, request, &done, error));
    tune->owed_weight += done ? 0 : weight_of(request);
    tune->end += done ? 0 : budget_of(tune, request);
  }
  return GFT_OK;
}

static gft_status flush_report(Tune *tune, gft_error *error) {
  gft_status status = output_text(NULL, &tune->report, error);
  text_free(&tune->report);
  return status;
}

static gft_status report(Tune *tune, const Request *request, const Yield *yield, gft_error *error) {
  Session *session = &tune->session;
  Standings standings = {.request = request,
                         .pins = session->pins,
                         .measured = yield->measured,
                         .gain = yield_gain(yield)};
  TRY(session_has_searched(session, request, INFINITY, &standings.exhaustive, error));
  TRY(standings_load(&standings, session->store, &session->target.model, error));
  gft_status status = GFT_OK;
  if (tune->as_json) {
    standings_write_json(&standings, &tune->json);
  } else {
    text_printf(&tune->report, "\n");
    standings_write(&standings, &tune->report);
    status = flush_report(tune, error);
  }
  free(standings.results.items);
  return status;
}

static gft_status rehearse_after(Tune *tune, size_t present, gft_error *error) {
  size_t end = min_u64(present + 1 + REHEARSED_CASES, tune->cases.count);
  for (size_t i = max_u64(present, tune->rehearsed) + 1; i < end; i++) {
    bool done = false;
    TRY(is_done(tune, tune->cases.items[i], &done, error));
    if (!done) {
      Allowance allowance = allowance_of(tune, i);
      session_rehearse(&tune->session, tune->cases.items[i], &allowance);
    }
    tune->rehearsed = i;
  }
  return GFT_OK;
}

/* Time that a case leaves over, or overruns by, is shared among the cases after it. */
static gft_status tune_case(Tune *tune, size_t index, gft_error *error) {
  const Request *request = tune->cases.items[index];
  Allowance allowance = allowance_of(tune, index);
  bool done = false;
  Yield yield = {0};
  TRY(is_done(tune, request, &done, error));
  if (!done) {
    TRY(rehearse_after(tune, index, error));
    double share = weight_of(request) / fmax(tune->owed_weight, weight_of(request));
    allowance.seconds = fmax(share * (tune->end - clock_seconds()), 0.01);
    tune->owed_weight -= weight_of(request);
    if (tune->session.verbose) {
      fprintf(stderr, "%s, for %.3g s\n", case_title(request).text, allowance.seconds);
    }
    TRY(session_search(&tune->session, request, &allowance, &yield, error));
    summary_add(&tune->summary, request, &yield);
  } else {
    tune->summary.known++;
  }
  return report(tune, request, &yield, error);
}

static gft_status begin_report(Tune *tune, gft_error *error) {
  const Session *session = &tune->session;
  const char *compiler = compiler_build(session->context->compiler);
  if (!tune->as_json) {
    wrap_line(&tune->report, 2, "Tuning %zu case%s on %s, with %s", tune->cases.count,
              tune->cases.count == 1 ? "" : "s", session->target.model.name, compiler);
    imitation_write(&session->imitation, &tune->report);
    if (session->target.model.clmad_rate > 0) {
      text_printf(&tune->report, "  an SM does %.1f clmad in a clock\n",
                  session->target.model.clmad_rate);
    }
    return flush_report(tune, error);
  }
  tune->json.text = &tune->report;
  json_open_object(&tune->json, NULL);
  json_string(&tune->json, "device", session->target.model.name);
  imitation_write_json(&session->imitation, &tune->json);
  json_string(&tune->json, "compiler", compiler);
  json_string(&tune->json, "database", store_path(session->store));
  json_open_array(&tune->json, "cases");
  return GFT_OK;
}

static gft_status end_report(Tune *tune, gft_error *error) {
  if (tune->as_json) {
    json_close_array(&tune->json);
    json_close_object(&tune->json);
  } else if (tune->summary.searched + tune->summary.known > 0) {
    summary_write(&tune->summary, tune->cases.count, clock_seconds() - tune->started_at,
                  tune->session.store, &tune->report);
  }
  return flush_report(tune, error);
}

static gft_status tune_cases(Tune *tune, gft_error *error) {
  gft_error failure = {0};
  TRY(begin_report(tune, error));
  for (size_t i = 0; i < tune->cases.count; i++) {
    gft_status status = tune_case(tune, i, error);
    if (interrupted() || status == GFT_ERROR_DATABASE || status == GFT_ERROR_IO) {
      return status;
    }
    if (status != GFT_OK) {
      cases_note_failure(&tune->cases, tune->cases.items[i], error, &failure);
    }
  }
  TRY(end_report(tune, error));
  *error = failure;
  return failure.status;
}

static gft_status open_and_tune(Tune *tune, const Invocation *invocation, gft_error *error) {
  Session *session = &tune->session;
  session->force = invocation_flag(invocation, "force") != NULL;
  session->verbose = invocation_flag(invocation, "verbose") != NULL;
  TRY(invocation_seconds(invocation, "budget", &tune->budget, error));
  TRY(invocation_seconds(invocation, "timeout", &session->timeout, error));
  TRY(imitation_open(&session->imitation, invocation, &session->context, error));
  TRY(cases_select(&tune->cases, invocation, device_info(session->context->device), error));
  TRY(session_open(session, invocation->database, &tune->cases, error));
  TRY(share_budget(tune, error));
  return tune_cases(tune, error);
}

static gft_status run_tune(const Invocation *invocation, gft_error *error) {
  Tune tune = {.as_json = invocation->json, .started_at = clock_seconds()};
  gft_status status = open_and_tune(&tune, invocation, error);
  session_close(&tune.session);
  cases_free(&tune.cases);
  table_free(&tune.summary.table);
  text_free(&tune.report);
  gft_context_close(tune.session.context);
  if (interrupted()) {
    fputs("gftune: interrupted; the results so far are saved, and the next tune resumes\n", stderr);
    interrupt_deliver();
  }
  return status;
}

static const Flag FLAGS[] = {
    {"budget", "SECONDS", "the time for the whole command; inf measures every variant"},
    {"force", NULL, "measure again what the database already has"},
    IMITATE_FLAG,
    {"timeout", "SECONDS", "call a variant hung after this long"},
    {"verbose", NULL, "print each result as it is saved, on standard error"},
};

const Command TUNE_COMMAND = {
    .name = "tune",
    .operands = "[OP | FILE.lua]...",
    .summary = "find the fastest variants for this device, and store them",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .takes_plan_options = true,
    .run = run_tune,
};
