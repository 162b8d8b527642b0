/* A device model. */
#ifndef BASE_MODEL_H
#define BASE_MODEL_H

#include <stdbool.h>
#include <stdint.h>

/* How the name of an imitated model starts, as in "imitated RTX 5090". */
#define IMITATED "imitated "

typedef struct Model {
  /* Measurements are keyed by these three. */
  char name[128]; /* "NVIDIA H200"; for `host`, "host: " and the CPU's model */
  int capability; /* 90 for sm_90; 0 for `host` */
  int sm_count;   /* for `host`, how many blocks it pretends to run at once */

  /* These are the driver's, and 0 where only the key is known. */
  uint32_t sm_threads;
  uint32_t sm_shared_bytes;
  uint32_t sm_mhz;     /* the highest clock */
  uint32_t fp64_ratio; /* how many times as fast FP32 is as FP64 */

  double clmad_rate; /* on an SM in a clock, if a tune has measured that; else 0 */
} Model;

/* Whether a GPU has the narrow 64-bit pipe, on which clmad runs at a sixteenth of Hopper's rate. */
bool model_is_narrow(const Model *model);

/* Whether a model's times are estimates, from another device that imitated it. */
bool model_is_imitated(const Model *model);

#endif
