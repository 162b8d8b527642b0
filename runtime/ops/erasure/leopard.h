/* Leopard's code by transforms: the passes of templates/erasure/transform.cu. */
#ifndef RUNTIME_OPS_ERASURE_LEOPARD_H
#define RUNTIME_OPS_ERASURE_LEOPARD_H

#include "runtime/ops/erasure/coder.h"

typedef struct Leopard Leopard;

/* The layers of each transform, and how many inverse transforms there are. */
unsigned leopard_log_rows(const Code *code, bool decodes);
uint32_t leopard_groups(const Code *code, bool decodes);

/* Free it even if this fails. It must not outlive the plan. */
gft_status leopard_create(Leopard **leopard, const gft_plan *plan, gft_error *error);
void leopard_free(Leopard *leopard);

/* As coder_scratch_bytes and coder_queue_solved. Only a decoder has factors. */
uint64_t leopard_scratch_bytes(const Leopard *leopard, uint64_t bytes);
gft_status leopard_queue(const Leopard *leopard, const Coding *coding, const uint32_t *factors,
                         const gft_launch *launch, gft_error *error);

#endif
