/* What the operations "ghash" and "polyval" share, which is all but their templates. */
#ifndef RUNTIME_OPS_HASH_HASH_H
#define RUNTIME_OPS_HASH_HASH_H

#include "gftune/hash.h"
#include "runtime/core/baselines.h"
#include "runtime/core/call.h"
#include "templates/hash/arguments.h"

/* A plan's state. */
typedef struct HashPlan {
  const Kernel *one;
  const Kernel *short_messages;
  const Kernel *long_messages;
  uint64_t slice;    /* how many messages of a batch the scratch has room to list */
  uint32_t log_team; /* the team that suits a message of the plan's size */
} HashPlan;

/* Refuses a plan for neither hash. */
gft_status hash_expect(const gft_plan *plan, gft_error *error);

/* Refuses an address for digests that is NULL or misaligned. */
gft_status hash_check_digests(const char *name, const void *digests, gft_error *error);

/* Refuses bytes that are NULL, or that would take a message, `before` bytes long so far, past what
 * GHASH can count. */
gft_status hash_check_bytes(const char *name, const void *data, uint64_t bytes, uint64_t before,
                            gft_error *error);

/* Copies a key, and refuses one that is NULL. */
gft_status hash_copy_key(void *to, const void *key, gft_error *error);

/* Queues the hash of a message, or of one piece, unless the digest would overlap it. */
gft_status hash_launch_one(const gft_plan *plan, const HashOneArguments *arguments, void *stream,
                           gft_error *error);

/* Queues the hash of a call's last operand, after `aad`. Its first two are the digest and the key.
 */
gft_status hash_queue(const Call *call, Argument aad, gft_error *error);

/* The members of both Operations, each as runtime/core/operation.h describes it. */
extern const Parameter HASH_PARAMETERS[2];
gft_status hash_describe(Request *request, gft_error *error);
gft_status hash_prepare(gft_plan *plan, gft_error *error);
uint64_t hash_scratch_bytes(const gft_plan *plan, uint64_t size);
gft_status hash_check(Call *call, gft_error *error);
void hash_workload(const Request *request, Workload *workload);
gft_status hash_arrange(const gft_plan *plan, void *const *buffers, gft_error *error);
gft_status hash_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error);
gft_status hash_reference(const Request *request, void *const *buffers, gft_error *error);
bool hash_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

enum {
  HASH_LOG_WARP = 5
};

// clang-format off
#define HASH_OPERAND_OUT(meaning) \
  {"out", BUFFER_OUTPUT, HOLDS_BYTES, meaning, {"digest", "digests"}, \
   .alignment = GFT_HASH_BYTES, .width = GFT_HASH_BYTES, .count = 1}
#define HASH_OPERAND_KEY \
  {"key", BUFFER_INPUT, HOLDS_BYTES, "the hash key H, of 16 bytes", .on_host = true, \
   .count = GFT_HASH_BYTES, .flag = "key", .literal = true}
// clang-format on

#define HASH_OPERATION_MEMBERS(operand_array)                                                      \
  DECLARE_PARAMETERS(HASH_PARAMETERS),                                                             \
      .operands = (operand_array), .operand_count = COUNT_OF(operand_array),                       \
      .describe = hash_describe, .prepare = hash_prepare, .scratch_bytes = hash_scratch_bytes,     \
      .check = hash_check, .reference = hash_reference, .check_shape = hash_check_shape,           \
      DECLARE_BASELINES(USUAL_BASELINES), .tune_seconds = 6, .workload = hash_workload,            \
      .arrange = hash_arrange, .execute = hash_execute

/* The workload's buffers. The last is for batches alone. */
enum {
  HASH_BUFFER_OUT,
  HASH_BUFFER_KEY,
  HASH_BUFFER_DATA,
  HASH_BUFFER_MESSAGES
};

/* Whether the workload is one aligned message with no additional data. */
bool hash_workload_is_plain(const Request *request);

#endif
