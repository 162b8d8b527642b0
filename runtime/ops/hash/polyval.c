#include "runtime/ops/hash/hash.h"

static const Case CASES[] = {
    {.options = {.size = 1 << 28}, .host_size = 1 << 16},
};

const Operation POLYVAL_OPERATION = {
    .name = "polyval",
    .summary = "POLYVAL, the hash inside AES-GCM-SIV",
    .template_path = "templates/hash/polyval.lua",
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    HASH_OPERATION_MEMBERS,
};
