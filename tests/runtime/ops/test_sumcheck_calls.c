/* Sumcheck's calls: their order, bad input, and the memory that they ask for. */
#include "base/library.h"
#include "base/random.h"
#include "runtime/device/private.h"
#include "runtime/ops/sumcheck/passes.h"
#include "tests/support/plans.h"

#include <pthread.h>

enum {
  ROUNDS = 9,
  COUNT = 1 << ROUNDS,
  BYTES = 16,
  MESSAGES_BYTES = (3 * ROUNDS + 2) * BYTES
};

static struct {
  gft_plan *plan;
  gft_sumcheck *prover;
  void *tables[2];
  gft_launch launch;
  uint8_t challenges[ROUNDS][BYTES];
} fixture;

static int set_up(void **state) {
  (void)state;
  static uint8_t values[COUNT * BYTES];
  Random random = {7};
  fixture.plan = test_plan("sumcheck", (gft_plan_options){.expr = "left*right", .keep_tables = 1});
  ASSERT_OK(gft_sumcheck_create(&fixture.prover, fixture.plan, &test_error));
  for (size_t i = 0; i < 2; i++) {
    random_fill(&random, values, sizeof values);
    fixture.tables[i] = test_upload(values, sizeof values);
  }
  random_fill(&random, fixture.challenges, sizeof fixture.challenges);
  fixture.launch = test_launch(fixture.plan, COUNT);
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  gft_sumcheck_free(fixture.prover);
  gft_plan_free(fixture.plan);
  test_release(fixture.tables[0]);
  test_release(fixture.tables[1]);
  test_release(fixture.launch.scratch);
  return 0;
}

static gft_status begin(uint64_t table_count, uint64_t count, const gft_launch *launch) {
  return gft_sumcheck_begin(fixture.prover, fixture.tables, table_count, count, NULL, 0, launch,
                            &test_error);
}

/* Makes every call that is out of order or malformed before each right one, if `meddle`. */
static void run(uint8_t *messages, bool meddle) {
  gft_sumcheck *prover = fixture.prover;
  gft_error *error = &test_error;
  ASSERT_OK(begin(2, COUNT, &fixture.launch));
  for (size_t round = 0; round < ROUNDS; round++, messages += (size_t)3 * BYTES) {
    if (meddle) {
      ASSERT_REFUSED(gft_sumcheck_bind(prover, messages, error), GFT_ERROR_STATE, "round comes");
      ASSERT_REFUSED(gft_sumcheck_finish(prover, messages, error), GFT_ERROR_STATE, "of 9 chall");
      ASSERT_REFUSED(gft_sumcheck_round(prover, NULL, error), GFT_ERROR_ARGUMENT, "NULL");
      ASSERT_REFUSED(begin(2, 3, &fixture.launch), GFT_ERROR_ARGUMENT, "power of two");
    }
    ASSERT_OK(gft_sumcheck_round(prover, messages, error));
    if (meddle) {
      ASSERT_REFUSED(gft_sumcheck_round(prover, messages, error), GFT_ERROR_STATE, "bind comes");
      ASSERT_REFUSED(gft_sumcheck_bind(prover, NULL, error), GFT_ERROR_ARGUMENT, "NULL");
    }
    ASSERT_OK(gft_sumcheck_bind(prover, fixture.challenges[round], error));
  }
  ASSERT_REFUSED(gft_sumcheck_round(prover, messages, error), GFT_ERROR_STATE, "finish comes");
  ASSERT_OK(gft_sumcheck_finish(prover, messages, error));
  ASSERT_REFUSED(gft_sumcheck_finish(prover, messages, error), GFT_ERROR_STATE, "sumcheck_begin");
}

static void a_refused_call_leaves_the_run_as_it_was(void **state) {
  (void)state;
  uint8_t clean[MESSAGES_BYTES] = {0};
  uint8_t meddled[MESSAGES_BYTES] = {0};
  run(clean, false);
  run(meddled, true);
  assert_memory_equal(clean, meddled, sizeof clean);
}

