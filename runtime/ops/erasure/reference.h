/* Encoding and decoding on the CPU, a symbol at a time. */
#ifndef RUNTIME_OPS_ERASURE_REFERENCE_H
#define RUNTIME_OPS_ERASURE_REFERENCE_H

#include "runtime/ops/erasure/coder.h"

/* Does what coder_queue does, to shards that are in host memory and all wanted. */
gft_status reference_coding(const Code *code, const Coding *coding, gft_error *error);

#endif
