#include "runtime/ops/own/own.h"
#include "tests/support/plans.h"
#include "tests/support/results.h"
#include "tests/support/tuning.h"

#include <stdio.h>

#define OUTPUT "buffers = { { name = 'out', role = 'output' } }"

static void assert_file_refused(const char *script, const char *kernel, const char *message) {
  OwnKernel *kernels = NULL;
  const Operation *operation = NULL;
  const char *path = test_kernel_files("bad", script, kernel);
  ASSERT_REFUSED(own_kernel_read(&kernels, path, &operation, &test_error), GFT_ERROR_ARGUMENT,
                 message);
  own_kernels_free(kernels);
}

static void mistakes_in_the_files_are_given_their_lines(void **state) {
  (void)state;
  static const char *const MISTAKES[][2] = {
      {"return {\n size = = 1 }", "bad.lua:2: unexpected symbol"},
      {"local a\nlocal b = a.b", "bad.lua:2: attempt to index"},
      {"\nprint(1)", "bad.lua:2: attempt to call a nil value (global 'print')"},
      {"return { buffers = {\n { name = 'new', role = 'output' } } }", "bad.lua:2: the name new"},
      {"\n\nreturn 7", "bad.lua:3: what the file returns must be a table"},
      {"\nreturn {}", "bad.lua:2: what the file returns needs the key buffers"},
      {"return { " OUTPUT ",\n -- sise\n sise = 1 }",
       "bad.lua:3: what the file returns has no key"},
      {"return { " OUTPUT ",\n size = 0.5 }", "bad.lua:2: size must be a whole number"},
      {"return { " OUTPUT ",\n field = 'a,b' }", "bad.lua:2: field must be"},
      {"return { buffers = {\n { name = 'a', role = 'input' },\n { name = 'b', role = 'out' } } }",
       "bad.lua:3: role must be one of \"input\""},
      {"return { " OUTPUT ",\n\n field = 'x^4+1' }", "bad.lua:3: "},
      {"return { buffers = {\n { name = 'a;', role = 'output' } } }", "bad.lua:2: name must be"},
      {"return { buffers = {\n { name = 'size', role = 'output' } } }", "bad.lua:2: the name size"},
      {"return {\n buffers = { { name = 'a', role = 'input' } } }", "bad.lua:2: variants are"},
      {"return { " OUTPUT ", axes = {\n { name = 'block', values = { 48 } } } }",
       "bad.lua:2: the values of block must be multiples of 32"},
      {"return { " OUTPUT ", axes = { { name = 'a', values = { 1 },\n default = 2 } } }",
       "bad.lua:2: default must be one of"},
      {"return { " OUTPUT ", axes = {\n { name = 'clmul', values = { 1 } } } }",
       "bad.lua:2: the name"},
      {"return { size = 1, buffers = {\n { name = 'a', role = 'output', file = 'a' } } }",
       "bad.lua:2: a has a file, so its role must be"},
      {"return { buffers = { { name = 'a', role = 'output' },\n"
       " { name = 'b', role = 'input', file = 'b' } } }",
       "bad.lua:2: b has a file: give the size"},
      {"return { buffers = {\n { name = 'a', role = 'input', file = 'a.npy' } } }",
       "bad.lua:2: file must be the path of a raw"},
  };
  for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
    assert_file_refused(MISTAKES[i][0], SQUARING_KERNEL, MISTAKES[i][1]);
  }
  assert_file_refused("return { " OUTPUT " }", "\n#include \"mine.h\"\n", "bad.cu:2: ");
  assert_file_refused("return { " OUTPUT " }", "", "bad.cu:1: define `DEVICE void kernel");
}

