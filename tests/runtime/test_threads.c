/* Contexts and plans shared among threads. `make test` also runs this under ThreadSanitizer. */
#include "tests/support/environment.h"
#include "tests/support/workloads.h"

#include <sys/stat.h>
#include <unistd.h>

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

static void *make_one_plan(void *argument) {
  Worker *worker = argument;
  gft_plan *plan = NULL;
  gft_plan_create(&plan, worker->context, worker->operation, NULL, &worker->error);
  gft_plan_free(plan);
  return NULL;
}

/* A C compiler that adds a byte to the file `arrivals`, and then waits while the file `gate`
 * exists. */
static void use_gated_compiler(void) {
  const char *path = test_text_file(
      "gated-cc", "#!/bin/sh\n"
                  "here=$(dirname \"$0\")\n"
                  "if [ -e \"$here/gate\" ]; then printf x >>\"$here/arrivals\"; fi\n"
                  "while [ -e \"$here/gate\" ]; do sleep 0.05; done\n"
                  "exec cc \"$@\"\n");
  assert_int_equal(chmod(path, 0700), 0);
  test_set_variable("CC", path);
}

static off_t arrivals(void) {
  struct stat file;
  return stat(test_path("arrivals"), &file) == 0 ? file.st_size : 0;
}

/* Were plans made one at a time, this would never reach the gate's end: the alarm then stops it. */
static void plans_compile_side_by_side_and_a_stored_one_waits_for_none(void **state) {
  (void)state;
  use_gated_compiler();
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = "host";
  options.database = ":memory:";
  Worker stored = {.operation = "square"};
  ASSERT_OK(gft_context_open(&stored.context, &options, &test_error));
  make_one_plan(&stored);

  const char *gate = test_text_file("gate", "");
  alarm(300);
  Worker workers[] = {{.operation = "mul"}, {.operation = "dot"}, {.operation = "mul"}};
  for (size_t i = 0; i < COUNT_OF(workers); i++) {
    workers[i].context = stored.context;
    assert_int_equal(pthread_create(&workers[i].thread, NULL, make_one_plan, &workers[i]), 0);
  }
  while (arrivals() < 2) {
    usleep(50000);
  }
  make_one_plan(&stored);
  unlink(gate);
  alarm(0);
  for (size_t i = 0; i < COUNT_OF(workers); i++) {
    pthread_join(workers[i].thread, NULL);
    assert_string_equal(workers[i].error.message, "");
  }
  assert_string_equal(stored.error.message, "");
  assert_int_equal(arrivals(), 2); /* mul was compiled once */
  gft_context_close(stored.context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eight_threads_launch_one_plan_of_each_operation),
      cmocka_unit_test(eight_provers_share_a_plan_and_its_tables),
      cmocka_unit_test(eight_threads_make_plans_in_two_contexts_on_one_database),
      cmocka_unit_test_teardown(plans_compile_side_by_side_and_a_stored_one_waits_for_none,
                                test_restore_variables),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
