/* Makes plans with as little as will do: the database alone, else the generator too, and only then
 * the compiler. */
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
  gft_plan *plan; /* set once it is made */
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
  store_save_build(planner->context->store, &key, &planner->build, NULL);
}

static gft_status load_build(Planner *planner, gft_error *error) {
  return plan_load(&planner->plan, planner->context, planner->request, planner->variant,
                   &planner->build.image, error);
}

/* Takes up a variant, and makes the plan if the store has its code from this recipe. */
static void try_stored(Planner *planner, const char *variant) {
  text_free(&planner->build.image.code);
  planner->stored = false;
  if (!string_copy(planner->variant, sizeof planner->variant, variant)) {
    return;
  }
  BuildKey key = build_key(planner);
  store_load_build(planner->context->store, &key, &planner->build, &planner->stored, NULL);
  if (planner->stored && strcmp(planner->build.recipe.hex, request_recipe(planner->request)) == 0) {
    planner->stored = load_build(planner, NULL) == GFT_OK;
  }
}

/* Settles the variant for a target, and makes the plan if the store has code of the same source. */
static gft_status try_generated(Planner *planner, const Target *target, gft_error *error) {
  Generator *generator = planner->context->generator;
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
  TRY(compiler_compile(compiler, &planner->source, &build->image, error));
  TRY(load_build(planner, error));
  TRY(verify_awkward_shapes(planner->plan, 1, error));
  build->source = planner->source.hash;
  string_copy(build->compiler, sizeof build->compiler, compiler_build(compiler));
  save_build(planner);
  return GFT_OK;
}

static gft_status make(Planner *planner, gft_error *error) {
  gft_context *context = planner->context;
  const char *pins = planner->request->options.variant;
  planner->choice =
      choice_make(context->store, planner->request, pins, &device_info(context->device)->model);
  try_stored(planner, pins != NULL ? pins : planner->choice.variant);
  if (planner->plan != NULL) {
    return GFT_OK;
  }
  /* Stored code may use clmad even where today's compiler could not. */
  Target target;
  TRY(context_generator(context, &target, error));
  TRY(try_generated(planner, &target, error));
  if (planner->plan != NULL) {
    return GFT_OK;
  }
  TRY(context_toolchain(context, &target, error));
  if (target.clmad_obstacle != NULL) {
    TRY(try_generated(planner, &target, error));
  }
  return planner->plan != NULL ? GFT_OK : compile(planner, error);
}

gft_status plan_create(gft_plan **plan, gft_context *context, const Request *request,
                       gft_error *error) {
  Planner planner = {.context = context, .request = request};
  pthread_mutex_lock(&context->lock);
  gft_status status = make(&planner, error);
  pthread_mutex_unlock(&context->lock);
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