static void mistakes_that_show_later_are_too(void **state) {
  (void)state;
  const char *file = test_small_kernel("late", "", "shared_bytes = function(v) return v.no + 1 end",
                                       SQUARING_KERNEL);
  assert_command_fails(TUNE(file), 2, "late.lua:7: attempt to perform arithmetic");
  test_small_kernel("late", "", "", "DEVICE void kernel(const Arguments *a) {\n  a->missing;\n}");
  assert_command_fails(TUNE(file), 1, "late.cu:2");
  assert_command_fails(TUNE(test_file("alone.lua", "", 0)), 1, "alone.cu");
  assert_command_fails(TUNE(test_path("my kernel.lua")), 2, "rename it");
  assert_command_fails(TUNE(test_path("late.cu")), 2, "give NAME.lua");
}

static void files_may_have_a_byte_order_mark_and_crlf(void **state) {
  (void)state;
  OwnKernel *kernels = NULL;
  const Operation *operation = NULL;
  const char *path =
      test_kernel_files("saved", "\xef\xbb\xbfreturn {\r\n size = 2^10,\r\n" OUTPUT "}\r\n",
                        "\xef\xbb\xbf" SQUARING_KERNEL);
  ASSERT_OK(own_kernel_read(&kernels, path, &operation, &test_error));
  assert_string_equal(operation->name, "kernel:saved");
  assert_int_equal(operation->cases[0].options.size, 1024);
  assert_null(strstr(operation->definition, "\xef\xbb\xbf"));
  own_kernels_free(kernels);
}

