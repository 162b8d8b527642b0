/* What the operations on packed bits share. */
#ifndef RUNTIME_OPS_BITS_BITS_H
#define RUNTIME_OPS_BITS_BITS_H

#include "base/numbers.h"
#include "runtime/core/call.h"
#include "templates/bits/arguments.h"

#define MAX_ROW_BITS (1 << 30)

#define PARAMETER_ROW_BITS(...)                                                                    \
  { MEMBER(row_bits), IN_SHAPE, "the bits in a row", .most = MAX_ROW_BITS, __VA_ARGS__ }

/* The usual members of a point that weights the rows. */
#define AS_ROW_POINT                                                                               \
  "point", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each bit of a row's index, lowest first", \
      .noun = {"coordinate", "coordinates"}, .on_host = true, .flag = "eq",                        \
      .count_of = row_variables

static inline uint64_t matrix_count(const Request *request) {
  return max_u64(request->options.matrices, 1);
}

/* The bits of a row's index within its matrix. */
uint64_t row_variables(const Call *call);

/* For the typed launch functions: refuses a point that is not of that length. */
gft_status check_row_variables(const gft_plan *plan, uint64_t row_count, uint64_t variables,
                               gft_error *error);

/* An operation's `describe`: refuses a field whose degree is not 128. */
gft_status bits_describe(Request *request, gft_error *error);

/* A kernel that maps tiles of vectors, as templates/bits/tile.cu describes. */
typedef struct Mapper {
  const Kernel *kernel;
  uint64_t depth;
  uint64_t vectors;
} Mapper;

gft_status mapper_init(Mapper *mapper, const gft_plan *plan, const char *entry, gft_error *error);

/* How many spans to cut `tiles` into, if `across` blocks take each. */
uint64_t mapper_spans(const Mapper *mapper, uint64_t tiles, uint64_t across);

/* Queues column sums. The caller fills the arguments as if no rows were joined. */
gft_status colsums_queue(const Call *call, const Mapper *mapper, ColsumsArguments *arguments,
                         gft_error *error);

/* Each method, with its own best variant. */
extern const Baseline METHOD_BASELINES[3];

#endif
