/* Setting up a prover, and running its stages. */
#include "provers/flock/prover/prover.h"

#include "provers/flock/clock.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Stage {
  const char *name;
  gft_status (*prove)(Prover *prover, gft_error *error);
  double passes; /* the least that it must read and write, in tables of the length of z */
} Stage;

/* A commitment also writes its codeword. The skip round also makes the opening's sums of z.
 */
static const Stage STAGE_LIST[STAGES] = {
    {"witness", prove_witness, 3},       {"commit", prove_commitment, 1},
    {"skip round", prove_skip_round, 3}, {"zerocheck", prove_zerocheck, 2},
    {"lincheck", prove_lincheck, 1},     {"opening", prove_opening, 1},
};

/* The plans' scratch is about as long as z, and is known exactly only once they are made. */
static gft_status allocate(Prover *prover, void **memory, uint64_t bytes, uint64_t total,
                           gft_error *error) {
  gft_status status = gft_alloc(prover->context, memory, bytes, error);
  if (status == GFT_ERROR_MEMORY && error != NULL) {
    return FAIL(error, status,
                "a proof of 2^%u bits needs about %" PRIu64
                " bytes (%.1f GiB) of device memory: prove fewer instances at a time (%s)",
                prover->statement->m, total, (double)total / (1 << 30), error->message);
  }
  return status;
}

static gft_status set_up(Prover *prover, gft_error *error) {
  const Statement *statement = prover->statement;
  prover->arena_bytes = tables_place(&prover->tables, statement, NULL);
  TRY(allocate(prover, &prover->arena, prover->arena_bytes,
               prover->arena_bytes + table_bytes(statement), error));
  tables_place(&prover->tables, statement, prover->arena);
  void *mailbox = NULL;
  TRY(gft_alloc_pinned(prover->context, &mailbox, sizeof(Mailbox), error));
  prover->mailbox = mailbox;

  TRY(gft_stream_create(prover->context, &prover->aside.stream, error));

  TRY(plans_create(prover, error));
  gft_launch *launches[] = {&prover->launch, &prover->ligerito_launch};
  for (size_t i = 0; i < COUNT_OF(launches); i++) {
    TRY(allocate(prover, &launches[i]->scratch, launches[i]->scratch_bytes,
                 gft_flock_prover_device_bytes(prover), error));
  }
  TRY(gft_sumcheck_create(&prover->zerocheck, prover->plans.zerocheck, error));
  TRY(gft_sumcheck_create(&prover->lincheck, prover->plans.lincheck, error));
  TRY(gft_sumcheck_create(&prover->ligerito, prover->plans.ligerito, error));
  TRY(gft_sumcheck_create(&prover->glued, prover->plans.glued, error));
  ring_switch_prepare(prover);
  for (size_t i = 0; i < STAGES; i++) {
    prover->stages[i].name = STAGE_LIST[i].name;
  }
  return GFT_OK;
}

gft_status gft_flock_prover_create(gft_flock_prover **prover, gft_context *context,
                                   const gft_flock_statement *statement,
                                   const gft_flock_prover_options *options, gft_error *error) {
  REQUIRE(prover, error);
  *prover = NULL;
  REQUIRE(context, error);
  REQUIRE(statement, error);
  gft_flock_prover_options ours;
  TRY(flock_copy_options(&ours, sizeof ours, options, error));
  Prover *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  made->context = context;
  made->statement = statement;
  made->launch.stream = ours.stream;
  made->ligerito_launch.stream = ours.stream;
  gft_status status = set_up(made, error);
  if (status != GFT_OK) {
    gft_flock_prover_free(made);
    return status;
  }
  *prover = made;
  return GFT_OK;
}

void gft_flock_prover_free(gft_flock_prover *prover) {
  if (prover == NULL) {
    return;
  }
  gft_sumcheck_free(prover->zerocheck);
  gft_sumcheck_free(prover->lincheck);
  gft_sumcheck_free(prover->ligerito);
  gft_sumcheck_free(prover->glued);
  plans_free(prover);
  gft_free(prover->context, prover->launch.scratch);
  gft_free(prover->context, prover->ligerito_launch.scratch);
  gft_free(prover->context, prover->arena);
  gft_stream_free(prover->context, prover->aside.stream);
  gft_free_pinned(prover->context, prover->mailbox);
  free(prover);
}

