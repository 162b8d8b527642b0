/* The declarations of "gcm" and "gcm-siv", their checks and their public functions. */
#include "runtime/ops/aead/aead.h"

#include "base/numbers.h"

#include <assert.h>
#include <inttypes.h>
#include <stdalign.h>

static_assert(sizeof(AeadMessage) == sizeof(gft_aead_message) &&
                  offsetof(AeadMessage, aad) == offsetof(gft_aead_message, aad) &&
                  offsetof(AeadMessage, data) == offsetof(gft_aead_message, data),
              "the kernels read the caller's messages");
static_assert(AEAD_DONE == (int)GFT_OK && AEAD_REFUSED == (int)GFT_ERROR_ARGUMENT &&
                  AEAD_FORGED == (int)GFT_ERROR_VERIFICATION,
              "the kernels write statuses");

enum {
  OUT,
  KEY,
  IV,
  AAD,
  DATA
};

static bool opens(const Request *request) {
  return request->options.decrypt != 0;
}

static uint64_t out_bytes(const Call *call) {
  return opens(call->request) ? call->size - GFT_TAG_BYTES : call->size + GFT_TAG_BYTES;
}

/* The output may replace the data, but not the additional data. */
static Sharing shares_with_data(const Call *call) {
  const void *out = call_memory(call, OUT);
  bool is_aad = out != NULL && out == call_memory(call, AAD) && call->arguments[AAD].count > 0;
  return out == call_memory(call, DATA) && !is_aad ? SHARES_START : SHARES_NOTHING;
}

static const Parameter PARAMETERS[] = {
    {MEMBER(size), .about = "the bytes in a message, such as 2^30 or 16K"},
    {MEMBER(batch), IN_SHAPE, "how many messages a launch usually has", .hint = true,
     .fallback = 1},
    {MEMBER(key_bytes), IN_SHAPE, "the length of key to tune for; a plan takes any", .hint = true,
     .fallback = 16},
    {MEMBER(decrypt), IN_SHAPE, .about = "check the tag and decrypt"},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_BYTES,
             "the ciphertext and its tag of 16 bytes; or, when decrypting, the message",
             .count_of = out_bytes, .sharing = shares_with_data},
    [KEY] = {"key", BUFFER_INPUT, HOLDS_BYTES, "the AES key, of 16 or 32 bytes, or for GCM 24",
             .on_host = true, .gives = MEMBER(key_bytes), .flag = "key", .literal = true,
             .file_flag = "key-file"},
    [IV] = {"iv", BUFFER_INPUT, HOLDS_BYTES,
            "the nonce, new for each message under a key: 12 bytes, or for GCM any number",
            .on_host = true, .usual = AEAD_NONCE_BYTES, .flag = "iv", .literal = true},
    [AAD] = {"aad", BUFFER_INPUT, HOLDS_BYTES, "the additional authenticated data",
             .optional = true, .flag = "aad"},
    [DATA] = {"data", BUFFER_INPUT, HOLDS_BYTES,
              "the message; or, when decrypting, the ciphertext and its tag",
              .gives = MEMBER(size)},
};

static gft_status describe(Request *request, gft_error *error) {
  if (max_u64(request->options.size, GFT_TAG_BYTES) > MAX_SIZE / request->options.batch) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "size %" PRIu64 " and batch %" PRIu64 " make more than 2^%d bytes; ask for fewer",
                request->options.size, request->options.batch, LOG_MAX_SIZE);
  }
  /* The ciphers take no field, so the request holds gf128, which the generator must be told of. */
  request_add(&request->facts, "field=%s,", request->field.name);
  field_write_facts(&request->field, &request->facts);
  return GFT_OK;
}

static gft_status check_key(const Request *request, uint64_t bytes, gft_error *error) {
  if (bytes != 16 && bytes != 32 && (bytes != 24 || aead_is_siv(request))) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the key has %" PRIu64 " bytes, but %s takes %s or 32",
                bytes, request->operation->name, aead_is_siv(request) ? "16" : "16, 24");
  }
  return GFT_OK;
}

static gft_status check_limit(const Call *call, size_t index, uint64_t most, gft_error *error) {
  if (call->arguments[index].count > most) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " bytes, but the standard of %s allows %" PRIu64
                ": split it into messages with IVs of their own",
                call_name(call, index), call->arguments[index].count,
                call->request->operation->name, most);
  }
  return GFT_OK;
}

/* GCM's limits on the IV and the additional data are past those of any operand. */
static gft_status check(Call *call, gft_error *error) {
  bool is_siv = aead_is_siv(call->request);
  uint64_t iv_bytes = call->arguments[IV].count;
  uint64_t tag_bytes = opens(call->request) ? GFT_TAG_BYTES : 0;
  TRY(check_key(call->request, call->arguments[KEY].count, error));
  if (is_siv ? iv_bytes != AEAD_NONCE_BYTES : iv_bytes == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the IV has %" PRIu64 " bytes, but %s", iv_bytes,
                is_siv ? "gcm-siv takes 12" : "gcm needs at least one, and 12 are usual");
  }
  if (call->size < tag_bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " bytes, too few to decrypt: give the ciphertext and then its "
                "tag of %d bytes",
                call_name(call, DATA), call->size, GFT_TAG_BYTES);
  }
  TRY(is_siv ? check_limit(call, AAD, SIV_MAX_MESSAGE_OR_AAD, error) : GFT_OK);
  return check_limit(call, DATA, (is_siv ? SIV_MAX_MESSAGE_OR_AAD : GCM_MAX_MESSAGE) + tag_bytes,
                     error);
}

