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

enum {
  MOST_CARDS = 2
};

/* One exploration for each card. They share the first one's generator. */
typedef struct Expedition {
  Exploration items[MOST_CARDS];
  size_t count;
  uint64_t degree; /* 0 without --degree */
} Expedition;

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

static gft_status read_degree(const Invocation *invocation, uint64_t *degree, gft_error *error) {
  static const char *const unsuited[] = {"html", "effects", "imitate"};
  if (invocation_flag(invocation, "degree") == NULL) {
    return GFT_OK;
  }
  TRY(invocation_number(invocation, "degree", degree, error));
  if (*degree < 2 || *degree > FIELD_MAX_DEGREE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--degree takes a number from 2 to %d",
                FIELD_MAX_DEGREE);
  }
  const char *other = invocation->options.field != NULL ? "field" : NULL;
  for (size_t i = 0; i < COUNT_OF(unsuited); i++) {
    other = invocation_flag(invocation, unsuited[i]) != NULL ? unsuited[i] : other;
  }
  if (other != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--degree predicts a table of fields, and --%s is for one field; keep one", other);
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

static gft_status add_card(Expedition *expedition, const char *name, gft_error *error) {
  if (expedition->count == (expedition->degree > 0 ? 1 : MOST_CARDS)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--gpu takes two cards at most, and one with --degree");
  }
  const Exploration *first = expedition->items;
  name += strspn(name, " ");
  bool imitated = strncasecmp(name, IMITATED, strlen(IMITATED)) == 0;
  Card card;
  TRY(card_find(&card, first->generator, name + (imitated ? strlen(IMITATED) : 0), error));
  if (imitated) {
    const Model real = card.target.model;
    snprintf(card.target.model.name, sizeof real.name, IMITATED "%.32s", real.name);
  }
  if (strcmp(card.target.model.name, first->target.model.name) == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--gpu names the %s twice", card.target.model.name);
  }
  Exploration *added = &expedition->items[expedition->count++];
  added->target = card.target;
  return choose_case(added, &(DeviceInfo){.model = card.target.model}, error);
}

/* `names` has commas between them. */
static gft_status add_cards(Expedition *expedition, const char *names, gft_error *error) {
  char *copy = strdup(names);
  gft_status status = copy != NULL ? GFT_OK : FAIL_MEMORY(error);
  char *cursor = copy;
  for (const char *name; status == GFT_OK && (name = strsep(&cursor, ",")) != NULL;) {
    status = add_card(expedition, name, error);
  }
  free(copy);
  return status;
}

static gft_status add_device(Expedition *expedition, gft_error *error) {
  Exploration *added = &expedition->items[expedition->count++];
  Session *session = &added->session;
  TRY(imitation_open(&session->imitation, added->invocation, &session->context, error));
  TRY(choose_case(added, device_info(session->context->device), error));
  return context_toolchain(session->context, &added->target, error);
}

static gft_status choose_cards(Expedition *expedition, gft_error *error) {
  const Invocation *invocation = expedition->items->invocation;
  const char *names = invocation_flag(invocation, "gpu");
  int gpus = 0;
  if (names == NULL && !wants_device(invocation) && device_count(&gpus, NULL) != GFT_OK) {
    names = USUAL_CARD;
    fprintf(stderr, "gftune: no GPU found, so showing the %s; --gpu chooses another card\n", names);
  }
  return names != NULL ? add_cards(expedition, names, error) : add_device(expedition, error);
}

static gft_status gather(Exploration *exploration, gft_error *error) {
  if (exploration->session.context != NULL) {
    TRY(exploration_measure(exploration, error));
  } else {
    TRY(exploration_recall(exploration, error));
    TRY(exploration_compile(exploration, error));
  }
  return exploration_show(exploration, error);
}

/* Leaves in `out` what is for the standard output. */
static gft_status explore(Expedition *expedition, Text *out, gft_error *error) {
  Exploration *first = expedition->items;
  TRY(choose_cards(expedition, error));
  if (expedition->degree > 0) {
    return exploration_rank_moduli(first, (unsigned)expedition->degree, out, error);
  }
  for (size_t i = 0; i < expedition->count; i++) {
    TRY(gather(&expedition->items[i], error));
  }
  const char *page = invocation_flag(first->invocation, "html");
  if (page != NULL) {
    TRY(exploration_ask(first, "html", out, error));
    if (strcmp(page, "-") == 0) {
      return GFT_OK;
    }
    TRY(output_text(page, out, error));
    text_free(out);
  }
  return explorations_write(first, expedition->count, out, error);
}

static void release(Exploration *exploration) {
  if (exploration->session.context != NULL) {
    session_close(&exploration->session);
  }
  free(exploration->findings.items);
  cases_free(&exploration->cases);
  gft_context_close(exploration->session.context);
}

static gft_status run_explore(const Invocation *invocation, gft_error *error) {
  Expedition expedition = {0};
  double budget = USUAL_BUDGET_SECONDS;
  TRY(check_usage(invocation, error));
  TRY(read_degree(invocation, &expedition.degree, error));
  TRY(check_page(invocation, error));
  TRY(invocation_seconds(invocation, "budget", &budget, error));
  Exploration blank = {
      .invocation = invocation, .deadline = clock_seconds() + budget, .origin = ""};
  TRY(generator_open(&blank.generator, error));
  for (size_t i = 0; i < MOST_CARDS; i++) {
    expedition.items[i] = blank;
  }
  Text out = {0};
  gft_status status = explore(&expedition, &out, error);
  if (status == GFT_OK) {
    status = output_text(NULL, &out, error);
  }
  text_free(&out);
  /* After the report, because closing waits for any compile that the budget has left behind. */
  for (size_t i = 0; i < expedition.count; i++) {
    release(&expedition.items[i]);
  }
  generator_close(blank.generator);
  interrupt_deliver();
  return status;
}

static const Flag FLAGS[] = {
    {"gpu", "MODEL", "a card that need not be here, such as H200, or two to compare: H200,5090"},
    {"degree", "N", "rank the moduli of this degree by their predicted rates"},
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
