#include "runtime/core/context.h"
#include "runtime/field.h"
#include "tests/support/command.h"
#include "tests/support/kernels.h"
#include "tests/support/plans.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  THREADS = 32
};

/* Each thread uses every kind of function in both fields to reach a b + a^2 / b. */
static const char USER_KERNEL[] =
    "template <typename Element> __device__ void mix(Element *values) {\n"
    "  Element a = values[threadIdx.x], b = values[threadIdx.x + 32];\n"
    "  Element quotient = gf_mul_prepared(gf_inverse(b), gf_prepare(a));\n"
    "  Element sum = gf_reduce(gf_accumulate(gf_product(a, b), a, quotient));\n"
    "  values[threadIdx.x] = gf_add(gf_add(sum, gf_square(b)), gf_mul(b, b));\n"
    "}\n"
    "struct Arguments { gf128::Element *wide; field_0x11d::Element *narrow; };\n"
    "extern \"C\" __global__ void gftune_user(Arguments arguments) {\n"
    "  mix(arguments.wide);\n"
    "  mix(arguments.narrow);\n"
    "}\n"
    "static_assert(gf128::FIELD_DEGREE == 128 && sizeof(field_0x11d::Element) == 1, \"layout\");\n"
    "#if defined(DEVICE) || defined(FIELD_DEGREE) || defined(NO_UNROLL)\n"
    "#error a macro has leaked\n"
    "#endif\n";

static Source two_headers_and_a_kernel(const char *opening) {
  static const char *const fields[] = {"gf128", "0x11d", "gf128"};
  Source source = {.entries = {.items = {{.name = "user", .block = THREADS}}, .count = 1}};
  text_printf(&source.text, "%s", opening);
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    CommandResult result =
        assert_exit(GFTUNE("emit", "--field", fields[i], "--variant", "clmul=clmad"), 0);
    text_printf(&source.text, "%s", result.out);
  }
  text_printf(&source.text, "%s", USER_KERNEL);
  return source;
}

static void headers_use_clmad_only_where_it_exists(void **state) {
  (void)state;
  const int capabilities[] = {75, 90};
  for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
    Compiler *compiler = test_nvrtc(capabilities[i]);
    Source source = two_headers_and_a_kernel("");
    Text ptx = {0};
    ASSERT_OK(compiler_ptx(compiler, &source, &ptx, &test_error));
    assert_int_equal(strstr(ptx.data, "clmad.") != NULL, compiler_clmad_obstacle(compiler) == NULL);
    text_free(&ptx);
    text_free(&source.text);
    compiler_close(compiler);
  }
}

static void prime_fields_headers_share_a_file(void **state) {
  (void)state;
  static const char *const fields[] = {"goldilocks", "babybear-monty", "prime:17"};
  Source source = {.entries = {.items = {{.name = "user", .block = THREADS}}, .count = 1}};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    text_printf(&source.text, "%s", assert_exit(GFTUNE("emit", "--field", fields[i]), 0).out);
  }
  text_printf(&source.text, "%s",
              "template <typename Element> __device__ void mix(Element *a) {\n"
              "  *a = gf_sub(gf_neg(*a), gf_mul_prepared(gf_inverse(*a), gf_prepare(a[1])));\n"
              "}\n"
              "extern \"C\" __global__ void gftune_user(void *data) {\n"
              "  mix((goldilocks::Element *)data);\n"
              "  mix((babybear_monty::Element *)data);\n"
              "  mix((prime_17::Element *)data);\n"
              "}\n");
  Compiler *compiler = test_nvrtc(75);
  Text ptx = {0};
  ASSERT_OK(compiler_ptx(compiler, &source, &ptx, &test_error));
  ASSERT_CONTAINS(ptx.data, "gftune_user");
  text_free(&ptx);
  text_free(&source.text);
  compiler_close(compiler);
}

static void headers_compile_under_nvcc_without_warnings(void **state) {
  (void)state;
  if (system("command -v nvcc >/dev/null") != 0) { /* NOLINT(cert-env33-c) */
    skip();
  }
  Source source = two_headers_and_a_kernel("");
  Text command = {0};
  text_printf(&command, "nvcc -arch=sm_90 -Werror all-warnings -c %s -o %s",
              test_file("user.cu", source.text.data, source.text.length), test_path("user.o"));
  assert_int_equal(system(command.data), 0); /* NOLINT(cert-env33-c) */
  text_free(&command);
  text_free(&source.text);
}

/* Random operands on the device, and the kernel's results for them. */
static void *upload_operands(const char *name, uint8_t *expected) {
  Field field;
  ASSERT_OK(field_parse(&field, name, &test_error));
  uint8_t operands[2 * THREADS * 16];
  Random random = {7};
  field_random(&field, &random, operands, 2 * (uint64_t)THREADS);
  for (uint64_t i = 0; i < THREADS; i++) {
    Element a = field_load(&field, operands, i);
    Element b = field_load(&field, operands, i + THREADS);
    Element sum = field_add(&field, b, field_mul(&field, a, field_inverse(&field, b)));
    field_store(&field, expected, i, field_mul(&field, a, sum));
  }
  return test_upload(operands, sizeof operands);
}

