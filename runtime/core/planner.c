/* Makes plans with as little as will do: the database alone, else the generator too, and only then
 * the compiler. Threads take turns at the store, and do all the rest side by side. */
#include "base/c_locale.h"
#include "runtime/core/choice.h"
#include "runtime/core/options.h"
#include "runtime/core/verify.h"
#include "runtime/ops/own/own.h"

#include <string.h>

typedef struct Planner {
  gft_context *context;
  const Request *request;
  Choice choice;
  char variant[VARIANT_CAPACITY];
  Build build;
  bool stored; /* `build` came from the store, and has not failed to load */
  Source source;
  Generator *generator;
  gft_plan *plan;       /* set once it is made */
  struct Planner *next; /* in the context's list of those that are compiling */
} Planner;

static BuildKey build_key(const Planner *planner) {
  return (BuildKey){planner->request->operation->name, text_string(&planner->request->problem),
                    planner->variant, planner->context->architecture};
}

/* Saving is only a cache, so a store that cannot take it is no failure. */
static void save_build(Planner *planner) {
  Digest *recipe = &planner->build.recipe;
  string_copy(recipe->hex, sizeof recipe->hex, request_recipe(planner->request));
  BuildKey key = build_key(planner);
  pthread_mutex_lock(&planner->context->lock);
  store_save_build(planner->context->store, &key, &planner->build, NULL);
  pthread_mutex_unlock(&planner->context->lock);
}

static gft_status load_build(Planner *planner, gft_error *error) {
  return plan_load(&planner->plan, planner->context, planner->request, planner->variant,
                   &planner->build.image, error);
}

/* Takes up a variant, and makes the plan if the store has its code from this recipe. */
static void try_stored(Planner *planner, const char *variant) {
  text_free(&planner->build.image.code);
  planner->stored = false;
  if (variant != planner->variant &&
      !string_copy(planner->variant, sizeof planner->variant, variant)) {
    return;
  }
  BuildKey key = build_key(planner);
  pthread_mutex_lock(&planner->context->lock);
  store_load_build(planner->context->store, &key, &planner->build, &planner->stored, NULL);
  pthread_mutex_unlock(&planner->context->lock);
  if (planner->stored && strcmp(planner->build.recipe.hex, request_recipe(planner->request)) == 0) {
    planner->stored = load_build(planner, NULL) == GFT_OK;
  }
}

/* Settles the variant for a target, and makes the plan if the store has code of the same source. */
static gft_status try_generated(Planner *planner, const Target *target, gft_error *error) {
  Generator *generator = planner->generator;
  Job job = request_job(planner->request, target);
  Candidate candidate;
  TRY(generator_complete(generator, &job, planner->request->options.variant,
                         planner->choice.variant, &candidate, error));
  try_stored(planner, candidate.variant);
  if (planner->plan != NULL) {
    return GFT_OK;
  }
  text_free(&planner->source.text);
  TRY(generator_write(generator, &job, planner->variant, &planner->source, error));
  if (planner->stored && strcmp(planner->build.source.hex, planner->source.hash.hex) == 0 &&
      load_build(planner, NULL) == GFT_OK) {
    save_build(planner);
  }
  return GFT_OK;
}

static gft_status compile(Planner *planner, gft_error *error) {
  const Compiler *compiler = planner->context->compiler;
  Build *build = &planner->build;
  text_free(&build->image.code);
  TRY(planner->context->compile(planner->context, &planner->source, &build->image, error));
  TRY(load_build(planner, error));
  TRY(verify_awkward_shapes(planner->plan, 1, error));
  build->source = planner->source.hash;
  string_copy(build->compiler, sizeof build->compiler, compiler_build(compiler));
  save_build(planner);
  return GFT_OK;
}

static bool is_being_compiled(const Planner *planner) {
  for (const Planner *other = planner->context->compiling; other != NULL; other = other->next) {
    if (strcmp(other->source.hash.hex, planner->source.hash.hex) == 0) {
      return true;
    }
  }
  return false;
}

