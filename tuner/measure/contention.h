/* Noticing that something else is using a device, which spoils timings. */
#ifndef TUNER_MEASURE_CONTENTION_H
#define TUNER_MEASURE_CONTENTION_H

#include "runtime/device/device.h"

/* Whether the device often keeps this process waiting. It takes a twentieth of a second. */
bool contention_detect(Device *device);

/* Says so on standard error. */
void contention_warn(const DeviceInfo *device);

#endif
