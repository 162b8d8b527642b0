#include "db/shipped.h"
#include "runtime/core/operation.h"
#include "tests/support/kernels.h"
#include "tests/support/tuning.h"
#include "tuner/imitation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MUL "mul", "--device", "host", "--size", "512"
#define ARITHMETIC "clmul=clmad,karatsuba=1,reduce=shift"

static const Target H200 = {
    .model = {.name = "NVIDIA H200", .capability = 90, .sm_count = 132, .sm_mhz = 1980},
    .max_shared_bytes = 227 << 10};

static Generator *generator;

static int open_generator(void **state) {
  ASSERT_OK(generator_open(&generator, &test_error));
  return test_confine_temporaries(state);
}

static int close_generator(void **state) {
  (void)state;
  generator_close(generator);
  return 0;
}

static Request *products(uint64_t size) {
  const Operation *mul = NULL;
  Request *request = NULL;
  ASSERT_OK(operation_find(&mul, "mul", &test_error));
  ASSERT_OK(request_create(&request, mul, &(gft_plan_options){.size = size}, &test_error));
  return request;
}

static void an_estimate_is_the_scaled_time_or_the_traffic(void **state) {
  (void)state;
  Imitation imitation;
  ASSERT_OK(imitation_prepare(&imitation, generator, &H200, "5090", &test_error));
  assert_string_equal(imitation.card.target.model.name, "imitated RTX 5090");
  assert_int_equal(imitation.card.target.max_shared_bytes, 99 << 10);
  Request *request = products(1 << 26);
  Job job = request_job(request, &imitation.card.target);
  Candidate usual;
  ASSERT_OK(generator_complete(generator, &job, NULL, NULL, &usual, &test_error));
  Result results[] = {{.seconds = 1, .sm_mhz = 1980}, {.seconds = 1e-3}, {.seconds = 2e-3}};
  for (size_t i = 0; i < COUNT_OF(results); i++) {
    string_copy(results[i].variant, VARIANT_CAPACITY, usual.variant);
    ASSERT_OK(imitation_estimate(&imitation, generator, request, &results[i], &test_error));
  }
  assert_true(fabs(results[0].seconds - 132 * 1.98 / (170 * 2.41)) < 1e-9);
  assert_int_equal(results[0].sm_mhz, 0);
  assert_true(fabs(results[2].seconds / (48 * 0x1p26 / (0.89 * 1792e9)) - 1) < 1e-3);
  assert_true(results[1].seconds < results[2].seconds);
  request_free(request);
}

/* Counts the instructions of a cubin that have clmad's opcode. Each is 16 bytes. */
static size_t count_clmad(const Image *image) {
  const unsigned opcode = 0x2c;
  size_t count = 0;
  const uint8_t *bytes = (const uint8_t *)image->code.data;
  for (size_t at = 0; at + 16 <= image->code.length; at += 16) {
    count += (bytes[at] | (bytes[at + 1] & 1U) << 8) == opcode && bytes[at + 1] >> 4 == 7;
  }
  return count;
}

static void every_clmad_becomes_sixteen_on_the_cards_sm(void **state) {
  (void)state;
  Imitation imitation;
  gft_context context = {.compiler = test_nvrtc(90)};
  if (compiler_clmad_obstacle(context.compiler) != NULL) {
    compiler_close(context.compiler);
    skip();
  }
  ASSERT_OK(imitation_prepare(&imitation, generator, &H200, "RTX 4090", &test_error));
  imitation_disguise(&imitation, &context);
  Request *request = products(1 << 20);
  Job job = request_job(request, &context.target);
  Candidate candidate;
  Source source = {0};
  Image real = {0};
  Image imitated = {0};
  const char *pins = ARITHMETIC ",block=256,items=1";
  ASSERT_OK(generator_complete(generator, &job, pins, NULL, &candidate, &test_error));
  ASSERT_OK(generator_write(generator, &job, candidate.variant, &source, &test_error));
  ASSERT_OK(compiler_compile(context.compiler, &source, &real, &test_error));
  ASSERT_OK(context.compile(&context, &source, &imitated, &test_error));
  assert_true(count_clmad(&real) >= 6);
  assert_int_equal(count_clmad(&imitated), 16 * count_clmad(&real));
  assert_int_equal((228 << 10) / (imitated.entries.items[0].shared_bytes + 1024), 1536 / 256);
  text_free(&imitated.code);
  text_free(&real.code);
  text_free(&source.text);
  request_free(request);
  compiler_close(context.compiler);
}

