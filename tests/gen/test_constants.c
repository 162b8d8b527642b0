/* The constants that users' code gets must not meet ptxas's fault with a clmad by a known 1. It
 * comes and goes with the length of an unrolled loop, so these tests try many lengths. */
#include "runtime/core/context.h"
#include "runtime/field.h"
#include "tests/support/command.h"
#include "tests/support/kernels.h"
#include "tests/support/plans.h"
#include "tests/support/tuning.h"

enum {
  THREADS = 32,
  SHORTEST_LOOP = 2,
  LONGEST_LOOP = 33,
  MOST_ELEMENT_BYTES = 32
};

/* Each makes the powers of x in `e`. */
static const struct {
  const char *start;
  const char *step;
} LOOPS[] = {
    {"gf_one()", "gf_mul(e, x)"},
    {"gf_add(gf_zero(), gf_one())", "gf_mul_prepared(x, gf_prepare(e))"},
    {"gf_reduce_add(gf_unreduced_zero(), gf_one())", "gf_mul_add(x, e, gf_zero())"},
};

static Text header(const char *field, const char *variant) {
  Text text = {0};
  CommandResult result = GFTUNE("emit", "--field", field, "--variant", variant, "--name", "field");
  text_printf(&text, "%susing namespace field;\n", assert_exit(result, 0).out);
  return text;
}

/* A kernel that fills `length` rows after the first with that row's powers. */
static Source powers_source(const Text *header, size_t loop, int length) {
  Source source = {.entries = {.items = {{.name = "powers", .block = THREADS}}, .count = 1}};
  text_printf(&source.text,
              "%s"
              "extern \"C\" __global__ void gftune_powers(Element *rows) {\n"
              "  Element x = rows[threadIdx.x], e = %s;\n"
              "  for (int t = 1; t <= %d; t++) {\n"
              "    e = %s;\n"
              "    rows[t * %d + threadIdx.x] = e;\n"
              "  }\n"
              "}\n",
              header->data, LOOPS[loop].start, length, LOOPS[loop].step, THREADS);
  return source;
}

static void assert_powers_right(const Compiler *compiler, const Source *source, const Field *field,
                                int length) {
  uint8_t rows[(LONGEST_LOOP + 1) * THREADS * MOST_ELEMENT_BYTES] = {0};
  field_random(field, &(Random){11}, rows, THREADS);
  void *memory = test_upload(rows, sizeof rows);
  for (uint64_t i = 0; i < THREADS; i++) {
    Element x = field_load(field, rows, i);
    Element power = x;
    for (uint64_t t = 1; t <= (uint64_t)length; t++) {
      field_store(field, rows, t * THREADS + i, power);
      power = field_mul(field, power, x);
    }
  }
  Device *device = test_context()->device;
  Image image = {0};
  Module *module = NULL;
  ASSERT_OK(compiler_compile(compiler, source, &image, &test_error));
  ASSERT_OK(device_load(device, &image, &module, &test_error));
  ASSERT_OK(device_launch(device, module_kernel(module, "powers"), 1, &memory, NULL, &test_error));
  assert_device_equal(memory, rows, sizeof rows);
  test_release(memory);
  device_unload(device, module);
  text_free(&image.code);
}

static void loops_of_2_to_33_give_the_powers(void **state) {
  (void)state;
  static const char *const headers[][2] = {
      {"gf128", "clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscs"},
      {"gf128", "clmul=clmad,reduce=barrett"},
      {"gf64", "clmul=clmad"},
      {"gf256", "clmul=clmad"},
  };
  if (!test_on_gpu()) {
    skip();
  }
  Compiler *compiler = test_nvrtc(device_info(test_context()->device)->model.capability);
  for (size_t i = 0; i < COUNT_OF(headers); i++) {
    print_message("%s, %s\n", headers[i][0], headers[i][1]);
    Field field;
    ASSERT_OK(field_parse(&field, headers[i][0], &test_error));
    Text text = header(headers[i][0], headers[i][1]);
    for (size_t loop = 0; loop < COUNT_OF(LOOPS); loop++) {
      for (int length = SHORTEST_LOOP; length <= LONGEST_LOOP; length++) {
        Source source = powers_source(&text, loop, length);
        assert_powers_right(compiler, &source, &field, length);
        text_free(&source.text);
      }
    }
    text_free(&text);
  }
  compiler_close(compiler);
}

/* Every constant that a source uses must reach ptxas as a load. */
static void assert_loads(const char *ptx, const char *const *constants) {
  for (; *constants != NULL; constants++) {
    bool loaded = false;
    for (const char *load = strstr(ptx, "ld.const"); load != NULL && !loaded;
         load = strstr(load + 1, "ld.const")) {
      loaded = memmem(load, strcspn(load, "\n"), *constants, strlen(*constants)) != NULL;
    }
    if (!loaded) {
      fail_msg("the compiler has folded %s", *constants);
    }
  }
}

static void the_compiler_cannot_see_a_headers_constants(void **state) {
  (void)state;
  Compiler *compiler = test_nvrtc(90);
  Text text = header("gf128", "clmul=clmad");
  Source source = powers_source(&text, COUNT_OF(LOOPS) - 1, SHORTEST_LOOP);
  Text ptx = {0};
  ASSERT_OK(compiler_ptx(compiler, &source, &ptx, &test_error));
  assert_loads(ptx.data, ARGUMENTS("gf_one", "gf_zero", "gf_unreduced_zero"));
  text_free(&ptx);
  text_free(&source.text);
  text_free(&text);
  compiler_close(compiler);
}

static void the_compiler_cannot_see_an_own_kernels_constants(void **state) {
  (void)state;
  compiler_close(test_nvrtc(90));
  const char *script =
      test_small_kernel("constants", "", "field = 'gf128',",
                        "OPAQUE_TABLE Element generator = {{2}};\n"
                        "DEVICE void kernel(const Arguments *a) {\n"
                        "  Element x = gf_mul_add(a->in[0], gf_one(), gf_zero());\n"
                        "  x = gf_reduce(gf_accumulate(gf_unreduced_zero(), x, generator));\n"
                        "  a->out[0] = gf_partial_reduce_add(gf_partial_zero(), x);\n"
                        "}\n");
  assert_loads(assert_exit(GFTUNE("emit", script, "--ptx", "--arch", "sm_90"), 0).out,
               ARGUMENTS("gf_one", "gf_zero", "gf_unreduced_zero", "gf_partial_zero", "generator"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(loops_of_2_to_33_give_the_powers),
      cmocka_unit_test(the_compiler_cannot_see_a_headers_constants),
      cmocka_unit_test(the_compiler_cannot_see_an_own_kernels_constants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
