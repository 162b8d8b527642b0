/* A network, rewritten as records of a fixed size and sorted into levels. */
#ifndef RUNTIME_OPS_CIRCUIT_SCHEDULE_H
#define RUNTIME_OPS_CIRCUIT_SCHEDULE_H

#include "base/error.h"
#include "gftune/circuit.h"

enum {
  MAX_FAN_IN = 31
};

typedef struct Schedule {
  uint32_t *records; /* as templates/circuit/arguments.h describes them */
  uint32_t *starts;  /* each level's first record, and the last one's end */
  uint32_t levels;
  uint32_t scratch_rows;
} Schedule;

/* For a valid network, and a fan-in from 2 to MAX_FAN_IN. Whether or not this fails, the caller
 * frees both arrays. */
gft_status schedule_network(Schedule *schedule, const gft_network *network, uint32_t fan_in,
                            gft_error *error);

#endif