static void a_run_can_be_abandoned_in_any_round(void **state) {
  (void)state;
  uint8_t first[MESSAGES_BYTES];
  uint8_t again[MESSAGES_BYTES];
  run(first, false);
  for (size_t stop = 0; stop < ROUNDS; stop++) {
    ASSERT_OK(begin(2, COUNT, &fixture.launch));
    for (size_t round = 0; round < stop; round++) {
      ASSERT_OK(gft_sumcheck_round(fixture.prover, again, &test_error));
      ASSERT_OK(gft_sumcheck_bind(fixture.prover, again, &test_error));
    }
    if (stop % 2 == 0) {
      ASSERT_OK(gft_sumcheck_abandon(fixture.prover, &test_error));
      ASSERT_REFUSED(gft_sumcheck_round(fixture.prover, again, &test_error), GFT_ERROR_STATE,
                     "no run is");
    }
    run(again, false);
    assert_memory_equal(first, again, sizeof first);
  }
  ASSERT_OK(gft_sumcheck_abandon(fixture.prover, &test_error));
}

static void says_when_a_round_is_ready(void **state) {
  (void)state;
  gft_sumcheck *prover = fixture.prover;
  int ready = 0;
  ASSERT_OK(gft_sumcheck_abandon(prover, &test_error));
  ASSERT_REFUSED(gft_sumcheck_ready(prover, &ready, &test_error), GFT_ERROR_STATE, "no run is");
  ASSERT_OK(begin(2, COUNT, &fixture.launch));
  ASSERT_REFUSED(gft_sumcheck_ready(prover, NULL, &test_error), GFT_ERROR_ARGUMENT, "NULL");
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  ASSERT_OK(gft_sumcheck_ready(prover, &ready, &test_error));
  assert_int_equal(ready, 1);
}

static void sleeps_until_a_round_is_ready(void **state) {
  (void)state;
  gft_sumcheck *prover = fixture.prover;
  int ready = 0;
  ASSERT_OK(gft_sumcheck_abandon(prover, &test_error));
  ASSERT_REFUSED(gft_sumcheck_wait(prover, &test_error), GFT_ERROR_STATE, "gft_sumcheck_wait is");
  ASSERT_OK(begin(2, COUNT, &fixture.launch));
  ASSERT_OK(gft_sumcheck_wait(prover, &test_error));
  ASSERT_OK(gft_sumcheck_ready(prover, &ready, &test_error));
  assert_int_equal(ready, 1);
}

/* A pass of no blocks stands for one that dies before it answers. */
static void begin_with_a_silent_pass(void) {
  PassSchedule *schedule = fixture.plan->state;
  PassSchedule sound = *schedule;
  schedule->first_sums.block_limit = 0;
  ASSERT_OK(begin(2, COUNT, &fixture.launch));
  *schedule = sound;
}

static void a_pass_that_never_answers_ends_only_its_own_run(void **state) {
  (void)state;
  uint8_t first[MESSAGES_BYTES];
  uint8_t again[MESSAGES_BYTES];
  run(first, false);
  begin_with_a_silent_pass();
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  ASSERT_REFUSED(gft_sumcheck_ready(fixture.prover, &(int){0}, &test_error), GFT_ERROR_DEVICE,
                 "without an");
  begin_with_a_silent_pass();
  ASSERT_REFUSED(gft_sumcheck_wait(fixture.prover, &test_error), GFT_ERROR_DEVICE, "without an");
  begin_with_a_silent_pass();
  gft_sumcheck *prover = fixture.prover;
  ASSERT_REFUSED(gft_sumcheck_round(prover, again, &test_error), GFT_ERROR_DEVICE, "without an");
  ASSERT_REFUSED(gft_sumcheck_round(prover, again, &test_error), GFT_ERROR_STATE, "no run is");
  run(again, false);
  assert_memory_equal(first, again, sizeof first);
}

