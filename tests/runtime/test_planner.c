/* How plans are made: options, the look-up order, and how little of the toolchain each step uses.
 */
#include "runtime/core/plan.h"
#include "tests/support/plans.h"

#include <stdlib.h>

#define TUNED "clmul=clmad,karatsuba=0,reduce=barrett,block=128,items=2,waves=4"

static gft_plan *make_mul(gft_context *context, uint64_t size, const char *variant) {
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.size = size;
  options.variant = variant;
  gft_plan *plan = NULL;
  ASSERT_OK(gft_plan_create(&plan, context, "mul", &options, &test_error));
  return plan;
}

static void record_result(gft_context *context, const char *variant, double seconds) {
  Subject subject = {device_info(context->device)->model, "mul", "field=gf128"};
  Result result = {.shape = "size=4096", .compiler = "test", .seconds = seconds, .samples = 1};
  result.final_at = 1;
  string_copy(result.variant, sizeof result.variant, variant);
  result.source = sha256_digest(variant, strlen(variant));
  result.recipe = sha256_digest("", 0);
  ASSERT_OK(store_save_results(context->store, &subject, &result, 1, &test_error));
}

/* A fresh context on a database where TUNED has won and is compiled. `change` may spoil its build.
 */
static gft_context *tuned_context(const char *database, void (*change)(Build *build)) {
  gft_context *context = test_open_context(test_path(database));
  record_result(context, TUNED, 1);
  gft_plan_free(make_mul(context, 4096, NULL));
  BuildKey key = {"mul", "field=gf128", TUNED, context->architecture};
  Build build = {0};
  bool found = false;
  ASSERT_OK(store_load_build(context->store, &key, &build, &found, &test_error));
  assert_true(found);
  if (change != NULL) {
    change(&build);
    ASSERT_OK(store_save_build(context->store, &key, &build, &test_error));
  }
  text_free(&build.image.code);
  gft_context_close(context);
  return test_open_context(test_path(database));
}

static void assert_plan(gft_plan *plan, gft_origin origin, const char *variant) {
  assert_string_equal(gft_origin_name(gft_plan_origin(plan)), gft_origin_name(origin));
  ASSERT_CONTAINS(gft_plan_variant(plan), variant);
  gft_plan_free(plan);
}

static void a_tuned_plan_needs_neither_generator_nor_compiler(void **state) {
  (void)state;
  gft_context *context = tuned_context("tuned.db", NULL);
  assert_plan(make_mul(context, 4096, NULL), GFT_ORIGIN_TUNED, TUNED);
  assert_plan(make_mul(context, 100, NULL), GFT_ORIGIN_NEAREST, TUNED);
  assert_plan(make_mul(context, 100, TUNED), GFT_ORIGIN_REQUESTED, TUNED);
  assert_null(context->generator);
  assert_null(context->compiler);
  gft_context_close(context);
}

static void other_recipe(Build *build) {
  build->recipe = sha256_digest("earlier", 7);
}

static void other_source(Build *build) {
  other_recipe(build);
  build->source = build->recipe;
}

static void unloadable_code(Build *build) {
  memset(build->image.code.data, 0, build->image.code.length);
}

static void code_of_another_recipe_is_kept_if_its_source_is_the_same(void **state) {
  (void)state;
  gft_context *context = tuned_context("recipe.db", other_recipe);
  assert_plan(make_mul(context, 4096, NULL), GFT_ORIGIN_TUNED, TUNED);
  assert_non_null(context->generator);
  assert_null(context->compiler);
  gft_context_close(context);
  context = test_open_context(test_path("recipe.db"));
  assert_plan(make_mul(context, 4096, NULL), GFT_ORIGIN_TUNED, TUNED);
  assert_null(context->generator);
  gft_context_close(context);
}

static void stale_or_unloadable_code_is_compiled_again(void **state) {
  (void)state;
  gft_context *contexts[] = {tuned_context("source.db", other_source),
                             tuned_context("unloadable.db", unloadable_code)};
  for (size_t i = 0; i < COUNT_OF(contexts); i++) {
    assert_plan(make_mul(contexts[i], 4096, NULL), GFT_ORIGIN_TUNED, TUNED);
    assert_non_null(contexts[i]->compiler);
    gft_context_close(contexts[i]);
  }
}