static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)plan;
  (void)size;
  return sizeof(AeadScratch);
}

static gft_status await_verdict(const Call *call, const uint32_t *status, gft_error *error) {
  uint32_t verdict = AEAD_FORGED;
  TRY(gft_download(call->plan->context, &verdict, status, sizeof verdict, call->launch.stream,
                   error));
  if (verdict != AEAD_DONE) {
    return FAIL(error, GFT_ERROR_VERIFICATION,
                "the tag is wrong, so nothing was decrypted: %s has been changed, or was sealed "
                "with another key, IV or additional data",
                call_name(call, DATA));
  }
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Argument *given = call->arguments;
  AeadTask task = {call->plan, opens(call->request), given[KEY].memory, given[KEY].count,
                   call->launch.stream};
  AeadMessage message = {call_memory(call, OUT), given[IV].memory, given[IV].count,
                         given[AAD].memory,      given[AAD].count, given[DATA].memory,
                         given[DATA].count};
  AeadScratch *scratch = call->launch.scratch;
  TRY(aead_queue_one(&task, message, scratch, &scratch->status, error));
  return task.opens ? await_verdict(call, &scratch->status, error) : GFT_OK;
}

gft_status gft_gcm(const gft_plan *plan, void *out, const void *key, uint64_t key_bytes,
                   const void *iv, uint64_t iv_bytes, const void *aad, uint64_t aad_bytes,
                   const void *data, uint64_t bytes, const gft_launch *launch, gft_error *error) {
  Argument all[] = {{out, 0}, {key, key_bytes}, {iv, iv_bytes}, {aad, aad_bytes}, {data, bytes}};
  return call_launch(plan, &GCM_OPERATION, all, launch, error);
}

gft_status gft_gcm_siv(const gft_plan *plan, void *out, const void *key, uint64_t key_bytes,
                       const void *iv, uint64_t iv_bytes, const void *aad, uint64_t aad_bytes,
                       const void *data, uint64_t bytes, const gft_launch *launch,
                       gft_error *error) {
  Argument all[] = {{out, 0}, {key, key_bytes}, {iv, iv_bytes}, {aad, aad_bytes}, {data, bytes}};
  return call_launch(plan, &GCM_SIV_OPERATION, all, launch, error);
}

static gft_status check_lists(const uint32_t *statuses, const gft_aead_message *messages,
                              uint64_t count, gft_error *error) {
  REQUIRE(statuses, error);
  REQUIRE(messages, error);
  if (count > MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`count` is more messages than memory can hold");
  }
  if ((uintptr_t)statuses % alignof(uint32_t) != 0 ||
      (uintptr_t)messages % alignof(gft_aead_message) != 0 ||
      ranges_overlap(statuses, count * sizeof *statuses, messages, count * sizeof *messages)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "`statuses` and `messages` must be aligned to their types, and must not overlap");
  }
  return GFT_OK;
}

gft_status gft_aead_batch(const gft_plan *plan, uint32_t *statuses, const void *key,
                          uint64_t key_bytes, const gft_aead_message *messages, uint64_t count,
                          const gft_launch *launch, gft_error *error) {
  REQUIRE(plan, error);
  TRY(plan_expect(plan, aead_is_siv(plan->request) ? &GCM_SIV_OPERATION : &GCM_OPERATION, error));
  REQUIRE(key, error);
  TRY(check_key(plan->request, key_bytes, error));
  if (count == 0) {
    return GFT_OK;
  }
  TRY(check_lists(statuses, messages, count, error));
  AeadTask task = {plan, opens(plan->request), key, key_bytes, launch_stream(launch)};
  return aead_queue_batch(&task, (const AeadMessage *)messages, count, statuses, error);
}

/* GCM-SIV has the first alone. */
static const Case CASES[] = {
    {.options = {.size = 1 << 30}, .host_size = 1 << 14},
    {.options = {.size = 1 << 30, .key_bytes = 32}},
    {.options = {.size = 1 << 14, .batch = 1 << 16}, .host_size = 1 << 8, .host_batch = 1 << 6},
    {.options = {.size = 1 << 14, .batch = 1 << 16, .key_bytes = 32}},
};

#define SHARED_MEMBERS                                                                             \
  DECLARE_PARAMETERS(PARAMETERS),                                                                  \
      .operands = OPERANDS, .operand_count = COUNT_OF(OPERANDS), .describe = describe,             \
      .prepare = aead_prepare, .scratch_bytes = scratch_bytes, .check = check, .launch = queue,    \
      .reference = aead_reference, .check_shape = aead_check_shape, .tune_seconds = 4,             \
      .waits = true, .workload = aead_workload, .arrange = aead_arrange, .execute = aead_execute

const Operation GCM_OPERATION = {
    .name = "gcm",
    .summary = "authenticated encryption by AES-GCM",
    .template_path = "templates/aead/gcm.lua",
    DECLARE_CASES(CASES),
    SHARED_MEMBERS,
};

const Operation GCM_SIV_OPERATION = {
    .name = "gcm-siv",
    .summary = "authenticated encryption by AES-GCM-SIV",
    .template_path = "templates/aead/gcm_siv.lua",
    .cases = CASES,
    .case_count = 1,
    SHARED_MEMBERS,
};
