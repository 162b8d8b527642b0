/* `gftune db`: finds the action named, and opens the database as it needs. */
#include "tuner/db/actions.h"
#include "tuner/output/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef enum Operands {
  OPERANDS_NONE,
  OPERANDS_OPERATIONS,
  OPERANDS_DATABASES
} Operands;

typedef struct Action {
  const char *name;
  DbAction *run;
  StoreAccess access;
  Operands operands;
  const char *flags; /* those of FLAGS that it takes, with commas between */
} Action;

static const Action ACTIONS[] = {
    {"list", db_list, STORE_READ, OPERANDS_OPERATIONS, "field,gpu,output"},
    {"show", db_show, STORE_READ, OPERANDS_OPERATIONS, "field,gpu,top,output"},
    {"export", db_export, STORE_READ, OPERANDS_OPERATIONS, "field,gpu,format,whole,output"},
    {"merge", db_merge, STORE_WRITE, OPERANDS_DATABASES, ""},
    {"prune", db_prune, STORE_WRITE, OPERANDS_NONE, "dry-run"},
    {"check", db_check, STORE_READ, OPERANDS_NONE, ""}};

static const Flag FLAGS[] = {
    {"field", "FIELD", "list, show, export: only this field"},
    {"gpu", "MODEL", "list, show, export: only models whose name has this in it"},
    {"output", "FILE", "list, show, export: write to this file"},
    {"top", "N", "show: only the N best results of each case"},
    {"format", "json|csv|shipped", "export: the format; the default is json"},
    {"whole", "OP,...", "export as shipped: every result of these, not just winners and baselines"},
    {"dry-run", NULL, "prune: count, and remove nothing"}};

static gft_status find_action(const Invocation *invocation, const Action **action,
                              gft_error *error) {
  static const char CHOICES[] = "list, show, export, merge, prune or check";
  if (invocation->operand_count == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "db needs an action: %s", CHOICES);
  }
  for (*action = ACTIONS; *action < ACTIONS + COUNT_OF(ACTIONS); ++*action) {
    if (strcmp((*action)->name, invocation->operands[0]) == 0) {
      return GFT_OK;
    }
  }
  return FAIL(error, GFT_ERROR_ARGUMENT, "unknown action '%s'; use %s", invocation->operands[0],
              CHOICES);
}

static gft_status check_exists(const char *path, gft_error *error) {
  Store *store = NULL;
  TRY(store_open(&store, path, STORE_READ, error));
  gft_status status = GFT_OK;
  if (access(store_path(store), F_OK) != 0) {
    status = FAIL(error, GFT_ERROR_IO, "cannot read the database %s: %s", store_path(store),
                  strerror(errno));
  }
  store_close(store);
  return status;
}

/* Vets every file to merge before anything is made or changed. */
static gft_status check_sources(const Invocation *invocation, gft_error *error) {
  if (invocation->operand_count == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "db merge needs the databases to take from");
  }
  for (size_t i = 0; i < invocation->operand_count; i++) {
    TRY(check_exists(invocation->operands[i], error));
  }
  return GFT_OK;
}

static gft_status check_usage(const Invocation *invocation, const Action *action,
                              gft_error *error) {
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    Setting taken;
    if (invocation_flag(invocation, FLAGS[i].name) != NULL &&
        !settings_find(action->flags, FLAGS[i].name, &taken)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "db %s does not take --%s", action->name,
                  FLAGS[i].name);
    }
  }
  if (action->operands == OPERANDS_DATABASES) {
    return check_sources(invocation, error);
  }
  if (action->operands == OPERANDS_NONE && invocation->operand_count > 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "db %s takes no operands; name a database with --db",
                action->name);
  }
  /* A mistyped name must not pass for an empty or a sound database, or make a new one. */
  return invocation->database != NULL ? check_exists(invocation->database, error) : GFT_OK;
}

static gft_status report(const Invocation *invocation, const Action *action, Store *store,
                         Text *out, gft_error *error) {
  TRY(action->run(invocation, store, out, error));
  return output_text(invocation_flag(invocation, "output"), out, error);
}

static gft_status run_db(const Invocation *invocation, gft_error *error) {
  const Action *action = NULL;
  TRY(find_action(invocation, &action, error));
  Invocation rest = *invocation;
  rest.operands++;
  rest.operand_count--;
  TRY(check_usage(&rest, action, error));
  Store *store = NULL;
  TRY(store_open(&store, invocation->database, action->access, error));
  Text out = {0};
  gft_status status = report(&rest, action, store, &out, error);
  text_free(&out);
  store_close(store);
  return status;
}

const Command DB_COMMAND = {.name = "db",
                            .operands = "list|show|export [OP...] | merge FILE... | prune | check",
                            .summary = "read, combine and look after tuning databases",
                            .flags = FLAGS,
                            .flag_count = COUNT_OF(FLAGS),
                            .run = run_db};
