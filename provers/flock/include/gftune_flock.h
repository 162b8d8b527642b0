/* flock's R1CS proof, with the bytes of succinctlabs/flock at commit 85fc0e7.
 *
 * Describe a statement. Set up a prover for it once, and make many proofs; or verify one, which
 * needs no GPU, compiler or database. Errors and option structs work as in gftune.h. */
#ifndef GFTUNE_FLOCK_H
#define GFTUNE_FLOCK_H

#include <gftune.h>

#ifdef __cplusplus
#define GFT_FLOCK_SIZED(type) (gft_sized<type>())
#else
#define GFT_FLOCK_SIZED(type) ((type){.struct_size = sizeof(type)})
#endif

/* A circuit of K = 2^k wires, repeated until the witness z has 2^m bits, with the settings that
 * prover and verifier must share. It is immutable, so any number of threads may use it. */
typedef struct gft_flock_statement gft_flock_statement;

/* Start from GFT_FLOCK_STATEMENT_OPTIONS, and give `log_bits` and exactly one of `circuit`,
 * `matrices` and `matrices_file`. The statement keeps no pointer into the struct. */
typedef struct gft_flock_statement_options {
  size_t struct_size;
  const char *circuit; /* "blake3", "sha256", "keccak", "keccak3" or "random:k:U:pinned" */
  uint64_t seed;       /* what a random circuit is drawn from */

  const gft_network *matrices; /* K inputs, and 2 K nodes: the rows of A, and then those of B */
  const char *matrices_file;   /* the path of a .r1cs file */
  uint64_t pinned;             /* with either: non-zero if some wire is 1 in every block */
  uint64_t pin;                /* that wire */

  uint64_t log_bits;   /* m, from 22 to 35, and at least k + 3 */
  const char *layout;  /* "row" (default) or "batch" */
  const char *profile; /* "fast" (default), "slim" or "secure" */
  const char *domain;  /* what the transcript starts with; the default is "flock-bench-v0" */
} gft_flock_statement_options;

#define GFT_FLOCK_STATEMENT_OPTIONS GFT_FLOCK_SIZED(gft_flock_statement_options)

GFT_API gft_status gft_flock_statement_create(gft_flock_statement **statement,
                                              const gft_flock_statement_options *options,
                                              gft_error *error);

/* Frees a statement whose provers have all been freed. NULL is ignored. */
GFT_API void gft_flock_statement_free(gft_flock_statement *statement);

/* How many instances of the circuit the witness holds. This and the next two give 0 for NULL. */
GFT_API uint64_t gft_flock_instances(const gft_flock_statement *statement);

/* The length of one instance's input to a hash circuit. Zero for any other circuit. */
GFT_API uint64_t gft_flock_input_bytes(const gft_flock_statement *statement);

/* A length that no proof of the statement exceeds. */
GFT_API uint64_t gft_flock_proof_capacity(const gft_flock_statement *statement);

/* Checks a proof in host memory, whose bytes may be anything. GFT_ERROR_VERIFICATION says that it
 * does not hold, and the message names the check that failed. */
GFT_API gft_status gft_flock_verify(const gft_flock_statement *statement, const void *proof,
                                    uint64_t proof_bytes, gft_error *error);

/* Every plan and all the memory that a statement's proofs need. One thread may use it at a time. */
typedef struct gft_flock_prover gft_flock_prover;

typedef struct gft_flock_prover_options {
  size_t struct_size;
  void *stream; /* the CUstream or cudaStream_t to work on; NULL is the default stream */
} gft_flock_prover_options;

#define GFT_FLOCK_PROVER_OPTIONS GFT_FLOCK_SIZED(gft_flock_prover_options)

/* Sets up a prover, which the context and the statement must outlive. `options` may be NULL. If the
 * device is too small, GFT_ERROR_MEMORY comes with the bytes that are needed. */
GFT_API gft_status gft_flock_prover_create(gft_flock_prover **prover, gft_context *context,
                                           const gft_flock_statement *statement,
                                           const gft_flock_prover_options *options,
                                           gft_error *error);

/* NULL is ignored. */
GFT_API void gft_flock_prover_free(gft_flock_prover *prover);

/* The device memory that the prover holds. The caller's inputs or witness come on top. */
GFT_API uint64_t gft_flock_prover_device_bytes(const gft_flock_prover *prover);

/* Start from GFT_FLOCK_PROVE_OPTIONS, and give either `inputs` or `witness`. Both are device
 * memory, aligned to 16 bytes, and are left as they were. */
typedef struct gft_flock_prove_options {
  size_t struct_size;
  const void *inputs;   /* a hash circuit's: gft_flock_input_bytes for each instance, end to end */
  uint64_t count;       /* how many those are; the other instances take inputs of zero */
  const void *witness;  /* any circuit's: z, of 2^m bits, in the statement's layout */
  uint64_t time_stages; /* non-zero waits for each stage and times it, which slows the proof */
} gft_flock_prove_options;

#define GFT_FLOCK_PROVE_OPTIONS GFT_FLOCK_SIZED(gft_flock_prove_options)

/* Writes a proof to host memory of at least gft_flock_proof_capacity, and its length to
 * *proof_bytes. It allocates nothing and compiles nothing, and returns when the proof is complete.
 * A witness that breaks its constraints gets GFT_ERROR_ARGUMENT, and no proof. */
GFT_API gft_status gft_flock_prove(gft_flock_prover *prover, const gft_flock_prove_options *options,
                                   void *proof, uint64_t capacity, uint64_t *proof_bytes,
                                   gft_error *error);

/* A part of a proof. The library owns these, and later releases may append members. */
typedef struct gft_flock_stage {
  const char *name;
  double seconds;       /* in the last proof that had `time_stages`; zero before that */
  double floor_seconds; /* to move the least that it reads and writes; likewise zero */
} gft_flock_stage;

/* The index-th stage, or NULL past the last. It lives as long as the prover. */
GFT_API const gft_flock_stage *gft_flock_prover_stage(const gft_flock_prover *prover, size_t index);

/* Is given what gft_plan_create would be. The arguments last only until it returns. */
typedef gft_status (*gft_flock_plan_visitor)(void *user, const char *operation,
                                             const gft_plan_options *options, gft_error *error);

/* Calls `visit` for each plan that a prover of the statement makes, and stops at its first failure.
 * These are the shapes to tune. It needs no device. */
GFT_API gft_status gft_flock_visit_plans(const gft_flock_statement *statement,
                                         gft_flock_plan_visitor visit, void *user,
                                         gft_error *error);

#endif
