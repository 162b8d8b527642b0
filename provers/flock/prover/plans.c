/* The plans that a statement needs: one list, for making them and for tuning them. */
#include "provers/flock/prover/prover.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
  MAX_THREADS = 11,
  MAX_NEEDS = sizeof(Plans) / sizeof(gft_plan *)
};

typedef struct Need {
  gft_plan **plan;
  const char *operation;
  gft_plan_options options; /* whose size is the largest that it is launched with */
} Need;

typedef struct Needs {
  Need items[MAX_NEEDS];
  size_t count;
} Needs;

static gft_plan_options *add_need(Needs *needs, gft_plan **plan, const char *operation,
                                  gft_plan_options options) {
  options.struct_size = sizeof options;
  needs->items[needs->count] = (Need){plan, operation, options};
  return &needs->items[needs->count++].options;
}

#define NEED(member, operation, ...)                                                               \
  add_need(needs, &plans->member, operation, (gft_plan_options){__VA_ARGS__})

static uint64_t two_to(unsigned exponent) {
  return UINT64_C(1) << exponent;
}

static void list_witness(Needs *needs, Plans *plans, const Statement *statement) {
  const FlockCircuit *circuit = &statement->circuit;
  uint64_t blocks = two_to(statement->n);
  uint64_t wires = contiguous_wires(statement);
  uint64_t parts = block_parts(statement);
  if (circuit->gates != NULL) {
    NEED(witness, "witness", .size = blocks, .gates = circuit->gates,
         .gates_bytes = circuit->gate_count * sizeof(gft_gate), .log_wires = statement->k,
         .layout = statement->layout == FLOCK_LAYOUT_ROW ? "row" : "batch");
  }
  NEED(slice, "transpose", .size = parts * blocks, .row_bits = wires, .matrices = parts);
  gft_sparse_options(NEED(forward, "sparse", .field = "gf8"), &circuit->forward, blocks / 8);
  NEED(unslice, "transpose", .size = parts * wires, .row_bits = blocks, .matrices = parts);
}

static void list_checks(Needs *needs, Plans *plans, const Statement *statement) {
  uint64_t rows = two_to(statement->m - LOG_SKIP_NODES);
  NEED(skipround, "skipround", .size = rows, .known_sums = 1);
  NEED(zerocheck, "sumcheck", .size = rows, .expr = "a*b", .bind = "low", .eq_weighted = 1,
       .row_bits = SKIP_NODES);
  NEED(block_sums, "colsums", .size = block_parts(statement) << statement->n,
       .matrices = block_parts(statement), .row_bits = contiguous_wires(statement),
       .eq_weighted = 1);
  gft_sparse_options(NEED(transposed, "sparse", .field = "gf128"), &statement->circuit.transposed,
                     1);
  NEED(lincheck, "sumcheck", .size = two_to(statement->k), .expr = "a*b", .keep_tables = 1);
  NEED(fold_top, "fold", .size = two_to(statement->k > LOG_WIDE_ROW ? statement->k : LOG_WIDE_ROW),
       .batch = FIRST_LOG_LANES);
}

