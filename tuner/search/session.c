#include "tuner/search/session.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "tuner/bench/ceilings.h"
#include "tuner/interrupt.h"
#include "tuner/measure/contention.h"
#include "tuner/measure/meter.h"
#include "tuner/processors.h"
#include "tuner/search/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The cost model orders the search, and most of all by this rate. A name or a ratio of FP64 only
 * suggests it. */
static gft_status measure_clmad_rate(Session *session, gft_error *error) {
  Meter meter = {0};
  double per_second = 0;
  TRY(meter_compile(session->context, &session->target, &session->meter_image, error));
  gft_status status = meter_open(&meter, session->context->device, &session->meter_image, error);
  if (status == GFT_OK) {
    status = ceilings_measure_clmad(&per_second, session->context, &meter, error);
  }
  meter_close(&meter);
  Model *model = &session->target.model;
  model->clmad_rate = per_second / (1e6 * model->sm_mhz * model->sm_count);
  return status;
}

static bool can_measure_clmad_rate(const Session *session) {
  return !session->device.is_host && !session->device_is_shared &&
         !imitation_is_on(&session->imitation) && session->target.clmad_obstacle == NULL &&
         session->target.model.sm_mhz > 0;
}

gft_status session_open(Session *session, const char *database, const Cases *cases,
                        gft_error *error) {
  gft_context *context = session->context;
  session->pins = cases_pins(cases);
  session->device = *device_info(context->device);
  session->worker = (Worker){.device = &session->device, .timeout = session->timeout};
  TRY(store_open(&session->store, database, STORE_WRITE, error));
  TRY(context_toolchain(context, &session->target, error));
  note_missing_clmad(context);
  TRY(cases_check_pins(cases, context, error));
  session->device_is_shared = contention_detect(context->device);
  if (can_measure_clmad_rate(session)) {
    TRY(measure_clmad_rate(session, error));
  }
  device_close(context->device);
  context->device = NULL;
  interrupt_defer();
  return GFT_OK;
}

void session_close(Session *session) {
  progress_clear(&session->progress);
  worker_close(&session->worker);
  if (session->has_builders) {
    builders_stop(&session->builders);
  }
  text_free(&session->meter_image.code);
  store_close(session->store);
}

static Search describe_search(const Session *session, const Request *request, double budget) {
  return (Search){
      .shape = text_string(&request->shape),
      .pins = session->pins != NULL ? session->pins : "",
      .recipe = request_recipe(request),
      .compiler = compiler_build(session->context->compiler),
      .budget_seconds = budget,
  };
}

/* A user's file may have gone back to an earlier text, whose search is on record too. */
static gft_status is_stored(Store *store, const Operation *kernel, bool *same, gft_error *error) {
  Text definition = {0};
  gft_status status = store_load_kernel(store, kernel->name, &definition, same, error);
  *same = *same && strcmp(text_string(&definition), kernel->definition) == 0;
  text_free(&definition);
  return status;
}

gft_status session_has_searched(Session *session, const Request *request, double budget,
                                bool *found, gft_error *error) {
  Subject subject = request_subject(request, &session->target.model);
  Search search = describe_search(session, request, budget);
  TRY(store_has_search(session->store, &subject, &search, found, error));
  if (*found && request->operation->definition != NULL) {
    return is_stored(session->store, request->operation, found, error);
  }
  return GFT_OK;
}

/* A GPU's worker needs a processor to itself. On `host` it takes turns with the builders. */
static gft_status start_helpers(Session *session, gft_error *error) {
  TRY(worker_start(&session->worker, error));
  if (session->has_builders) {
    return GFT_OK;
  }
  if (session->device_is_shared) {
    contention_warn(&session->device);
  }
  size_t processors = processor_count();
  size_t count = processors > 2 ? processors - 1 : processors;
  session->has_builders = true;
  return builders_start(&session->builders, session->context, count, error);
}

static gft_status search(Tuning *tuning, gft_error *error) {
  Session *session = tuning->session;
  TRY(tuning_begin(tuning, error));
  pthread_mutex_lock(&session->builders.lock);
  builders_assign(&session->builders, tuning->assignment);
  pthread_mutex_unlock(&session->builders.lock);
  if (session->meter_image.code.length == 0) {
    TRY(meter_compile(session->context, &session->target, &session->meter_image, error));
  }
  TRY(tuning_explore(tuning, error));
  if (tuning->survey != NULL) {
    return GFT_OK;
  }
  TRY(tuning_hold_final(tuning, error));
  double budget = tuning->exhausted ? INFINITY : tuning->allowance->budget;
  /* With no budget on record, the next tune goes on to the variants that were excused. */
  Search done = describe_search(session, tuning->request, tuning->yield.excused > 0 ? 0 : budget);
  return store_save_search(session->store, &tuning->subject, &done, error);
}

static double final_seconds(const Tuning *tuning) {
  bool sustained = tuning->request->operation->sustained && !tuning->session->device.is_host;
  double seconds = tuning->allowance->seconds;
  return sustained ? fmin(0.25 * seconds, 4) : fmin(0.1 * seconds, 0.6);
}

static gft_status conduct(Tuning *tuning, Yield *yield, gft_error *error) {
  Session *session = tuning->session;
  tuning->started_at = clock_seconds();
  tuning->final_seconds = final_seconds(tuning);
  TRY(start_helpers(session, error));
  tuning->assignment = calloc(1, sizeof *tuning->assignment);
  if (tuning->assignment == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = search(tuning, error);
  if (status != GFT_OK) {
    tuning_save(tuning, NULL);
  }
  pthread_mutex_lock(&session->builders.lock);
  builders_retire(&session->builders, tuning->assignment);
  pthread_mutex_unlock(&session->builders.lock);
  progress_clear(&session->progress);
  *yield = tuning->yield;
  return status;
}

gft_status session_search(Session *session, const Request *request, const Allowance *allowance,
                          Yield *yield, gft_error *error) {
  Tuning tuning = {.session = session, .request = request, .allowance = allowance};
  return conduct(&tuning, yield, error);
}

void session_rehearse(Session *session, const Request *request, const Allowance *allowance) {
  Tuning tuning = {.session = session, .request = request, .allowance = allowance};
  if (start_helpers(session, NULL) != GFT_OK) {
    return;
  }
  tuning.assignment = calloc(1, sizeof *tuning.assignment);
  if (tuning.assignment != NULL) {
    bool begun = tuning_begin(&tuning, NULL) == GFT_OK;
    pthread_mutex_lock(&session->builders.lock);
    (begun ? builders_rehearse : builders_retire)(&session->builders, tuning.assignment);
    pthread_mutex_unlock(&session->builders.lock);
  }
}

gft_status session_survey(Session *session, const Request *request, const Candidates *variants,
                          double seconds, Yield *yield, gft_error *error) {
  Allowance allowance = {.budget = INFINITY, .seconds = seconds, .number = 1, .total = 1};
  Tuning tuning = {
      .session = session, .request = request, .allowance = &allowance, .survey = variants};
  return conduct(&tuning, yield, error);
}
