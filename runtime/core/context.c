#include "runtime/core/context.h"

#include "runtime/core/options.h"
#include "runtime/ops/own/own.h"

#include <stdlib.h>
#include <string.h>

const char *gft_version(void) {
  return GFT_VERSION;
}

static gft_status compile(const gft_context *context, const Source *source, Image *image,
                          gft_error *error) {
  return compiler_compile(context->compiler, source, image, error);
}

static gft_status open_parts(gft_context *context, const gft_context_options *options,
                             gft_error *error) {
  const char *device = options->device != NULL ? options->device : "cuda:0";
  TRY(device_open(&context->device, device, options->cuda_context, error));
  const DeviceInfo *info = device_info(context->device);
  context->target = (Target){.model = info->model, .max_shared_bytes = info->max_shared_bytes};
  compiler_architecture(info->model.capability, context->architecture);
  context->compile = compile;
  if (options->nvrtc != NULL) {
    context->nvrtc = strdup(options->nvrtc);
    if (context->nvrtc == NULL) {
      return FAIL_MEMORY(error);
    }
  }
  return store_open(&context->store, options->database, STORE_SERVE, error);
}

gft_status gft_context_open(gft_context **context, const gft_context_options *options,
                            gft_error *error) {
  REQUIRE(context, error);
  *context = NULL;
  gft_context_options ours;
  TRY(options_adopt(&ours, sizeof ours, options, error));
  gft_context *opened = calloc(1, sizeof *opened);
  if (opened == NULL) {
    return FAIL_MEMORY(error);
  }
  pthread_mutex_init(&opened->lock, NULL);
  pthread_mutex_init(&opened->compiler_lock, NULL);
  pthread_cond_init(&opened->compiled, NULL);
  gft_status status = open_parts(opened, &ours, error);
  if (status != GFT_OK) {
    gft_context_close(opened);
    return status;
  }
  *context = opened;
  return GFT_OK;
}

void gft_context_close(gft_context *context) {
  if (context == NULL) {
    return;
  }
  own_kernels_free(context->kernels);
  generator_close(context->generator);
  if (context->compiler != NULL) {
    compiler_close(context->compiler);
  }
  if (context->store != NULL) {
    store_close(context->store);
  }
  if (context->device != NULL) {
    device_close(context->device);
  }
  pthread_mutex_destroy(&context->lock);
  pthread_mutex_destroy(&context->compiler_lock);
  pthread_cond_destroy(&context->compiled);
  free(context->nvrtc);
  free(context);
}

const char *gft_context_device_name(const gft_context *context) {
  return context != NULL ? device_info(context->device)->model.name : "";
}

gft_status context_compiler(gft_context *context, Target *target, gft_error *error) {
  const DeviceInfo *info = device_info(context->device);
  CompilerOptions options = {info->model.capability, info->driver_version, context->nvrtc};
  pthread_mutex_lock(&context->compiler_lock);
  gft_status status =
      context->compiler != NULL ? GFT_OK : compiler_open(&context->compiler, &options, error);
  pthread_mutex_unlock(&context->compiler_lock);
  TRY(status);
  target->clmad_obstacle = compiler_clmad_obstacle(context->compiler);
  return GFT_OK;
}

gft_status context_generator(gft_context *context, Target *target, gft_error *error) {
  *target = context->target;
  return context->generator != NULL ? GFT_OK : generator_open(&context->generator, error);
}

gft_status context_toolchain(gft_context *context, Target *target, gft_error *error) {
  TRY(context_generator(context, target, error));
  return context_compiler(context, target, error);
}
