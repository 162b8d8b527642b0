/* What the files of the operations "gcm" and "gcm-siv" share. */
#ifndef RUNTIME_OPS_AEAD_AEAD_H
#define RUNTIME_OPS_AEAD_AEAD_H

#include "gftune/aead.h"
#include "runtime/core/call.h"
#include "runtime/ops/aead/aes.h"

/* The scratch of one message. */
typedef struct AeadScratch {
  uint64_t sum[2];
  uint32_t status;
} AeadScratch;

/* What a launch does, and under which key, in host memory. */
typedef struct AeadTask {
  const gft_plan *plan;
  bool opens;
  const void *key;
  uint64_t key_bytes;
  void *stream;
} AeadTask;

static inline bool aead_is_siv(const Request *request) {
  return request->operation == &GCM_SIV_OPERATION;
}

/* These queue work that has been checked. The one message has its IV in host memory, and its status
 * goes to device memory. */
gft_status aead_queue_one(const AeadTask *task, AeadMessage message, AeadScratch *scratch,
                          uint32_t *status, gft_error *error);
gft_status aead_queue_batch(const AeadTask *task, const AeadMessage *messages, uint64_t count,
                            uint32_t *statuses, gft_error *error);

/* The members of both Operations, each as runtime/core/operation.h describes it. */
gft_status aead_prepare(gft_plan *plan, gft_error *error);
void aead_workload(const Request *request, Workload *workload);
gft_status aead_arrange(const gft_plan *plan, void *const *buffers, gft_error *error);
gft_status aead_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error);
gft_status aead_reference(const Request *request, void *const *buffers, gft_error *error);
bool aead_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
