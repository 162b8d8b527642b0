/* The inside of a context. */
#ifndef RUNTIME_CORE_CONTEXT_H
#define RUNTIME_CORE_CONTEXT_H

#include "db/store.h"
#include "gen/compiler.h"
#include "gftune/context.h"
#include "runtime/device/device.h"

#include <pthread.h>

struct gft_context {
  Device *device;
  char *nvrtc;

  /* What its plans are made for, where their code is stored and how that is compiled. They are the
   * device's own, unless the tuner is imitating another. The target is as if clmad were usable,
   * which only the compiler can say. */
  Target target;
  char architecture[ARCHITECTURE_CAPACITY];
  gft_status (*compile)(const gft_context *context, const Source *source, Image *image,
                        gft_error *error);

  pthread_mutex_t lock; /* it guards what follows, and is never held while code is made */
  Store *store;
  Generator *generator;      /* opened on first use; NULL too while a plan has borrowed it */
  struct OwnKernel *kernels; /* users' own, as plans have asked for them */
  struct Planner *compiling; /* the plans that are being compiled */
  pthread_cond_t compiled;

  pthread_mutex_t compiler_lock; /* held while the compiler is opened */
  Compiler *compiler;            /* opened on first use, so a tuned plan never loads it */
};

/* Opens the context's compiler if need be, and completes its target. Any thread may call it. */
gft_status context_compiler(gft_context *context, Target *target, gft_error *error);

/* The next two are for a context that no other thread is using. */

/* Opens the context's generator if need be, and gives its target. */
gft_status context_generator(gft_context *context, Target *target, gft_error *error);

/* Opens the context's compiler and generator if need be, and describes the device to them. */
gft_status context_toolchain(gft_context *context, Target *target, gft_error *error);

#endif
