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
  char architecture[ARCHITECTURE_CAPACITY];
  char *nvrtc;

  pthread_mutex_t lock; /* held while a plan is made; it guards what follows */
  Store *store;
  Compiler *compiler;        /* opened on first use, so a tuned plan never loads it */
  Generator *generator;      /* likewise */
  struct OwnKernel *kernels; /* users' own, as plans have asked for them */
};

/* Opens the context's generator if need be, and describes the device to it as if clmad were
 * usable, which only the compiler can say. */
gft_status context_generator(gft_context *context, Target *target, gft_error *error);

/* Opens the context's compiler and generator if need be, and describes the device to them. */
gft_status context_toolchain(gft_context *context, Target *target, gft_error *error);

#endif
