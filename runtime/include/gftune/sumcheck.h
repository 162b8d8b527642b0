/* Multilinear tables, and the sumcheck protocol over them.
 *
 * A table holds 2^n elements in device memory. A point z has one element for each variable, z[i]
 * for bit i of the index. Challenges are in the order of the rounds. Points, challenges and
 * sumcheck's answers are in host memory, at any alignment, and are not used after a call returns.
 */
#ifndef GFTUNE_SUMCHECK_H
#define GFTUNE_SUMCHECK_H

#include "plan.h"

/* Plan "eq": writes 2^variables elements. out[j] is the product over i of z[i] where bit i of j is
 * set, and of 1 + z[i] where it is not. */
GFT_API gft_status gft_eq(const gft_plan *plan, void *out, const void *point, uint64_t variables,
                          const gft_launch *launch, gft_error *error);

/* Plan "eq": gives a table of `count` = 2^n elements further variables, above its own, in place.
 * table[c count + j] becomes table[j] times entry c of the point's eq, so the table must have room
 * for count 2^variables elements. */
GFT_API gft_status gft_eq_extend(const gft_plan *plan, void *table, uint64_t count,
                                 const void *point, uint64_t variables, const gft_launch *launch,
                                 gft_error *error);

/* Plan "fold": binds a variable to each challenge r in turn, replacing each pair by
 * lo + r (lo + hi). The plan's `bind` says which: "top" pairs (j, j + half) and "low" (2j, 2j + 1).
 * `out` gets count / 2^challenge_count elements. It must not overlap the table, except that with
 * "top" it may be the table. Any plan takes any number of challenges. Needs scratch. */
GFT_API gft_status gft_fold(const gft_plan *plan, void *out, const void *table, uint64_t count,
                            const void *challenges, uint64_t challenge_count,
                            const gft_launch *launch, gft_error *error);

/* Plan "evaluate": *out, in device memory outside the table, is the table's multilinear at the
 * point. `count` must be 2^variables. Needs scratch. */
GFT_API gft_status gft_evaluate(const gft_plan *plan, void *out, const void *table, uint64_t count,
                                const void *point, uint64_t variables, const gft_launch *launch,
                                gft_error *error);

/* A prover: one run of the protocol at a time, used by one thread at a time.
 *
 *   gft_sumcheck_begin
 *   n times: gft_sumcheck_round, then gft_sumcheck_bind
 *   gft_sumcheck_finish
 *
 * A call out of that order is GFT_ERROR_STATE. That, or GFT_ERROR_ARGUMENT, leaves the run as it
 * was; any other failure ends it. The prover talks with the device as it goes, so a CUDA graph
 * cannot capture it. Any number of provers may share a plan. */
typedef struct gft_sumcheck gft_sumcheck;

/* Makes a prover for a "sumcheck" plan, which must outlive it. This allocates pinned memory, which
 * is slow: keep the prover for the next run. */
GFT_API gft_status gft_sumcheck_create(gft_sumcheck **sumcheck, const gft_plan *plan,
                                       gft_error *error);

/* Waits for any kernel that the prover has queued, and frees it. NULL is ignored. */
GFT_API void gft_sumcheck_free(gft_sumcheck *sumcheck);

/* The degree d of the plan's expression as it is written, and how many variables it has. */
GFT_API uint64_t gft_sumcheck_degree(const gft_sumcheck *sumcheck);
GFT_API uint64_t gft_sumcheck_table_count(const gft_sumcheck *sumcheck);

/* Starts a run, and abandons any other. `tables` is a host array with a table of `count` = 2^n
 * elements for each variable of the expression, in alphabetical order: t10 comes before t2. An
 * `eq_weighted` plan takes a point of n variables; any other takes NULL and 0.
 *
 * The tables and the launch's stream and scratch are in use until the run ends: to give it up
 * early, call gft_sumcheck_abandon before you release them. A table is overwritten, and must
 * overlap no other, unless the plan has `keep_tables` or `zero_tails`, or lists it in `kept`. */
