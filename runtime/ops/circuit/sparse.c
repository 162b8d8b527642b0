/* `sparse`: sums of rows over a 0/1 matrix, or a network, that the plan holds. */
#include "runtime/core/call.h"
#include "runtime/ops/circuit/launches.h"
#include "runtime/ops/circuit/network.h"

#include <inttypes.h>

#define MAX_ROW_BYTES (UINT64_C(1) << 31)

enum {
  OUT,
  ROWS
};

static uint64_t count_output(const Call *call) {
  const gft_network *network = call->request->detail;
  return network->outputs * call->request->options.lanes;
}

/* Sums are XORs in every binary field, so the field gives only the length of a row. */
static const Parameter PARAMETERS[] = {
    {MEMBER(field), .about = "a binary field's name or modulus; the default is gf128"},
    {MEMBER(lanes), IN_SHAPE, "the elements in a row", .least = 1, .most = MAX_ROW_BYTES,
     .fallback = 1},
    {MEMBER(starts),
     .about = "where each node's terms start, and the last one's end, as 64-bit numbers"},
    {MEMBER(terms),
     .about = "the inputs and earlier nodes that each node adds up, as 32-bit numbers"},
    {MEMBER(outputs),
     .about = "how many of the last nodes are the result; the default is all of them"},
    {MEMBER(preset), .about = "where no starts are given, a sample to time: chains or skewed",
     .hint = true},
    {MEMBER(size), .about = "the input's elements: its rows times the lanes"},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "a row for each output", .alignment = 16,
             .count_of = count_output},
    [ROWS] = {"rows", BUFFER_INPUT, HOLDS_ELEMENTS, "a row for each input", .alignment = 16,
              .per_size = 1, .gives = MEMBER(size)},
};

static gft_status queue(const Call *call, gft_error *error) {
  return sparse_launch(call->plan, call_memory(call, OUT), call_memory(call, ROWS), &call->launch,
                       error);
}

gft_status gft_sparse(const gft_plan *plan, void *out, const void *rows, const gft_launch *launch,
                      gft_error *error) {
  Argument arguments[] = {{out, 0}, {rows, 0}};
  return call_launch(plan, &SPARSE_OPERATION, arguments, launch, error);
}

static gft_status describe(Request *request, gft_error *error) {
  uint64_t row_bytes = sparse_row_bytes(request);
  if (row_bytes > MAX_ROW_BYTES) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a row of %" PRIu64 " bytes is past the limit of 2^31: take fewer lanes",
                row_bytes);
  }
  TRY(network_read(request, error));
  const gft_network *network = request->detail;
  request_add(&request->problem, "column_bytes=%" PRIu64, sparse_column_bytes(row_bytes));
  request_add(&request->shape, "row_bytes=%" PRIu64 ",nodes=%" PRIu64 ",terms=%" PRIu64, row_bytes,
              network->nodes, network->starts[network->nodes]);
  request_add(&request->shape, "outputs=%" PRIu64, network->outputs);
  return GFT_OK;
}

/* The rate counts a term for each lane, and the floor includes reading the terms once. */
static void count_terms(const Request *request, Workload *workload) {
  const gft_network *network = request->detail;
  double terms = (double)network->starts[network->nodes];
  workload->items = terms * (double)request->options.lanes;
  workload->ceiling_bytes += terms * sizeof(uint32_t);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  return reference_sparse(request->detail, sparse_row_bytes(request), buffers[OUT], buffers[ROWS],
                          error);
}

/* Samples with wide levels and narrow ones, and with empty rows and long ones. An odd multiple of
 * the fewest lanes keeps the plan's width of column. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  static const struct {
    const char *preset;
    uint64_t inputs;
    uint64_t multiple;
  } SHAPES[] = {{"chains", 1501, 3},
                {"skewed", 1100, 1},
                {"chains", 1, 1},
                {"chains", 90, 37},
                {"skewed", 17, 5}};
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  const Request *request = plan->request;
  uint64_t fewest =
      sparse_column_bytes(sparse_row_bytes(request)) / sparse_column_bytes(request->field.bytes);
  uint64_t lanes = fewest * SHAPES[index].multiple;
  *options = (gft_plan_options){.field = options->field,
                                .preset = SHAPES[index].preset,
                                .size = SHAPES[index].inputs * lanes,
                                .lanes = lanes};
  return true;
}

static const Case CASES[] = {
    {{.size = 1 << 15, .preset = "chains"}, .host_size = 1 << 10},
    {{.size = 1 << 19, .preset = "skewed"}, .host_size = 0},
};

const Operation SPARSE_OPERATION = {
    .name = "sparse",
    .summary = "sums of rows over a 0/1 matrix, or a network of sums",
    .template_path = "templates/circuit/sparse.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .fixed_shape = true,
    .describe = describe,
    .prepare = sparse_prepare,
    .release = sparse_release,
    .scratch_bytes = sparse_scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    .unit = "terms",
    .ceiling = CEILING_COPY,
    .adjust_workload = count_terms,
};
