/* Living inside a caller's CUDA program: its graphs and its contexts. These need a GPU. */
#include "base/library.h"
#include "runtime/device/private.h"
#include "tests/support/workloads.h"

#define CALLER_FUNCTIONS(X)                                                                        \
  X(cuCtxGetCurrent, (CUcontext *))                                                                \
  X(cuCtxCreate_v2, (CUcontext *, unsigned, CUdevice))                                             \
  X(cuCtxDestroy_v2, (CUcontext))                                                                  \
  X(cuStreamBeginCapture_v2, (CUstream, int))                                                      \
  X(cuStreamEndCapture, (CUstream, void **))                                                       \
  X(cuGraphInstantiateWithFlags, (void **, void *, unsigned long long))                            \
  X(cuGraphLaunch, (void *, CUstream))                                                             \
  X(cuGraphExecDestroy, (void *))                                                                  \
  X(cuGraphDestroy, (void *))

#define POINTER(name, parameters) CUresult(*name) parameters;
typedef struct Caller {
  CALLER_FUNCTIONS(POINTER)
} Caller;

#define SYMBOL(name, parameters) {#name, offsetof(Caller, name)},
static const Symbol SYMBOLS[] = {CALLER_FUNCTIONS(SYMBOL)};

enum {
  CU_STREAM_CAPTURE_MODE_GLOBAL = 0 /* the strictest: any allocation or wait spoils the capture */
};

static Caller caller;

#define ASSERT_CUDA(name, ...) assert_int_equal(caller.name(__VA_ARGS__), CUDA_SUCCESS)

static void need_gpu(void) {
  if (!test_on_gpu()) {
    skip();
  }
  assert_null(library_bind("libcuda.so.1", SYMBOLS, COUNT_OF(SYMBOLS), &caller));
}

static void assert_replays_match_launches(const gft_plan *plan, const Execution *launched) {
  Execution replayed = execution_open(plan);
  CUstream stream = replayed.launch.stream;
  Digest untouched = execution_digest(&replayed);
  void *graph = NULL;
  void *executable = NULL;
  ASSERT_OK(cuda_enter(plan->device, &test_error));
  ASSERT_CUDA(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  assert_true(device_stream_capturing(plan->device, stream));
  ASSERT_OK(execution_run(&replayed, &test_error));
  ASSERT_CUDA(cuStreamEndCapture, stream, &graph);
  assert_false(device_stream_capturing(plan->device, stream));
  assert_string_equal(execution_digest(&replayed).hex, untouched.hex);
  ASSERT_CUDA(cuGraphInstantiateWithFlags, &executable, graph, 0);
  for (int replay = 0; replay < 3; replay++) {
    ASSERT_CUDA(cuGraphLaunch, executable, stream);
    ASSERT_OK(execution_run(launched, &test_error));
    assert_string_equal(execution_digest(&replayed).hex, execution_digest(launched).hex);
  }
  ASSERT_CUDA(cuGraphExecDestroy, executable);
  ASSERT_CUDA(cuGraphDestroy, graph);
  ASSERT_OK(cuda_leave(plan->device, CUDA_SUCCESS, "", &test_error));
  execution_close(&replayed);
}

static void assert_capturable(const char *operation, gft_plan_options options) {
  gft_plan *plan = test_plan(operation, options);
  Execution launched = execution_open(plan);
  if (!launched.workload.waits) {
    print_message("%s\n", operation);
    assert_replays_match_launches(plan, &launched);
  }
  execution_close(&launched);
  gft_plan_free(plan);
}

static void every_launch_that_does_not_wait_can_be_captured(void **state) {
  (void)state;
  need_gpu();
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    assert_capturable(operation_at(i)->name, test_small_options(operation_at(i), 0));
  }
  /* This shape's workload has batches and streamed messages too. */
  assert_capturable("ghash", (gft_plan_options){.size = 1501, .batch = 37});
}

static void assert_plan_leaves_current(gft_context *context, CUcontext expected) {
  gft_plan *plan = NULL;
  ASSERT_OK(gft_plan_create(&plan, context, "square", NULL, &test_error));
  gft_plan_free(plan);
  CUcontext current = NULL;
  ASSERT_CUDA(cuCtxGetCurrent, &current);
  assert_ptr_equal(current, expected);
}

static void the_callers_context_can_be_used_and_stays_current(void **state) {
  (void)state;
  need_gpu();
  assert_plan_leaves_current(test_context(), NULL);
  CUcontext own = NULL;
  ASSERT_CUDA(cuCtxCreate_v2, &own, 0, test_context()->device->handle);
  assert_plan_leaves_current(test_context(), own);
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = test_device_name();
  options.database = ":memory:";
  options.cuda_context = own;
  gft_context *context = NULL;
  ASSERT_OK(gft_context_open(&context, &options, &test_error));
  assert_plan_leaves_current(context, own);
  gft_context_close(context);
  ASSERT_CUDA(cuCtxDestroy_v2, own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_launch_that_does_not_wait_can_be_captured),
      cmocka_unit_test(the_callers_context_can_be_used_and_stays_current),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
