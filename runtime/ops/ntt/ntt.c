#include "gftune/ntt.h"

#include "runtime/core/baselines.h"
#include "runtime/ops/ntt/checks.h"
#include "runtime/ops/ntt/passes.h"
#include "runtime/ops/ntt/reference.h"
#include "runtime/ops/prime_ntt/transform.h"

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_LANES,
    PARAMETER_SECOND_BUFFER,
    {MEMBER(basis), .about = "the basis of the domain", CHOICES("standard", "gao-mateer"),
     .binary_only = true},
    {MEMBER(basis_elements), .about = "the elements of a basis of your own", .flag = "basis",
     .elements = true, .binary_only = true},
    {MEMBER(log_domain), .about = "the log of the domain; the default is the data's own",
     .binary_only = true},
    {MEMBER(skip), .about = "how many of the first layers to leave out", .binary_only = true},
    {MEMBER(inverse), .about = "the inverse transform"},
    {MEMBER(order), .about = "in a prime field, the order of the evaluations",
     CHOICES("natural", "reversed"), .prime_only = true},
    {MEMBER(coset), .about = "in a prime field, the G of the points G w^i; the default is 1",
     .least = 1, .prime_only = true},
};

static const Operand OPERANDS[] = {
    {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the transformed data", .per_size = 1,
     .sharing = shares_start},
    {"data", BUFFER_INPUT, HOLDS_ELEMENTS, "the lanes times a power of two of elements",
     .per_size = 1, .gives = MEMBER(size)},
};

gft_status gft_ntt(const gft_plan *plan, void *out, const void *in, const gft_launch *launch,
                   gft_error *error) {
  Argument arguments[] = {{out, 0}, {in, 0}};
  return call_launch(plan, &NTT_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {
    {{.size = 1 << 24}, .host_size = 1 << 14},
    {{.size = 1 << 24, .inverse = 1}, .host_size = 0},
    {{.size = 1 << 28}, .host_size = 0},
};

static const Operation IN_PRIME_FIELDS = {
    .name = "ntt",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    DECLARE_CASES(CASES),
    .describe = prime_describe_ntt,
    PRIME_TRANSFORM_MEMBERS,
};

const Operation NTT_OPERATION = {
    .name = "ntt",
    .summary = "the NTT, forward or inverse; in a binary field, the additive one",
    .template_path = "templates/ntt/passes.lua",
    .fields = FIELDS_ANY,
    .in_prime_fields = &IN_PRIME_FIELDS,
    .streams = STREAMS_MESSAGES,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .fixed_shape = true,
    .describe = transform_describe_ntt,
    .prepare = passes_prepare,
    .release = passes_release,
    .scratch_bytes = passes_scratch_bytes,
    .launch = transform_queue,
    .reference = transform_reference,
    .check_shape = transform_check_shape,
    .tune_seconds = 10,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
    .adjust_workload = transform_adjust_workload,
};