static void an_untuned_plan_is_compiled_once(void **state) {
  (void)state;
  for (int pass = 0; pass < 2; pass++) {
    gft_context *context = test_open_context(test_path("untuned.db"));
    gft_plan *plan = make_mul(context, 0, NULL);
    assert_in_range(gft_plan_origin(plan), GFT_ORIGIN_SHIPPED, GFT_ORIGIN_MODEL);
    assert_int_equal(context->compiler != NULL, pass == 0);
    gft_plan_free(plan);
    gft_context_close(context);
  }
}

static void free_axes_take_the_best_known_values(void **state) {
  (void)state;
  const char *slower = "clmul=imad,karatsuba=0,reduce=shift,block=512,items=1,waves=2";
  gft_context *context = test_open_context(test_path("pins.db"));
  record_result(context, TUNED, 1);
  record_result(context, slower, 2);
  assert_plan(make_mul(context, 0, "clmul=imad"), GFT_ORIGIN_REQUESTED, slower);
  assert_plan(make_mul(context, 0, " Waves = 16 "), GFT_ORIGIN_REQUESTED,
              "reduce=barrett,block=128,items=2,waves=16");
  gft_context_close(context);
}

static void a_winner_that_no_longer_exists_is_not_called_tuned(void **state) {
  (void)state;
  gft_context *context = test_open_context(test_path("gone.db"));
  record_result(context, "clmul=clmad,karatsuba=0,reduce=fold,block=96,items=1,waves=4", 1);
  assert_plan(make_mul(context, 4096, NULL), GFT_ORIGIN_MODEL, "block=128");
  gft_context_close(context);
}

static void assert_plan_refused(const char *operation, gft_plan_options options, const char *part) {
  gft_plan *plan = NULL;
  options.struct_size = sizeof options;
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), operation, &options, &test_error),
                 GFT_ERROR_ARGUMENT, part);
  assert_null(plan);
}

static void bad_requests_name_the_cure(void **state) {
  (void)state;
  assert_plan_refused("div", (gft_plan_options){0}, "choose from mul, dot");
  assert_plan_refused(NULL, (gft_plan_options){0}, "no operation");
  assert_plan_refused("mul", (gft_plan_options){.lanes = 2}, "does not take the option lanes");
  assert_plan_refused("ghash", (gft_plan_options){.field = "gf64"}, "not take the option field");
  assert_plan_refused("map", (gft_plan_options){0}, "needs the option expr");
  assert_plan_refused("mul", (gft_plan_options){.size = UINT64_MAX}, "past the limit");
  assert_plan_refused("mul", (gft_plan_options){.variant = "blocks=1"}, "choose from clmul, ");
  assert_plan_refused("mul", (gft_plan_options){.variant = "block=7"}, "128, 256, 512, 1024");
}

static void option_structs_may_be_shorter_or_longer(void **state) {
  (void)state;
  struct {
    gft_plan_options known;
    uint64_t later;
  } options = {.known = {.field = "gf64", .lanes = 3}};
  gft_context *context = test_context();
  gft_plan *plan = NULL;
  ASSERT_REFUSED(gft_plan_create(&plan, context, "mul", &options.known, &test_error),
                 GFT_ERROR_ARGUMENT, "GFT_PLAN_OPTIONS");

  options.known.struct_size = offsetof(gft_plan_options, variant);
  ASSERT_OK(gft_plan_create(&plan, context, "mul", &options.known, &test_error));
  assert_int_equal(gft_plan_element_bytes(plan), 8);
  gft_plan_free(plan);

  options.known.lanes = 0;
  options.known.struct_size = sizeof options;
  ASSERT_OK(gft_plan_create(&plan, context, "mul", &options.known, &test_error));
  gft_plan_free(plan);
  options.later = 1;
  ASSERT_REFUSED(gft_plan_create(&plan, context, "mul", &options.known, &test_error),
                 GFT_ERROR_UNSUPPORTED, "does not know");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tuned_plan_needs_neither_generator_nor_compiler),
      cmocka_unit_test(code_of_another_recipe_is_kept_if_its_source_is_the_same),
      cmocka_unit_test(stale_or_unloadable_code_is_compiled_again),
      cmocka_unit_test(an_untuned_plan_is_compiled_once),
      cmocka_unit_test(free_axes_take_the_best_known_values),
      cmocka_unit_test(a_winner_that_no_longer_exists_is_not_called_tuned),
      cmocka_unit_test(bad_requests_name_the_cure),
      cmocka_unit_test(option_structs_may_be_shorter_or_longer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
