/* Every template compiles with NVRTC, which rejects C that `host` accepts. No GPU is needed. */
#include "tests/support/kernels.h"
#include "tests/support/workloads.h"

static Generator *generator;

static int open_generator(void **state) {
  (void)state;
  ASSERT_OK(generator_open(&generator, &test_error));
  return 0;
}

static int close_generator(void **state) {
  (void)state;
  generator_close(generator);
  return 0;
}

static void assert_compiles(const Compiler *compiler, const Target *target,
                            const Operation *operation, const gft_plan_options *options) {
  Request *request = NULL;
  ASSERT_OK(request_create(&request, operation, options, &test_error));
  Job job = request_job(request, target);
  Candidate candidate;
  Source source = {0};
  Image image = {0};
  if (generator_complete(generator, &job, NULL, NULL, &candidate, &test_error) != GFT_OK ||
      generator_write(generator, &job, candidate.variant, &source, &test_error) != GFT_OK ||
      compiler_compile(compiler, &source, &image, &test_error) != GFT_OK) {
    fail_msg("%s: %s", operation->name, test_error.message);
  }
  for (size_t i = 0; i < image.entries.count; i++) {
    assert_in_range(image.entries.items[i].registers, 1, 255);
    assert_in_range(image.entries.items[i].shared_bytes, 0, target->max_shared_bytes);
  }
  text_free(&image.code);
  text_free(&source.text);
  request_free(request);
}

static void assert_every_template_compiles(Model model, uint32_t shared_kib) {
  Compiler *compiler = test_nvrtc(model.capability);
  Target target = {model, shared_kib << 10, compiler_clmad_obstacle(compiler)};
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    assert_compiles(compiler, &target, operation_at(i), &operation_at(i)->cases[0].options);
  }
  /* Packed bits have kernels of their own, which take all the shared memory that they can. */
  gft_plan_options from_bits = {
      .expr = "a*b+r*a", .scalars = "r", .bind = "low", .row_bits = 64, .size = 1 << 20};
  assert_compiles(compiler, &target, &SUMCHECK_OPERATION, &from_bits);
  compiler_close(compiler);
}

/* Integer multiplies compile slowly, so this takes only a template that uses the warp's sum. */
static void sm_75_which_lacks_clmad(void **state) {
  (void)state;
  Compiler *compiler = test_nvrtc(75);
  Target target = {{.name = "Tesla T4", .capability = 75, .sm_count = 40},
                   64 << 10,
                   compiler_clmad_obstacle(compiler)};
  const Operation *dot = NULL;
  ASSERT_OK(operation_find(&dot, "dot", &test_error));
  assert_compiles(compiler, &target, dot, &dot->cases[0].options);
  compiler_close(compiler);
}

static void sm_80(void **state) {
  (void)state;
  assert_every_template_compiles(
      (Model){.name = "NVIDIA A100-SXM4-80GB", .capability = 80, .sm_count = 108}, 163);
}

static void sm_90(void **state) {
  (void)state;
  assert_every_template_compiles((Model){.name = "NVIDIA H200", .capability = 90, .sm_count = 132},
                                 227);
}

static void sm_120(void **state) {
  (void)state;
  assert_every_template_compiles(
      (Model){.name = "NVIDIA GeForce RTX 5090", .capability = 120, .sm_count = 170}, 99);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sm_75_which_lacks_clmad),
      cmocka_unit_test(sm_80),
      cmocka_unit_test(sm_90),
      cmocka_unit_test(sm_120),
  };
  return cmocka_run_group_tests(tests, open_generator, close_generator);
}