uint64_t gft_flock_prover_device_bytes(const gft_flock_prover *prover) {
  return prover == NULL ? 0
                        : prover->arena_bytes + prover->launch.scratch_bytes +
                              prover->ligerito_launch.scratch_bytes;
}

const gft_flock_stage *gft_flock_prover_stage(const gft_flock_prover *prover, size_t index) {
  return prover != NULL && index < STAGES ? &prover->stages[index] : NULL;
}

/* A floor is a stage's least traffic, at the best rate at which the device copies a table. */
static gft_status measure_floors(Prover *prover, gft_error *error) {
  const int tries = 3;
  const int copies = 8;
  double best = 0;
  for (int try = 0; try < tries; try++) {
    TRY(prover_wait(prover, error));
    double start = seconds_now();
    for (int i = 0; i < copies; i++) {
      TRY(prover_copy(prover, prover->tables.b, prover->tables.a, table_bytes(prover->statement),
                      error));
    }
    TRY(prover_wait(prover, error));
    double pass = (seconds_now() - start) / (2 * copies);
    best = try == 0 || pass < best ? pass : best;
  }
  for (size_t i = 0; i < STAGES; i++) {
    unsigned codeword = 1U << prover->statement->profile.levels[0].rate;
    bool commits = STAGE_LIST[i].prove == prove_commitment;
    prover->stages[i].floor_seconds = best * (STAGE_LIST[i].passes + (commits ? codeword : 0));
  }
  return GFT_OK;
}

static gft_status run_stages(Prover *prover, gft_error *error) {
  bool timed = prover->options->time_stages != 0;
  if (timed && prover->stages[0].floor_seconds == 0) {
    TRY(measure_floors(prover, error));
  }
  for (size_t i = 0; i < STAGES; i++) {
    double start = seconds_now();
    TRY(STAGE_LIST[i].prove(prover, error));
    if (timed) {
      TRY(prover_wait(prover, error));
      prover->stages[i].seconds = seconds_now() - start;
    }
  }
  return GFT_OK;
}

static gft_status check_source(const Statement *statement, const gft_flock_prove_options *options,
                               gft_error *error) {
  if (options->witness != NULL && (options->inputs != NULL || options->count > 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "give either inputs and their count, or a witness");
  }
  if (options->witness == NULL && statement->circuit.gates == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "only a hash circuit takes inputs: give a witness");
  }
  if (options->count > gft_flock_instances(statement)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%" PRIu64 " instances are too many: 2^%u bits hold %" PRIu64 ", so raise log_bits",
                options->count, statement->m, gft_flock_instances(statement));
  }
  if (((uintptr_t)options->inputs | (uintptr_t)options->witness) % 16 != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "inputs and witnesses must be aligned to 16 bytes");
  }
  return GFT_OK;
}

gft_status gft_flock_prove(gft_flock_prover *prover, const gft_flock_prove_options *options,
                           void *proof, uint64_t capacity, uint64_t *proof_bytes,
                           gft_error *error) {
  REQUIRE(proof_bytes, error);
  *proof_bytes = 0;
  REQUIRE(prover, error);
  REQUIRE(options, error);
  REQUIRE(proof, error);
  gft_flock_prove_options ours;
  TRY(flock_copy_options(&ours, sizeof ours, options, error));
  TRY(check_source(prover->statement, &ours, error));
  if (capacity < proof_capacity(prover->statement)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the proof needs room for %zu bytes, not %" PRIu64 ": ask gft_flock_proof_capacity",
                proof_capacity(prover->statement), capacity);
  }
  prover->options = &ours;
  gft_status status = run_stages(prover, error);
  prover->options = NULL;
  if (status != GFT_OK) {
    prover_wait(prover, NULL); /* so that the caller may free its inputs */
    gft_synchronize(prover->context, prover->aside.stream, NULL);
    return status;
  }
  *proof_bytes = proof_write(&prover->proof, prover->statement, proof);
  return GFT_OK;
}
