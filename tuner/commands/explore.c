/* `gftune explore`: which arithmetic and launch suit a problem on a card, and why. */
#include "base/clock.h"
#include "tuner/explore/exploration.h"
#include "tuner/interrupt.h"
#include "tuner/output/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const USUAL_OPERATION[] = {"mulchain"};

/* What to show on a machine with no GPU: a card whose measurements ship with gftune. */
static const char USUAL_CARD[] = "H200";

static const double USUAL_BUDGET_SECONDS = 30;

static bool wants_device(const Invocation *invocation) {
  return invocation->device != NULL || invocation_flag(invocation, "imitate") != NULL;
}

static gft_status check_usage(const Invocation *invocation, gft_error *error) {
  bool csv = invocation_flag(invocation, "csv") != NULL;
  const char *field = invocation->options.field;
  if (invocation->operand_count > 1 || (field != NULL && strcmp(field, "all") == 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "explore takes one operation and one field at a time");
  }
  if (wants_device(invocation) && invocation_flag(invocation, "gpu") != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s runs kernels and --gpu predicts; keep one",
                invocation->device != NULL ? "device" : "imitate");
  }
  if (csv && invocation->json) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--csv contradicts --json; keep one");
  }
  if (!csv && invocation_flag(invocation, "effects") != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--effects chooses the table that --csv gives: add --csv");
  }
  return GFT_OK;
}

/* So that a path that cannot be written is refused before the budget is spent. A pipe is not
 * tried, since closing it would end its reader. */
static gft_status check_page(const Invocation *invocation, gft_error *error) {
  const char *path = invocation_flag(invocation, "html");
  struct stat status;
  if (path == NULL || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))) {
    return GFT_OK;
  }
  OutputFile *trial = NULL;
  TRY(output_open(&trial, path, error));
  output_close(trial);
  return GFT_OK;
}

static gft_status choose_case(Exploration *exploration, const DeviceInfo *device,
                              gft_error *error) {
  Invocation named = *exploration->invocation;
  if (named.operand_count == 0) {
    named.operands = USUAL_OPERATION;
    named.operand_count = 1;
  }
  return cases_select(&exploration->cases, &named, device, error);
}

static gft_status gather(Exploration *exploration, gft_error *error) {
  const Invocation *invocation = exploration->invocation;
  const char *card = invocation_flag(invocation, "gpu");
  int gpus = 0;
  if (card == NULL && !wants_device(invocation) && device_count(&gpus, NULL) != GFT_OK) {
    card = USUAL_CARD;
    fprintf(stderr, "gftune: no GPU found, so showing the %s; --gpu chooses another card\n", card);
  }
  if (card == NULL) {
    Session *session = &exploration->session;
    TRY(imitation_open(&session->imitation, invocation, &session->context, error));
    TRY(choose_case(exploration, device_info(session->context->device), error));
    return exploration_measure(exploration, error);
  }
  Card absent;
  TRY(card_find(&absent, exploration->generator, card, error));
  exploration->target = absent.target;
  TRY(choose_case(exploration, &(DeviceInfo){.model = exploration->target.model}, error));
  TRY(exploration_recall(exploration, error));
  return exploration_compile(exploration, error);
}

static gft_status report(const Exploration *exploration, Text *out, gft_error *error) {
  const Invocation *invocation = exploration->invocation;
  const char *page = invocation_flag(invocation, "html");
  if (page != NULL) {
    TRY(exploration_ask(exploration, "html", out, error));
    TRY(output_text(page, out, error));
    text_free(out);
    if (strcmp(page, "-") == 0) {
      return GFT_OK;
    }
  }
  if (invocation->json) {
    TRY(exploration_write_json(exploration, out, error));
  } else if (invocation_flag(invocation, "csv") != NULL) {
    TRY(exploration_write_csv(exploration, out, error));
  } else {
    TRY(exploration_write_text(exploration, out, error));
  }
  return output_text(NULL, out, error);
}

static gft_status run_explore(const Invocation *invocation, gft_error *error) {
  double budget = USUAL_BUDGET_SECONDS;
  TRY(check_usage(invocation, error));
  TRY(check_page(invocation, error));
  TRY(invocation_seconds(invocation, "budget", &budget, error));
  Exploration exploration = {
      .invocation = invocation, .deadline = clock_seconds() + budget, .origin = ""};
  TRY(generator_open(&exploration.generator, error));
  Text out = {0};
  gft_status status = gather(&exploration, error);
  if (status == GFT_OK) {
    status = report(&exploration, &out, error);
  }
  /* After the report, because closing waits for any compile that the budget has left behind. */
  if (exploration.session.context != NULL) {
    session_close(&exploration.session);
  }
  text_free(&out);
  free(exploration.findings.items);
  cases_free(&exploration.cases);
  generator_close(exploration.generator);
  gft_context_close(exploration.session.context);
  interrupt_deliver();
  return status;
}

static const Flag FLAGS[] = {
    {"gpu", "MODEL", "a card that need not be here, such as the A100, H200, B200 or RTX 5090"},
    IMITATE_FLAG,
    {"html", "FILE", "also write a page with charts, which needs no network"},
    {"csv", NULL, "write the variants as CSV"},
    {"effects", NULL, "with --csv, write each axis's effect instead"},
    {"all", NULL, "list every variant, not just those one choice away from the best"},
    {"budget", "SECONDS", "the time for measuring or compiling what is missing; the default is 30"},
};

const Command EXPLORE_COMMAND = {
    .name = "explore",
    .operands = "[OP]",
    .summary = "show which variant suits a field on a card, and why",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .takes_plan_options = true,
    .run = run_explore,
};