static void list_opening(Needs *needs, Plans *plans, const Statement *statement) {
  const Profile *profile = &statement->profile;
  uint64_t folded = two_to(profile->levels[0].c);
  NEED(wide_sums, "colsums", .size = folded, .row_bits = WIDE_ROW, .eq_weighted = 1);
  NEED(transpose, "transpose", .size = CLAIMS * WIDE_ROW, .row_bits = ELEMENT_BITS,
       .matrices = CLAIMS);
  NEED(rowmap, "rowmap", .size = folded, .eq_rows = 1);
  NEED(fold_low, "fold", .size = folded << FIRST_LOG_LANES, .bind = "low",
       .batch = FIRST_LOG_LANES);
  NEED(add, "map", .size = folded, .expr = "a+b");
  NEED(eq, "eq", .size = folded);
  NEED(grind, "grind", .size = two_to(profile->levels[0].fold_bits));
  NEED(ligerito, "sumcheck", .size = folded, .expr = "a*b", .bind = "low");
  NEED(glued, "sumcheck", .size = folded > CLAIMS * WIDE_ROW ? folded : CLAIMS * WIDE_ROW,
       .expr = "a*b", .bind = "low", .keep_tables = 1);
  for (unsigned i = 0; i < profile->level_count; i++) {
    const Level *level = &profile->levels[i];
    NEED(commit[i], "commit", .size = two_to(level->c + level->k), .preset = "flock",
         .lanes = two_to(level->k), .log_inv_rate = level->rate, .suite = "flock-sha256");
    if (i + 1 < profile->level_count) {
      NEED(scatter[i], "scatter", .size = level->queries, .slots = two_to(level->c + level->rate));
      NEED(induce[i], "encode", .size = two_to(level->c), .preset = "flock",
           .log_inv_rate = level->rate, .transposed = 1);
    }
  }
}

static void list_needs(Needs *needs, Plans *plans, const Statement *statement) {
  needs->count = 0;
  list_witness(needs, plans, statement);
  list_checks(needs, plans, statement);
  list_opening(needs, plans, statement);
}

static void make_room(gft_launch *launch, const Need *need) {
  uint64_t bytes = gft_plan_scratch_bytes(*need->plan, need->options.size);
  launch->scratch_bytes = bytes > launch->scratch_bytes ? bytes : launch->scratch_bytes;
}

/* Plans that have never been made must be compiled, so several threads share the list. */
typedef struct Making {
  gft_context *context;
  Needs needs;
  atomic_size_t next;
  atomic_bool failed;
  gft_error first_error;
} Making;

static void *make_plans(void *shared) {
  Making *making = shared;
  for (size_t i = making->next++; i < making->needs.count && !making->failed; i = making->next++) {
    const Need *need = &making->needs.items[i];
    gft_error error;
    if (gft_plan_create(need->plan, making->context, need->operation, &need->options, &error) !=
            GFT_OK &&
        !atomic_exchange(&making->failed, true)) {
      making->first_error = error;
    }
  }
  return NULL;
}

gft_status plans_create(Prover *prover, gft_error *error) {
  Plans *plans = &prover->plans;
  Making making = {.context = prover->context};
  list_needs(&making.needs, plans, prover->statement);
  pthread_t threads[MAX_THREADS];
  long started = 0;
  while (started < MAX_THREADS && started + 1 < sysconf(_SC_NPROCESSORS_ONLN) &&
         pthread_create(&threads[started], NULL, make_plans, &making) == 0) {
    started++;
  }
  make_plans(&making);
  while (started > 0) {
    pthread_join(threads[--started], NULL);
  }
  if (making.failed) {
    return FAIL(error, making.first_error.status, "%s", making.first_error.message);
  }

  for (size_t i = 0; i < making.needs.count; i++) {
    const Need *need = &making.needs.items[i];
    make_room(&prover->launch, need);
    if (need->plan == &plans->ligerito || need->plan == &plans->glued) {
      make_room(&prover->ligerito_launch, need);
    }
  }
  return GFT_OK;
}

void plans_free(Prover *prover) {
  Needs needs;
  list_needs(&needs, &prover->plans, prover->statement);
  for (size_t i = 0; i < needs.count; i++) {
    gft_plan_free(*needs.items[i].plan);
  }
}

gft_status gft_flock_visit_plans(const gft_flock_statement *statement, gft_flock_plan_visitor visit,
                                 void *user, gft_error *error) {
  REQUIRE(statement, error);
  REQUIRE(visit, error);
  Plans plans;
  Needs needs;
  list_needs(&needs, &plans, statement);
  for (size_t i = 0; i < needs.count; i++) {
    TRY(visit(user, needs.items[i].operation, &needs.items[i].options, error));
  }
  return GFT_OK;
}