static void *read_round(void *message) {
  return gft_sumcheck_round(fixture.prover, message, &test_error) == GFT_OK ? message : NULL;
}

/* Each pass is queued on one thread's stream, and waited for by a thread that has another. */
static void a_run_on_the_per_thread_stream_can_move_between_threads(void **state) {
  (void)state;
  uint8_t expected[MESSAGES_BYTES];
  uint8_t message[3 * BYTES];
  run(expected, false);
  gft_launch launch = fixture.launch;
  launch.stream = (void *)2; /* cudaStreamPerThread */
  ASSERT_OK(begin(2, COUNT, &launch));
  for (size_t round = 0; round < ROUNDS; round++) {
    pthread_t thread;
    void *result = NULL;
    assert_int_equal(pthread_create(&thread, NULL, read_round, message), 0);
    assert_int_equal(pthread_join(thread, &result), 0);
    assert_non_null(result);
    assert_memory_equal(message, expected + round * sizeof message, sizeof message);
    ASSERT_OK(gft_sumcheck_bind(fixture.prover, fixture.challenges[round], &test_error));
  }
}

static void refuses_a_stream_that_is_being_captured(void **state) {
  (void)state;
  if (!test_on_gpu()) {
    skip();
  }
  struct Capture {
    CUresult (*begin)(CUstream stream, int mode);
    CUresult (*end)(CUstream stream, void **graph);
    CUresult (*destroy)(void *graph);
  } capture;
  const Symbol symbols[] = {
      {"cuStreamBeginCapture_v2", offsetof(struct Capture, begin)},
      {"cuStreamEndCapture", offsetof(struct Capture, end)},
      {"cuGraphDestroy", offsetof(struct Capture, destroy)},
  };
  assert_null(library_bind("libcuda.so.1", symbols, COUNT_OF(symbols), &capture));
  Device *device = fixture.plan->device;
  gft_launch launch = fixture.launch;
  void *graph = NULL;
  ASSERT_OK(device_stream_create(device, &launch.stream, &test_error));
  ASSERT_OK(cuda_enter(device, &test_error));
  assert_int_equal(capture.begin(launch.stream, 0), CUDA_SUCCESS);
  ASSERT_REFUSED(begin(2, COUNT, &launch), GFT_ERROR_ARGUMENT, "outside any CUDA graph");
  assert_int_equal(capture.end(launch.stream, &graph), CUDA_SUCCESS); /* it is not spoilt */
  ASSERT_OK(cuda_leave(device, capture.destroy(graph), "cuGraphDestroy", &test_error));
  device_stream_free(device, launch.stream);
}

