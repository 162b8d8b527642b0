/* A plan is one operation's kernels, loaded and ready to launch. Plans are immutable: any number of
 * threads and streams may launch one at once, each with scratch memory of its own. */
#ifndef GFTUNE_PLAN_H
#define GFTUNE_PLAN_H

#include "context.h"

typedef struct gft_plan gft_plan;

/* Start from GFT_PLAN_OPTIONS. A member left zero takes its default, and one that the operation
 * does not take is refused. Each has the meaning of the command's flag of the same name, and
 * `gftune describe OP` says what that is for one operation. A pointer that is followed by a length
 * in bytes is to host memory. The plan keeps no pointer into the struct.
 *
 * Later releases only append members, so an operation's options may lie in several groups. */
typedef struct gft_plan_options {
  size_t struct_size;
  const char *field;   /* a name, a modulus or "prime:P"; the default is "gf128" */
  const char *variant; /* "axis=value,..."; axes left out take the best known value that fits */
  /* Usually one input's elements, but blocks for the hashes, leaves for merkle, and so on. Where
   * the launch function takes a size, this only chooses among tuned variants, and the default is a
   * large one. */
  uint64_t size;

  /* erasure, reconstruct: the stripes in a launch. Elsewhere it only says what to tune for: the
   * messages (hashes, ciphers), challenges (fold, frifold) or source elements (strided). */
  uint64_t batch;

  const char *expr;     /* map, sumcheck: the expression */
  const char *bind;     /* sumcheck, fold: "top" (default) or "low" */
  uint64_t eq_weighted; /* sumcheck, colsums: non-zero weights by a point's eq */
  uint64_t keep_tables; /* sumcheck: non-zero leaves the caller's tables as they were */

  const char *basis;          /* ntt: "standard" (default) or "gao-mateer" */
  const void *basis_elements; /* ntt: the caller's own basis instead */
  uint64_t basis_bytes;
  uint64_t log_domain; /* ntt: the default is the data's own */
  uint64_t skip;       /* ntt: how many of the first layers to leave out */
  uint64_t inverse;    /* ntt: non-zero for the inverse transform */

  uint64_t lanes;         /* ntt, encode, commit, sparse: interleaved arrays; the default is 1 */
  uint64_t second_buffer; /* ntt, encode, commit: non-zero allows output-sized scratch */
  /* encode, commit: "binius64" or "flock"; encode in a prime field: "plonky3". For sparse,
   * operands, slotsums and wordsums it names a sample circuit to time. */
  const char *preset;
  uint64_t log_inv_rate; /* encode, commit: the rate is 2^-log_inv_rate */

  const char *suite;   /* merkle, commit: the hash suite */
  uint64_t leaf_bytes; /* merkle: the length of a leaf */

  const void *gates; /* witness: an array of gft_gate */
  uint64_t gates_bytes;
  uint64_t log_wires; /* witness: the log of the wires in a block */
  const char *layout; /* witness: "row" (default) or "batch" */

  /* A circuit's lists of terms. gft_sparse_options sets them for sparse, and gft_shifted_options
   * for operands, slotsums and wordsums. */
  const void *starts;
  uint64_t starts_bytes;
  const void *terms;
  uint64_t terms_bytes;

  /* sparse: how many of the last nodes are the result, by default all. matmul: the rows that it
   * gives. prodtree, fractree: the length of the last layer, by default 1. */
  uint64_t outputs;

  uint64_t row_bits; /* rowmap, colsums, transpose, sumcheck: the length of a row of bits */
  uint64_t eq_rows;  /* rowmap: non-zero if the rows are a point's table of eq */
  uint64_t matrices; /* transpose, colsums: how many lie end to end; the default is 1 */

  uint64_t slots; /* scatter: how many sums there are */

  const char *scalars; /* map, sumcheck: the names whose values come at launch, as "alpha,beta" */
  uint64_t transposed; /* encode: non-zero for the transpose of the encoder */

  uint64_t known_sums; /* skipround: non-zero if launches get the column sums of a AND b */

  const char *order; /* ntt in a prime field: "natural" (default) or "reversed" */
  uint64_t coset;    /* ntt in a prime field: the G of the points G w^i; the default is 1 */

  const void *shifts; /* operands, slotsums, wordsums: as gft_shifted_options sets it */
  uint64_t shifts_bytes;

  uint64_t inputs;    /* matmul: the rows that it takes */
  const void *matrix; /* matmul: coefficients that are fixed in the plan */
  uint64_t matrix_bytes;

  const char *code;     /* erasure, reconstruct: "rs", "cauchy", "klauspost" or "leopard" */
  const char *shards;   /* erasure, reconstruct: how many of data and of parity, as "10+4" */
  uint64_t symbol_bits; /* erasure, reconstruct: 8, or for "leopard" 16 */

  uint64_t key_bytes; /* gcm, gcm-siv: the length of key to tune for; the default is 16 */
  uint64_t decrypt;   /* gcm, gcm-siv: non-zero opens messages, and zero seals them */

  const char *kept;    /* sumcheck: the tables to leave as they were, as "a,c" */
  uint64_t zero_tails; /* sumcheck: non-zero if tables may end early, and be zeros from there */
} gft_plan_options;