/* Threads that want the same source take turns, so that the later ones find its code stored. */
static gft_status compile_once(Planner *planner, gft_error *error) {
  gft_context *context = planner->context;
  pthread_mutex_lock(&context->lock);
  while (is_being_compiled(planner)) {
    pthread_cond_wait(&context->compiled, &context->lock);
  }
  planner->next = context->compiling;
  context->compiling = planner;
  pthread_mutex_unlock(&context->lock);

  try_stored(planner, planner->variant);
  gft_status status = planner->plan != NULL ? GFT_OK : compile(planner, error);

  pthread_mutex_lock(&context->lock);
  Planner **link = &context->compiling;
  while (*link != planner) {
    link = &(*link)->next;
  }
  *link = planner->next;
  pthread_cond_broadcast(&context->compiled);
  pthread_mutex_unlock(&context->lock);
  return status;
}

/* The context keeps one generator, with its caches. A planner that finds it gone opens another. */
static Generator *exchange_generator(gft_context *context, Generator *generator) {
  pthread_mutex_lock(&context->lock);
  Generator *kept = context->generator;
  context->generator = generator;
  pthread_mutex_unlock(&context->lock);
  return kept;
}

static gft_status make(Planner *planner, gft_error *error) {
  gft_context *context = planner->context;
  const char *pins = planner->request->options.variant;
  pthread_mutex_lock(&context->lock);
  planner->choice = choice_make(context->store, planner->request, pins, &context->target.model);
  pthread_mutex_unlock(&context->lock);
  try_stored(planner, pins != NULL ? pins : planner->choice.variant);
  if (planner->plan != NULL) {
    return GFT_OK;
  }
  planner->generator = exchange_generator(context, NULL);
  if (planner->generator == NULL) {
    TRY(generator_open(&planner->generator, error));
  }
  /* Stored code may use clmad even where today's compiler could not. */
  Target target = context->target;
  TRY(try_generated(planner, &target, error));
  if (planner->plan != NULL) {
    return GFT_OK;
  }
  TRY(context_compiler(context, &target, error));
  if (target.clmad_obstacle != NULL) {
    TRY(try_generated(planner, &target, error));
  }
  return planner->plan != NULL ? GFT_OK : compile_once(planner, error);
}

gft_status plan_create(gft_plan **plan, gft_context *context, const Request *request,
                       gft_error *error) {
  Planner planner = {.context = context, .request = request};
  gft_status status = make(&planner, error);
  if (planner.generator != NULL) {
    generator_close(exchange_generator(context, planner.generator));
  }
  text_free(&planner.build.image.code);
  text_free(&planner.source.text);
  if (status != GFT_OK) {
    gft_plan_free(planner.plan);
    *plan = NULL;
    return status;
  }
  bool as_chosen =
      request->options.variant != NULL || settings_keep(planner.variant, planner.choice.variant);
  planner.plan->origin = as_chosen ? planner.choice.origin : GFT_ORIGIN_MODEL;
  *plan = planner.plan;
  return GFT_OK;
}

/* Gives options the defaults that depend on the operation and the device. */
static gft_status settle(const Operation *operation, const Device *device,
                         gft_plan_options *options, gft_error *error) {
  if (options->variant != NULL && options->variant[0] == '\0') {
    options->variant = NULL;
  }
  if (options->size != 0) {
    return GFT_OK;
  }
  if (operation->fixed_shape) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s needs the option size, of 1 or more",
                operation->name);
  }
  const Case *usual = &operation->cases[0];
  options->size = device_info(device)->is_host ? usual->host_size : usual->options.size;
  return GFT_OK;
}

static gft_status find_operation(const Operation **operation, gft_context *context,
                                 const char *name, gft_error *error) {
  if (!own_kernel_is_named(name)) {
    return operation_find(operation, name, error);
  }
  pthread_mutex_lock(&context->lock);
  gft_status status = own_kernel_load(&context->kernels, context->store, name, operation, error);
  pthread_mutex_unlock(&context->lock);
  return status;
}

gft_status gft_plan_create(gft_plan **plan, gft_context *context, const char *operation,
                           const gft_plan_options *options, gft_error *error) {
  REQUIRE(plan, error);
  *plan = NULL;
  REQUIRE(context, error);
  USE_C_LOCALE;
  const Operation *found = NULL;
  TRY(find_operation(&found, context, operation, error));
  gft_plan_options ours;
  TRY(options_adopt(&ours, sizeof ours, options, error));
  TRY(settle(found, context->device, &ours, error));
  Request *request = NULL;
  TRY(request_create(&request, found, &ours, error));
  gft_status status = plan_create(plan, context, request, error);
  request_free(request);
  return status;
}