static void headers_and_their_fallbacks_compute_right(void **state) {
  (void)state;
  if (!test_on_gpu()) {
    skip();
  }
  static const char *const openings[] = {"", "#define GFTUNE_NO_CLMAD\n"};
  Device *device = test_context()->device;
  Compiler *compiler = test_nvrtc(device_info(device)->model.capability);
  for (size_t i = 0; i < COUNT_OF(openings); i++) {
    Source source = two_headers_and_a_kernel(openings[i]);
    Image image = {0};
    Module *module = NULL;
    ASSERT_OK(compiler_compile(compiler, &source, &image, &test_error));
    ASSERT_OK(device_load(device, &image, &module, &test_error));
    uint8_t wide[THREADS * 16];
    uint8_t narrow[THREADS];
    void *arguments[] = {upload_operands("gf128", wide), upload_operands("0x11d", narrow)};
    ASSERT_OK(
        device_launch(device, module_kernel(module, "user"), 1, arguments, NULL, &test_error));
    assert_device_equal(arguments[0], wide, sizeof wide);
    assert_device_equal(arguments[1], narrow, sizeof narrow);
    test_release(arguments[0]);
    test_release(arguments[1]);
    device_unload(device, module);
    text_free(&image.code);
    text_free(&source.text);
  }
  compiler_close(compiler);
}

static void a_kernel_opens_with_its_recipe_and_is_the_same_each_time(void **state) {
  (void)state;
  const char *const *arguments =
      ARGUMENTS("emit", "dot", "--variant", "clmul=clmad,karatsuba=1,defer=all");
  char *first = strdup(assert_exit(command_run(arguments, NULL, 0), 0).out);
  ASSERT_CONTAINS(first, "// variant   clmul=clmad,karatsuba=1,");
  ASSERT_CONTAINS(first, "// gf_accumulate: 6 clmad");
  assert_string_equal(command_run(arguments, NULL, 0).out, first);
  free(first);
}

static void ptx_is_for_the_architecture_asked_for(void **state) {
  (void)state;
  compiler_close(test_nvrtc(80));
  ASSERT_CONTAINS(assert_exit(GFTUNE("emit", "mul", "--ptx", "--arch", "sm_80"), 0).out,
                  ".target sm_80");
}

static void a_card_without_clmad_gets_imad_and_one_line(void **state) {
  (void)state;
  CommandResult result = assert_exit(GFTUNE("emit", "dot", "--arch", "sm_75"), 0);
  ASSERT_CONTAINS(result.out, "// variant   clmul=imad,");
  assert_string_equal(result.err,
                      "gftune: writing without clmad: clmad needs a card of sm_80 or later\n");
}

static void a_card_is_named_as_for_explore(void **state) {
  (void)state;
  ASSERT_CONTAINS(assert_exit(GFTUNE("emit", "dot", "--gpu", "t4"), 0).out,
                  "// variant   clmul=imad,");
  compiler_close(test_nvrtc(89));
  ASSERT_CONTAINS(assert_exit(GFTUNE("emit", "mul", "--ptx", "--gpu", "4090"), 0).out,
                  ".target sm_89");
}

/* The stand-in for nvdisasm prints the name of the format of the file that it is given. */
static void sass_is_what_nvdisasm_makes_of_the_cubin(void **state) {
  (void)state;
  static const char script[] =
      "#!/bin/sh\nread -r line <\"$2\"\ncase $line in ?ELF*) echo ELF;; esac\n";
  compiler_close(test_nvrtc(90));
  char *search_path = strdup(getenv("PATH"));
  setenv("PATH", test_path("."), 1);
  CommandResult result = GFTUNE("emit", "mul", "--sass", "--gpu", "H200");
  assert_int_equal(chmod(test_file("nvdisasm", script, strlen(script)), 0700), 0);
  ASSERT_CONTAINS(assert_exit(result, 1).err, "nvidia-cuda-nvdisasm");
  result = GFTUNE("emit", "mul", "--sass", "--gpu", "H200");
  setenv("PATH", search_path, 1);
  free(search_path);
  assert_string_equal(assert_exit(result, 0).out, "ELF\n");
}

static void bad_usage_writes_nothing(void **state) {
  (void)state;
  const char *path = test_path("out.h");
  assert_command_fails(GFTUNE("emit", "--ptx", "-o", path), 2, "name an operation");
  assert_command_fails(GFTUNE("emit", "--arch", "hopper", "-o", path), 2, "such as sm_90");
  assert_command_fails(GFTUNE("emit", "--name", "a{}", "-o", path), 2, "identifier");
  assert_command_fails(GFTUNE("emit", "--variant", "reduce=x", "-o", path), 2, "barrett");
  assert_command_fails(GFTUNE("emit", "mul", "--ptx", "--sass", "-o", path), 2, "only one of");
  assert_command_fails(GFTUNE("emit", "--gpu", "H200", "--arch", "sm_80", "-o", path), 2,
                       "leave out --arch");
  assert_command_fails(GFTUNE("emit", "--json", "-o", path), 2, "not JSON");
  assert_command_fails(GFTUNE("emit", "mul", "dot", "-o", path), 2, "one operation");
  assert_command_fails(
      GFTUNE("emit", "mul", "--arch", "sm_75", "--variant", "clmul=clmad", "-o", path), 1, "sm_80");
  assert_int_equal(access(path, F_OK), -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(headers_use_clmad_only_where_it_exists),
      cmocka_unit_test(prime_fields_headers_share_a_file),
      cmocka_unit_test(headers_compile_under_nvcc_without_warnings),
      cmocka_unit_test(headers_and_their_fallbacks_compute_right),
      cmocka_unit_test(a_kernel_opens_with_its_recipe_and_is_the_same_each_time),
      cmocka_unit_test(ptx_is_for_the_architecture_asked_for),
      cmocka_unit_test(a_card_without_clmad_gets_imad_and_one_line),
      cmocka_unit_test(a_card_is_named_as_for_explore),
      cmocka_unit_test(sass_is_what_nvdisasm_makes_of_the_cubin),
      cmocka_unit_test(bad_usage_writes_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
