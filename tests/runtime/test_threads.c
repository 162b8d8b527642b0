/* Contexts and plans shared among threads. `make test` also runs this under ThreadSanitizer. */
#include "tests/support/workloads.h"

enum {
  THREADS = 8,
  ROUNDS = 9
};

/* cmocka's assertions belong to the main thread, so a worker only keeps its error. */
typedef struct Worker {
  pthread_t thread;
  Execution execution;
  gft_context *context;
  const char *operation;
  void *const *tables;
  uint8_t answers[ROUNDS + 1][3 * 16];
  gft_error error;
} Worker;

static pthread_barrier_t start;

static void run_together(Worker *workers, void *(*work)(void *)) {
  pthread_barrier_init(&start, NULL, THREADS);
  for (size_t i = 0; i < THREADS; i++) {
    assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
  }
  for (size_t i = 0; i < THREADS; i++) {
    pthread_join(workers[i].thread, NULL);
  }
  pthread_barrier_destroy(&start);
  for (size_t i = 0; i < THREADS; i++) {
    assert_string_equal(workers[i].error.message, "");
  }
}

static void *execute(void *argument) {
  Worker *worker = argument;
  pthread_barrier_wait(&start);
  execution_run(&worker->execution, &worker->error);
  return NULL;
}

static void assert_threads_agree(const Operation *operation) {
  gft_plan *plan = test_plan(operation->name, test_small_options(operation, 0));
  Execution alone = execution_open(plan);
  ASSERT_OK(execution_run(&alone, &test_error));
  Digest expected = execution_digest(&alone);
  execution_close(&alone);
  Worker workers[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    workers[i] = (Worker){.execution = execution_open(plan)};
  }
  run_together(workers, execute);
  for (size_t i = 0; i < THREADS; i++) {
    if (strcmp(execution_digest(&workers[i].execution).hex, expected.hex) != 0) {
      fail_msg("%s gave other bytes in thread %zu", operation->name, i);
    }
    execution_close(&workers[i].execution);
  }
  gft_plan_free(plan);
}

static void eight_threads_launch_one_plan_of_each_operation(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    if (strcmp(operation_at(i)->name, "sumcheck") != 0) { /* it needs a prover for each thread */
      assert_threads_agree(operation_at(i));
    }
  }
}

static gft_status prove(gft_sumcheck *prover, Worker *worker) {
  gft_error *error = &worker->error;
  TRY(gft_sumcheck_begin(prover, worker->tables, 2, 1 << ROUNDS, NULL, 0, &worker->execution.launch,
                         error));
  for (size_t round = 0; round < ROUNDS; round++) {
    TRY(gft_sumcheck_round(prover, worker->answers[round], error));
    TRY(gft_sumcheck_bind(prover, worker->answers[round], error));
  }
  return gft_sumcheck_finish(prover, worker->answers[ROUNDS], error);
}

static void *run_prover(void *argument) {
  Worker *worker = argument;
  gft_sumcheck *prover = NULL;
  pthread_barrier_wait(&start);
  if (gft_sumcheck_create(&prover, worker->execution.plan, &worker->error) == GFT_OK) {
    prove(prover, worker);
  }
  gft_sumcheck_free(prover);
  return NULL;
}

static void eight_provers_share_a_plan_and_its_tables(void **state) {
  (void)state;
  gft_plan *plan = test_plan(
      "sumcheck", (gft_plan_options){.expr = "a*b", .size = 1 << ROUNDS, .keep_tables = 1});
  Execution inputs = execution_open(plan);
  Worker workers[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    workers[i] = (Worker){.execution = execution_open(plan),
                          .tables = inputs.buffers + inputs.workload.buffer_count - 2};
  }
  run_together(workers, run_prover);
  for (size_t i = 0; i < THREADS; i++) {
    assert_memory_equal(workers[i].answers, workers[0].answers, sizeof workers[0].answers);
    execution_close(&workers[i].execution);
  }
  execution_close(&inputs);
  gft_plan_free(plan);
}

static void *make_plans(void *argument) {
  Worker *worker = argument;
  pthread_barrier_wait(&start);
  for (int i = 0; i < 4; i++) {
    gft_plan *plan = NULL;
    gft_plan_create(&plan, worker->context, worker->operation, NULL, &worker->error);
    gft_plan_free(plan);
  }
  return NULL;
}

static void eight_threads_make_plans_in_two_contexts_on_one_database(void **state) {
  (void)state;
  const char *database = test_path("shared.db");
  gft_context *contexts[] = {test_open_context(database), test_open_context(database)};
  Worker workers[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    workers[i] = (Worker){.context = contexts[i % 2], .operation = i < 4 ? "mul" : "dot"};
  }
  run_together(workers, make_plans);
  gft_context_close(contexts[0]);
  gft_context_close(contexts[1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eight_threads_launch_one_plan_of_each_operation),
      cmocka_unit_test(eight_provers_share_a_plan_and_its_tables),
      cmocka_unit_test(eight_threads_make_plans_in_two_contexts_on_one_database),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
