#include "runtime/ops/hash/hash.h"

enum {
  OUT,
  KEY,
  AAD,
  DATA
};

static const Operand OPERANDS[] = {
    [OUT] = HASH_OPERAND_OUT("GCM's GHASH, length block included"),
    [KEY] = HASH_OPERAND_KEY,
    [AAD] = {"aad", BUFFER_INPUT, HOLDS_BYTES, "the additional authenticated data",
             .optional = true, .flag = "aad"},
    [DATA] = {"data", BUFFER_INPUT, HOLDS_BYTES, .about = "the ciphertext"},
};

static gft_status queue(const Call *call, gft_error *error) {
  return hash_queue(call, call->arguments[AAD], error);
}

gft_status gft_ghash(const gft_plan *plan, void *out, const void *key, const void *aad,
                     uint64_t aad_bytes, const void *data, uint64_t bytes, const gft_launch *launch,
                     gft_error *error) {
  Argument arguments[] = {{out, 1}, {key, GFT_HASH_BYTES}, {aad, aad_bytes}, {data, bytes}};
  return call_launch(plan, &GHASH_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {
    {.options = {.size = 1 << 28}, .host_size = 1 << 16},
    {.options = {.size = 1 << 10, .batch = 1 << 16}, .host_size = 1 << 10, .host_batch = 1 << 6},
};

const Operation GHASH_OPERATION = {
    .name = "ghash",
    .summary = "GHASH, the hash inside GCM",
    .template_path = "templates/hash/ghash.lua",
    .launch = queue,
    DECLARE_CASES(CASES),
    HASH_OPERATION_MEMBERS(OPERANDS),
};
