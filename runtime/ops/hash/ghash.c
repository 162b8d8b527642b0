#include "runtime/ops/hash/hash.h"

static const Case CASES[] = {
    {.options = {.size = 1 << 28}, .host_size = 1 << 16},
    {.options = {.size = 1 << 10, .batch = 1 << 16}, .host_size = 1 << 10, .host_batch = 1 << 6},
};

const Operation GHASH_OPERATION = {
    .name = "ghash",
    .summary = "GHASH, the hash inside GCM",
    .template_path = "templates/hash/ghash.lua",
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    HASH_OPERATION_MEMBERS,
};
