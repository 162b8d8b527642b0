/* A timer together with the kernels that fill and compare buffers on its device. */
#ifndef TUNER_MEASURE_METER_H
#define TUNER_MEASURE_METER_H

#include "runtime/core/context.h"
#include "runtime/field.h"
#include "tuner/measure/timer.h"

typedef struct Meter {
  Timer timer;
  Module *module;
  void *sum; /* one word on the device */
} Meter;

/* Compiles one of the templates under templates/tuner/, which have no axes. `target` comes from
 * context_toolchain. */
gft_status utility_compile(const gft_context *context, const Target *target,
                           const char *template_path, Image *image, gft_error *error);

/* Compiles the image that meter_open needs. */
gft_status meter_compile(const gft_context *context, const Target *target, Image *image,
                         gft_error *error);

/* Close a meter even if opening it fails. */
gft_status meter_open(Meter *meter, Device *device, const Image *image, gft_error *error);
void meter_close(Meter *meter);

/* Both of these cover `bytes` rounded up to whole words, on the timer's stream. */

/* Queues a fill with random elements of `field`, or with random bytes if that is NULL. */
gft_status meter_fill(Meter *meter, void *memory, uint64_t bytes, const Field *field, uint64_t seed,
                      gft_error *error);

/* Waits for a 64-bit checksum, which depends on each word's position. */
gft_status meter_checksum(Meter *meter, const void *memory, uint64_t bytes, uint64_t *sum,
                          gft_error *error);

#endif
