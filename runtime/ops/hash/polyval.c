#include "runtime/ops/hash/hash.h"

static const Operand OPERANDS[] = {
    HASH_OPERAND_OUT("POLYVAL of the data"),
    HASH_OPERAND_KEY,
    {"data", BUFFER_INPUT, HOLDS_BYTES, .about = "the message, in blocks of 16 bytes"},
};

static gft_status queue(const Call *call, gft_error *error) {
  return hash_queue(call, (Argument){NULL, 0}, error);
}

gft_status gft_polyval(const gft_plan *plan, void *out, const void *key, const void *data,
                       uint64_t bytes, const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 1}, {key, GFT_HASH_BYTES}, {data, bytes}};
  return call_launch(plan, &POLYVAL_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {
    {.options = {.size = 1 << 28}, .host_size = 1 << 16},
};

const Operation POLYVAL_OPERATION = {
    .name = "polyval",
    .summary = "POLYVAL, the hash inside AES-GCM-SIV",
    .template_path = "templates/hash/polyval.lua",
    .launch = queue,
    DECLARE_CASES(CASES),
    HASH_OPERATION_MEMBERS(OPERANDS),
};