#ifdef __cplusplus
#define GFT_PLAN_OPTIONS (gft_sized<gft_plan_options>())
#else
#define GFT_PLAN_OPTIONS ((gft_plan_options){.struct_size = sizeof(gft_plan_options)})
#endif

/* Where a plan's variant came from. Without a `variant` option, this is the order of look-up. */
typedef enum gft_origin {
  GFT_ORIGIN_TUNED = 0,    /* tuned on this GPU model at this shape */
  GFT_ORIGIN_NEAREST = 1,  /* tuned on this GPU model at the nearest shape */
  GFT_ORIGIN_SHIPPED = 2,  /* the measurements that come with gftune */
  GFT_ORIGIN_MODEL = 3,    /* the cost model's pick: a prediction */
  GFT_ORIGIN_REQUESTED = 4 /* the `variant` option */
} gft_origin;

/* Makes a plan for the operation named, such as "mul". `options` may be NULL. A tuned plan loads
 * from the database alone. Any other is compiled, checked against the CPU reference and cached. */
GFT_API gft_status gft_plan_create(gft_plan **plan, gft_context *context, const char *operation,
                                   const gft_plan_options *options, gft_error *error);

/* Frees a plan whose launches have finished. NULL is ignored. */
GFT_API void gft_plan_free(gft_plan *plan);

/* The getters below give zero, "" or GFT_ORIGIN_MODEL for the NULL that a failed create leaves. */
GFT_API gft_origin gft_plan_origin(const gft_plan *plan);

/* "tuned", "nearest", "shipped", "model" or "requested". */
GFT_API const char *gft_origin_name(gft_origin origin);

/* The variant in full, as "axis=value,...". The text lives as long as the plan. */
GFT_API const char *gft_plan_variant(const gft_plan *plan);

/* The field's name, or its modulus in hexadecimal if it has none. It lives as long as the plan. */
GFT_API const char *gft_plan_field(const gft_plan *plan);

/* The index-th variable of the plan's expression, in the order that launches take them, or NULL
 * past the last. The text lives as long as the plan. */
GFT_API const char *gft_plan_variable_name(const gft_plan *plan, size_t index);

/* The bytes that one element of the plan's field takes in memory. */
GFT_API uint64_t gft_plan_element_bytes(const gft_plan *plan);

/* The scratch memory that a launch of up to `size` needs, in the unit of the `size` option. It may
 * be zero, and it depends on the variant: ask every plan. */
GFT_API uint64_t gft_plan_scratch_bytes(const gft_plan *plan, uint64_t size);

/* What the caller lends to a launch. NULL stands for the default stream and no scratch.
 *
 * A launch function only queues work on the stream: it allocates nothing, waits for nothing and can
 * be captured in a CUDA graph, unless its own comment says otherwise. Its pointers are to device
 * memory, and elements are aligned to the largest power of two, up to 16, that divides their size.
 */
typedef struct gft_launch {
  void *stream;           /* a CUstream or cudaStream_t */
  void *scratch;          /* device memory aligned to 16 bytes, apart from every operand */
  uint64_t scratch_bytes; /* at least gft_plan_scratch_bytes */
} gft_launch;

#endif