/* With every coefficient 1, the value at 0 is 1, and at x it has degree + 1 bits. */
static void assert_horner_works(const gft_plan *plan) {
  const uint64_t points[] = {0, 0, 2, 0};
  const uint64_t expected[] = {1, 0, 0x3f, 0};
  uint64_t coefficients[64] = {0};
  for (size_t i = 0; i < COUNT_OF(coefficients); i += 2) {
    coefficients[i] = 1;
  }
  void *buffers[] = {test_upload(NULL, sizeof expected), test_upload(points, sizeof points),
                     test_upload(coefficients, sizeof coefficients)};
  const uint64_t degree = 5;
  ASSERT_OK(gft_kernel(plan, buffers, 3, &degree, 1, 2, NULL, &test_error));
  assert_device_equal(buffers[0], expected, sizeof expected);

  ASSERT_REFUSED(gft_kernel(plan, buffers, 2, &degree, 1, 2, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "takes 3 buffers and 1 numbers");
  void *lacking[] = {buffers[0], NULL, buffers[2]};
  ASSERT_REFUSED(gft_kernel(plan, lacking, 3, &degree, 1, 2, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "points must not be NULL");
  ASSERT_OK(gft_kernel(plan, lacking, 3, &degree, 1, 0, NULL, &test_error));
  for (size_t i = 0; i < COUNT_OF(buffers); i++) {
    test_release(buffers[i]);
  }
}

static void the_example_loads_by_name_from_a_merged_database(void **state) {
  (void)state;
  const char *fleet = test_path("fleet.db");
  assert_exit(GFTUNE("tune", "examples/own/horner.lua", "--device", test_device_name(), "--size",
                     "512", "--budget", "0.5"),
              0);
  assert_exit(GFTUNE("db", "merge", test_path("command.db"), "--db", fleet), 0);

  gft_context *context = test_open_context(fleet);
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.size = 512;
  gft_plan *plan = NULL;
  ASSERT_OK(gft_plan_create(&plan, context, "kernel:horner", &options, &test_error));
  assert_int_equal(gft_plan_origin(plan), GFT_ORIGIN_TUNED);
  assert_horner_works(plan);
  gft_plan_free(plan);

  /* The database has the files too, so any other variant can be built from it. */
  options.variant = "point=prepared,unroll=4,items=2";
  ASSERT_OK(gft_plan_create(&plan, context, "kernel:horner", &options, &test_error));
  assert_horner_works(plan);
  gft_plan_free(plan);

  test_sql(fleet, "UPDATE kernels SET definition = definition || ' '");
  ASSERT_REFUSED(gft_plan_create(&plan, context, "kernel:horner", NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "gftune tune horner.lua");
  gft_context_close(context);
}

static const char *copy_listing(const char *page, const char *fence, const char *name) {
  const char *start = strstr(page, fence) + strlen(fence);
  return test_file(name, start, (size_t)(strstr(start, "```") - start));
}

static void the_manuals_kernel_compiles_and_its_variants_agree(void **state) {
  (void)state;
  Text page = {0};
  ASSERT_OK(text_read_file(&page, "docs/own-kernels.md", &test_error));
  copy_listing(page.data, "```c\n", "manual.cu");
  const char *file = copy_listing(page.data, "```lua\n", "manual.lua");
  text_free(&page);
  const char *pins = "clmul=clmad,karatsuba=0,reduce=shift,block=256,items=1,waves=2";
  CommandResult tuned = assert_exit(TUNE(file, "--variant", pins, "--budget", "inf"), 0);
  ASSERT_CONTAINS(tuned.out, "3 new, exhaustive");
}

static void a_damaged_definition_is_refused(void **state) {
  (void)state;
  OwnKernel *kernels = NULL;
  const Operation *operation = NULL;
  const char *const damaged[] = {"", "name=a\n", "name=a,buffer=out sideways element 1 0\n"};
  for (size_t i = 0; i < COUNT_OF(damaged); i++) {
    ASSERT_REFUSED(own_kernel_define(&kernels, damaged[i], &operation, &test_error),
                   GFT_ERROR_DATABASE, "tune its file again");
  }
}

static void a_gather_is_tuned_on_its_files(void **state) {
  (void)state;
  const uint32_t indices[] = {4, 0, 4};
  const char *file = test_small_kernel(
      "gather", "",
      "size = 3, check_sizes = nil, buffers = { { name = 'out', role = 'output' },"
      "{ name = 'at', role = 'input', type = 'u32', per_item = 1, file = 'my, indices' },"
      "{ name = 'from', role = 'input', file = 'table' } }",
      "DEVICE void kernel(const Arguments *a) {\n"
      "  FOR_EACH_ITEM(i, a->size) a->out[i] = a->from[a->at[i]];\n}");
  assert_command_fails(TUNE(file), 1, "my, indices");
  test_file("table", "abcde", 5);
  test_file("my, indices", indices, sizeof indices - 1);
  assert_command_fails(TUNE(file), 2, "has 11 bytes, but at takes 3 raw entries of 4 bytes");
  test_file("my, indices", indices, sizeof indices);
  assert_command_fails(TUNE(file, "--size", "9"), 2, "suit the size 3 alone");
  assert_exit(TUNE(file, "--db", test_path("gather.db")), 0);

  /* A program needs no file, even for a plan that must be built, and has its own lengths. */
  assert_int_equal(remove(test_path("table")), 0);
  gft_plan *plan = NULL;
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.field = "tower8";
  gft_context *context = test_open_context(test_path("gather.db"));
  ASSERT_OK(gft_plan_create(&plan, context, "kernel:gather", &options, &test_error));
  void *buffers[] = {test_upload(NULL, 2), test_upload((uint32_t[]){6, 1}, 8),
                     test_upload("tuvwxyz", 7)};
  ASSERT_OK(gft_kernel(plan, buffers, 3, NULL, 0, 2, NULL, &test_error));
  assert_device_equal(buffers[0], "zu", 2);
  for (size_t i = 0; i < COUNT_OF(buffers); i++) {
    test_release(buffers[i]);
  }
  gft_plan_free(plan);
  gft_context_close(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mistakes_in_the_files_are_given_their_lines),
      cmocka_unit_test(mistakes_that_show_later_are_too),
      cmocka_unit_test(a_gather_is_tuned_on_its_files),
      cmocka_unit_test(files_may_have_a_byte_order_mark_and_crlf),
      cmocka_unit_test(the_example_loads_by_name_from_a_merged_database),
      cmocka_unit_test(the_manuals_kernel_compiles_and_its_variants_agree),
      cmocka_unit_test(a_damaged_definition_is_refused),
  };
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