static void assert_reaches_no_plan(const char *variant) {
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = "host";
  options.database = test_path("command.db");
  gft_context *context = NULL;
  ASSERT_OK(gft_context_open(&context, &options, &test_error));
  BuildKey key = {"mul", "field=gf128", variant, context->architecture};
  Build build = {0};
  bool found = true;
  ASSERT_OK(store_load_build(context->store, &key, &build, &found, &test_error));
  assert_false(found);

  gft_plan *plan = NULL;
  gft_plan_options wanted = {.struct_size = sizeof wanted, .size = 512, .variant = variant};
  ASSERT_OK(gft_plan_create(&plan, context, "mul", &wanted, &test_error));
  assert_non_null(context->compiler);
  ASSERT_OK(store_load_build(context->store, &key, &build, &found, &test_error));
  assert_int_equal(build.image.entries.items[0].shared_bytes, 0);
  text_free(&build.image.code);
  gft_plan_free(plan);
  wanted.variant = NULL;
  ASSERT_OK(gft_plan_create(&plan, context, "mul", &wanted, &test_error));
  assert_int_equal(gft_plan_origin(plan), GFT_ORIGIN_MODEL);
  gft_plan_free(plan);
  gft_context_close(context);
}

static void estimates_are_labelled_kept_apart_and_shipped(void **state) {
  (void)state;
  const char *out = assert_exit(GFTUNE("tune", MUL, "--imitate", "5090", "--budget", "0.1"), 0).out;
  assert_report_fits(out);
  ASSERT_CONTAINS(out, "on imitated RTX 5090 on host");
  ASSERT_CONTAINS(out, "every time is an estimate");
  ASSERT_CONTAINS(assert_exit(GFTUNE("db", "list"), 0).out, "imitated RTX 5090");

  out = assert_exit(GFTUNE("bench", MUL, "--imitate", "rtx 5090", "--json"), 0).out;
  ASSERT_CONTAINS(out, "\"imitated_on\": \"host");
  ASSERT_CONTAINS(out, "\"label\": \"gftune\",\n          \"origin\": \"tuned\"");
  ASSERT_CONTAINS(out, "Hopper's choice");

  out = assert_exit(GFTUNE("explore", MUL, "--imitate", "5090", "--budget", "0.01"), 0).out;
  ASSERT_CONTAINS(out, "products/s, imitated");
  assert_null(strstr(out, "Measurements"));

  out = assert_exit(GFTUNE("db", "export", "--format", "shipped", "--gpu", "imitated"), 0).out;
  Model model;
  Results shipped;
  assert_true(shipped_model(out, &model) && model_is_imitated(&model));
  ASSERT_OK(shipped_results(out, "mul", "field=gf128", "size=512", &shipped, &test_error));
  assert_reaches_no_plan(shipped.items[0].variant);
  free(shipped.items);
}

static void what_cannot_be_imitated_is_refused(void **state) {
  (void)state;
  assert_command_fails(GFTUNE("tune", MUL, "--imitate", "V100"), 2, "choose from A100");
  assert_command_fails(GFTUNE("tune", MUL, "--imitate", "B200"), 2, "the B200 is none");
  assert_command_fails(GFTUNE("tune", MUL, "--imitate", "T4"), 2, "the T4 is none");
  assert_command_fails(GFTUNE("bench", MUL, "--imitate", "5090", "--from-host"), 2, "leave out");
  assert_command_fails(GFTUNE("explore", "--imitate", "5090", "--gpu", "A100"), 2, "keep one");
  Imitation imitation;
  const Target h20 = {.model = {.name = "NVIDIA H20", .capability = 90, .sm_count = 78}};
  assert_int_equal(imitation_prepare(&imitation, generator, &h20, "5090", &test_error),
                   GFT_ERROR_UNSUPPORTED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_estimate_is_the_scaled_time_or_the_traffic),
      cmocka_unit_test(every_clmad_becomes_sixteen_on_the_cards_sm),
      cmocka_unit_test(estimates_are_labelled_kept_apart_and_shipped),
      cmocka_unit_test(what_cannot_be_imitated_is_refused),
  };
  return cmocka_run_group_tests(tests, open_generator, close_generator);
}