GFT_API gft_status gft_sumcheck_begin(gft_sumcheck *sumcheck, void *const *tables,
                                      uint64_t table_count, uint64_t count, const void *point,
                                      uint64_t variables, const gft_launch *launch,
                                      gft_error *error);

/* Starts a run of a plan with `zero_tails`. Table i has only its first lengths[i] elements in
 * memory, from none to `count`, and the rest are zeros. `lengths` is a host array. */
GFT_API gft_status gft_sumcheck_begin_short(gft_sumcheck *sumcheck, const void *const *tables,
                                            const uint64_t *lengths, uint64_t table_count,
                                            uint64_t count, const void *point, uint64_t variables,
                                            const gft_launch *launch, gft_error *error);

/* Starts a run of a plan with `row_bits` = 64, from packed bits. Each table is `count` rows of 64
 * bits, aligned to 16 bytes, and a row's element is the sum of the weights of its set bits.
 * `weights` is 64 elements in host memory. The rows are left as they were, and may overlap. Needs
 * scratch. */
GFT_API gft_status gft_sumcheck_begin_bits(gft_sumcheck *sumcheck, const void *const *rows,
                                           uint64_t table_count, uint64_t count,
                                           const void *weights, const void *point,
                                           uint64_t variables, const gft_launch *launch,
                                           gft_error *error);

/* For a plan with the option `scalars`: their values, in that option's order, for every run that
 * begins from now on. */
GFT_API gft_status gft_sumcheck_set_scalars(gft_sumcheck *sumcheck, const void *scalars,
                                            uint64_t scalar_count, gft_error *error);

/* Sets *ready to 1 if gft_sumcheck_round or gft_sumcheck_finish would not wait, and else to 0. */
GFT_API gft_status gft_sumcheck_ready(gft_sumcheck *sumcheck, int *ready, gft_error *error);

/* Sleeps until that is so. Those two spin instead, which takes a core but answers sooner: this
 * looks about every 0.1 ms. */
GFT_API gft_status gft_sumcheck_wait(gft_sumcheck *sumcheck, gft_error *error);

/* Waits for the round's polynomial g, and writes its d + 1 coefficients, the constant first. The
 * claim is g(0) + g(1). With `eq_weighted` it is (1 + z) g(0) + z g(1), for the z of the round's
 * variable. The next claim is g(challenge). */
GFT_API gft_status gft_sumcheck_round(gft_sumcheck *sumcheck, void *coefficients, gft_error *error);

/* Binds the round's variable to one element, and queues the next pass if one is due. */
GFT_API gft_status gft_sumcheck_bind(gft_sumcheck *sumcheck, const void *challenge,
                                     gft_error *error);

/* Writes each table's value at the challenges, and ends the run. */
GFT_API gft_status gft_sumcheck_finish(gft_sumcheck *sumcheck, void *values, gft_error *error);

/* Queues a copy of the tables as the challenges so far have folded them, at any point of a run.
 * `outs` is a host array with a place in device memory for each table, or NULL to leave one out.
 * After k challenges each gets count / 2^k elements, and must overlap nothing that the run uses. */
GFT_API gft_status gft_sumcheck_copy_tables(gft_sumcheck *sumcheck, void *const *outs,
                                            uint64_t table_count, gft_error *error);

/* Adds `scalar` times `addend` to the table with this index, at any point of a run. The addend is
 * in device memory, and as long as the tables now are. The round starts again: gft_sumcheck_round
 * comes next, and gives the polynomial of the new tables. The plan must overwrite every
 * table. This only queues work, except that in the last rounds, which the CPU does, it waits
 * for the addend. */
GFT_API gft_status gft_sumcheck_add(gft_sumcheck *sumcheck, uint64_t table, const void *scalar,
                                    const void *addend, gft_error *error);

/* Ends any run that is under way, and waits for its pass. Its memory is then free, but for copies
 * that gft_sumcheck_copy_tables has queued on the stream. */
GFT_API gft_status gft_sumcheck_abandon(gft_sumcheck *sumcheck, gft_error *error);

#endif