static void refuses_bad_tables(void **state) {
  (void)state;
  assert_int_equal(gft_sumcheck_degree(fixture.prover), 2);
  assert_int_equal(gft_sumcheck_table_count(fixture.prover), 2);
  ASSERT_REFUSED(begin(1, COUNT, &fixture.launch), GFT_ERROR_ARGUMENT, "that is 2, not 1");
  ASSERT_REFUSED(begin(2, 0, &fixture.launch), GFT_ERROR_ARGUMENT, "power of two");
  ASSERT_REFUSED(begin(2, COUNT, NULL), GFT_ERROR_ARGUMENT, "scratch");
  void *missing[] = {fixture.tables[0], NULL};
  ASSERT_REFUSED(gft_sumcheck_begin(fixture.prover, missing, 2, 2, NULL, 0, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "right must not be NULL");
  ASSERT_REFUSED(gft_sumcheck_begin(fixture.prover, fixture.tables, 2, 2, fixture.challenges, 1,
                                    NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "eq_weighted");
}

static void refuses_bad_points_and_challenges(void **state) {
  (void)state;
  gft_plan_options options = {.expr = "a*b", .field = "x^4+x+1", .eq_weighted = 1};
  gft_plan *plan = test_plan("sumcheck", options);
  gft_sumcheck *prover = NULL;
  gft_error *error = &test_error;
  ASSERT_OK(gft_sumcheck_create(&prover, plan, error));
  uint8_t *values = test_upload((uint8_t[]){1, 2, 3, 4}, 4);
  void *apart[] = {values, values + 2};
  void *overlapping[] = {values, values + 1};
  uint8_t good[3] = {5};
  uint8_t bad = 16;
  ASSERT_REFUSED(gft_sumcheck_begin(prover, overlapping, 2, 2, good, 1, NULL, error),
                 GFT_ERROR_ARGUMENT, "a and b overlap");
  ASSERT_REFUSED(gft_sumcheck_begin(prover, apart, 2, 2, NULL, 0, NULL, error), GFT_ERROR_ARGUMENT,
                 "needs 1");
  ASSERT_REFUSED(gft_sumcheck_begin(prover, apart, 2, 2, &bad, 1, NULL, error), GFT_ERROR_ARGUMENT,
                 "point");
  ASSERT_OK(gft_sumcheck_begin(prover, apart, 2, 2, good, 1, NULL, error));
  ASSERT_OK(gft_sumcheck_round(prover, good, error));
  ASSERT_REFUSED(gft_sumcheck_bind(prover, &bad, error), GFT_ERROR_ARGUMENT, "challenge");
  gft_sumcheck_free(prover);
  test_release(values);
  gft_plan_free(plan);
}

static void refuses_bad_problems(void **state) {
  (void)state;
  static const struct {
    gft_plan_options options;
    const char *message;
  } PROBLEMS[] = {
      {{.expr = "a^4*b^5"}, "degree 9, past sumcheck's limit of 8"},
      {{.expr = "a^4", .field = "x^2+x+1"}, "needs 5 points, and the field has only 4"},
      {{.expr = "a^8", .field = "x^3+x+1"}, "needs 9 points"},
      {{.expr = "a", .bind = "high"}, "choose top or low"},
      {{.expr = "a", .size = 24}, "power of two"},
  };
  for (size_t i = 0; i < COUNT_OF(PROBLEMS); i++) {
    gft_plan_options options = PROBLEMS[i].options;
    options.struct_size = sizeof options;
    gft_plan *plan = NULL;
    ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "sumcheck", &options, &test_error),
                   GFT_ERROR_ARGUMENT, PROBLEMS[i].message);
  }
}

/* With one table and one round a pass, the extra memory is the largest share that it can be. */
static void needs_little_extra_memory(void **state) {
  (void)state;
  uint64_t size = 1 << 26;
  for (uint64_t keep = 0; keep < 2; keep++) {
    gft_plan_options options = {
        .expr = "a", .bind = "low", .eq_weighted = 1, .keep_tables = keep, .variant = "first=1"};
    gft_plan *plan = test_plan("sumcheck", options);
    assert_in_range(gft_plan_scratch_bytes(plan, size), 1, size * BYTES * (keep ? 51 : 1) / 100);
    gft_plan_free(plan);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_refused_call_leaves_the_run_as_it_was),
      cmocka_unit_test(a_run_can_be_abandoned_in_any_round),
      cmocka_unit_test(says_when_a_round_is_ready),
      cmocka_unit_test(sleeps_until_a_round_is_ready),
      cmocka_unit_test(a_pass_that_never_answers_ends_only_its_own_run),
      cmocka_unit_test(a_run_on_the_per_thread_stream_can_move_between_threads),
      cmocka_unit_test(refuses_a_stream_that_is_being_captured),
      cmocka_unit_test(refuses_bad_tables),
      cmocka_unit_test(refuses_bad_points_and_challenges),
      cmocka_unit_test(refuses_bad_problems),
      cmocka_unit_test(needs_little_extra_memory),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
