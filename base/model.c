#include "base/model.h"

#include <ctype.h>
#include <string.h>

/* FP64 has half of FP32's rate on a wide pipe, and a 32nd or less on a narrow one. */
static const uint32_t GREATEST_WIDE_RATIO = 4;

/* It is an H100's chip with the pipe cut down, and a driver may answer for the chip. */
static bool is_h20(const char *name) {
  const char *found = strstr(name, "H20");
  return found != NULL && !isalnum((unsigned char)found[strlen("H20")]);
}

bool model_is_narrow(const Model *model) {
  int capability = model->capability;
  if (capability == 0) {
    return false;
  }
  bool has_wide_kin = capability == 80 || capability == 90 || capability == 100;
  return is_h20(model->name) ||
         (model->fp64_ratio != 0 ? model->fp64_ratio > GREATEST_WIDE_RATIO : !has_wide_kin);
}

bool model_is_imitated(const Model *model) {
  return strncmp(model->name, IMITATED, strlen(IMITATED)) == 0;
}
