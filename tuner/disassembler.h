/* SASS, from the `nvdisasm` on PATH. NVRTC cannot write it. */
#ifndef TUNER_DISASSEMBLER_H
#define TUNER_DISASSEMBLER_H

#include "base/text.h"

/* Appends a cubin's instructions. nvdisasm's own complaints go to stderr. */
gft_status disassemble(const Text *cubin, Text *sass, gft_error *error);

#endif
