/* The proof covers circuits. This covers their text: every field function is compiled, run and
 * compared with the CPU's arithmetic. */
#include "gen/interpreter.h"
#include "runtime/field.h"
#include "tests/support/kernels.h"
#include "tests/support/plans.h"

#include <lauxlib.h>
#include <stdlib.h>

enum {
  BLOCK = 32,
  INPUTS = 3
};

typedef enum Output {
  PRODUCT,
  PRODUCT_PLUS,
  SQUARE,
  INVERSE,
  DEFERRED,
  DEFERRED_PLUS,
  PREPARED,
  PREPARED_PLUS,
  PARTIAL,
  SHORT_5,
  SHORT_57,
  SHORT_69,
  PACKED_PRODUCT,
  PACKED_SQUARE,
  SHORT_3,
  OUTPUTS
} Output;

/* Each input and each output is an array of BLOCK elements. */
static const char KERNEL[] = KERNEL_TEXT(
    typedef struct {
      Element *out;
      const Element *in;
    } Arguments;

    DEVICE Element below(Element value, u32 bits) {
      for (u32 i = 0; i < ELEMENT_WORDS; i++) {
        u32 kept = bits < 64 * i ? 0 : bits - 64 * i;
        value.word[i] &= kept < 64 ? (1ULL << kept) - 1 : ~0ULL;
      }
      return value;
    }

    DEVICE void functions(const Arguments *arguments) {
      Element *out = arguments->out + thread_index();
      Element a = arguments->in[thread_index()];
      Element b = arguments->in[thread_index() + WARP];
      Element c = arguments->in[thread_index() + 2 * WARP];
      Unreduced sum = gf_accumulate(gf_product(a, b), b, c);
      Factor r = gf_prepare(b);
      Partial part = gf_partial_accumulate(gf_partial_zero(), a, r);
      out[0 * WARP] = gf_mul(a, b);
      out[1 * WARP] = gf_mul_add(a, b, c);
      out[2 * WARP] = gf_add(gf_square(a), gf_one());
      out[3 * WARP] = gf_inverse(a);
      out[4 * WARP] = gf_reduce(gf_accumulate(gf_unreduced_zero(), a, b));
      out[5 * WARP] = gf_reduce_add(gf_unreduced_add(sum, gf_product(b, c)), c);
      out[6 * WARP] = gf_add(gf_mul_prepared(a, gf_factor_add(r, gf_prepare(c))), gf_zero());
      out[7 * WARP] = gf_mul_prepared_add(a, r, c);
      out[8 * WARP] = gf_partial_reduce_add(gf_partial_accumulate(part, c, r), c);
      out[9 * WARP] = gf_mul_short5_add(a, below(b, 5), c);
      out[10 * WARP] = gf_mul_short57_add(a, below(b, 57), c);
      out[11 * WARP] = gf_mul_short69_add(a, below(b, 69), c);
      PACKED(out[12 * WARP] = gf_mul(a, b); out[13 * WARP] = gf_square(a));
      out[14 * WARP] = gf_mul_short3_add(a, below(b, 3), c);
    });

/* A small field's packed functions take over their two outputs. */
static const char PACKING[] =
    "#if ELEMENT_BYTES < 8\n"
    "#define PACKED(plain) \\\n"
    "  for (u32 i = thread_index(), row = 4 * ELEMENT_BYTES; i < row; i = row) { \\\n"
    "    const u64 *in = (const u64 *)arguments->in + i; \\\n"
    "    ((u64 *)arguments->out)[12 * row + i] = gf_mul_packed(in[0], in[row]); \\\n"
    "    ((u64 *)arguments->out)[13 * row + i] = gf_square_packed(in[0]); \\\n"
    "  }\n"
    "#else\n"
    "#define PACKED(plain) plain\n"
    "#endif\n";

static const char EMIT[] = //
    "local problem, variant, text = ...\n"
    "local parse, names = require('gen.settings').parse, {}\n"
    "for name in text:gmatch('gf_[%w_]+') do names[#names + 1] = name end\n"
    "local job = { field = require('gen.field').from_facts(parse(problem)) }\n"
    "return require('gen.arithmetic').emit(job, parse(variant), names) .. text";

static Device *device;
static lua_State *lua;

static int open_tools(void **state) {
  (void)state;
  ASSERT_OK(device_open(&device, test_device_name(), NULL, &test_error));
  ASSERT_OK(interpreter_open(&lua, &test_error));
  return 0;
}

static int close_tools(void **state) {
  (void)state;
  lua_close(lua);
  device_close(device);
  return 0;
}

static Module *compile(const Field *field, const char *variant) {
  static const Entry entries[] = {{.name = "functions", .block = BLOCK}, {.name = ""}};
  Text problem = {0};
  text_printf(&problem, "field=%s,", field->name);
  field_write_facts(field, &problem);
  lua_settop(lua, 0);
  assert_int_equal(luaL_loadstring(lua, EMIT), LUA_OK);
  lua_pushstring(lua, problem.data);
  lua_pushstring(lua, variant);
  lua_pushfstring(lua, "%s%s", PACKING, KERNEL);
  text_free(&problem);
  if (lua_pcall(lua, 3, 1, 0) != LUA_OK) {
    fail_msg("%s", lua_tostring(lua, -1));
  }
  return test_module(device, lua_tostring(lua, -1), entries);
}

static Element below(Element value, unsigned bits) {
  for (unsigned bit = bits; bit < FIELD_MAX_DEGREE; bit++) {
    value.words[bit / 64] &= ~(UINT64_C(1) << bit % 64);
  }
  return value;
}

static Element expected(const Field *field, Output output, Element a, Element b, Element c) {
  switch (output) {
  case PRODUCT_PLUS:
  case DEFERRED_PLUS:
  case PREPARED_PLUS:
    return field_add(field, field_mul(field, a, b), c);
  case SQUARE:
    return field_add(field, field_mul(field, a, a), field_from_word(1));
  case INVERSE:
    return field_inverse(field, a);
  case PREPARED:
    return field_mul(field, a, field_add(field, b, c));
  case PARTIAL:
    return field_add(field, field_mul(field, field_add(field, a, c), b), c);
  case SHORT_3:
    return field_add(field, field_mul(field, a, below(b, 3)), c);
  case SHORT_5:
    return field_add(field, field_mul(field, a, below(b, 5)), c);
  case SHORT_57:
    return field_add(field, field_mul(field, a, below(b, 57)), c);
  case SHORT_69:
    return field_add(field, field_mul(field, a, below(b, 69)), c);
  case PACKED_SQUARE:
    return field_mul(field, a, a);
  default:
    return field_mul(field, a, b);
  }
}

/* Random elements, but for a row of zeros and a row with every bit set, where carries are worst. */
static void fill_inputs(const Field *field, void *in) {
  Element ones;
  memset(&ones, 0xff, sizeof ones);
  field_random(field, &(Random){field->degree}, in, (uint64_t)INPUTS * BLOCK);
  for (uint64_t input = 0; input < INPUTS; input++) {
    field_store(field, in, input * BLOCK, field_from_word(0));
    field_store(field, in, input * BLOCK + 1, below(ones, field->degree));
  }
}

static void assert_functions_right(const Field *field, const char *variant) {
  static uint8_t in[sizeof(Element) * INPUTS * BLOCK];
  static uint8_t out[sizeof(Element) * OUTPUTS * BLOCK];
  Module *module = compile(field, variant);
  fill_inputs(field, in);
  void *arguments[] = {test_upload(NULL, sizeof out), test_upload(in, sizeof in)};
  const Kernel *kernel = module_kernel(module, "functions");
  ASSERT_OK(device_launch(device, kernel, 1, arguments, NULL, &test_error));
  ASSERT_OK(device_copy(device, out, arguments[0], sizeof out, NULL, &test_error));
  ASSERT_OK(device_synchronize(device, NULL, &test_error));
  for (uint64_t i = 0; i < (uint64_t)OUTPUTS * BLOCK; i++) {
    Element a = field_load(field, in, i % BLOCK);
    Element b = field_load(field, in, i % BLOCK + BLOCK);
    Element c = field_load(field, in, i % BLOCK + BLOCK + BLOCK);
    Output output = (Output)(i / BLOCK);
    if (!field_equal(field, field_load(field, out, i), expected(field, output, a, b, c))) {
      fail_msg("output %d is wrong in %s with %s", output, field->name, variant);
    }
  }
  test_release(arguments[0]);
  test_release(arguments[1]);
  device_unload(device, module);
}

static void named_fields_are_right(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"gf128", "clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscs"},
      {"gf128", "clmul=clmad,karatsuba=0,reduce=fold"},
      {"gf128", "clmul=imad,karatsuba=1,reduce=shift"},
      {"gf8", "clmul=clmad,reduce=fold,pack=4"},
      {"gf8", "clmul=lop3,reduce=shift,pack=4"},
      {"gf16", "clmul=clmad,reduce=shift,pack=2"},
      {"gf32", "clmul=imad,reduce=barrett"},
      {"gf64", "clmul=clmad,reduce=hybrid,steps=cs"},
      {"0x7", "clmul=clmad,reduce=fold,pack=1"},
      {"nist163", "clmul=clmad,karatsuba=2,reduce=shift"},
      {"nist283", "clmul=lop3,karatsuba=3,reduce=shift"},
      {"tower16", "clmul=clmad,reduce=fold,pack=2"},
      {"tower128", "clmul=clmad,karatsuba=1,reduce=fold"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Field field;
    ASSERT_OK(field_parse(&field, cases[i][0], &test_error));
    assert_functions_right(&field, cases[i][1]);
  }
}

static void find_dense_field(Field *field, unsigned degree) {
  Random random = {degree};
  for (gft_status status = GFT_ERROR_ARGUMENT; status != GFT_OK;) {
    Text modulus = {0};
    text_printf(&modulus, "x^%u+1", degree);
    for (unsigned exponent = 1; exponent < degree; exponent++) {
      if (random_next(&random) % 2 == 0) {
        text_printf(&modulus, "+x^%u", exponent);
      }
    }
    status = field_parse(field, modulus.data, NULL);
    text_free(&modulus);
  }
}

static void dense_moduli_are_right_around_word_boundaries(void **state) {
  (void)state;
  static const unsigned degrees[] = {9, 33, 63, 65, 129, 17, 31, 32, 64, 127, 128, 191, 193};
  static const char *const variants[] = {
      "clmul=clmad,karatsuba=1,reduce=fold",
      "clmul=clmad,karatsuba=0,reduce=shift",
      "clmul=imad,karatsuba=1,reduce=barrett",
  };
  for (size_t i = 0; i < (test_on_gpu() ? COUNT_OF(degrees) : 5); i++) {
    Field field;
    find_dense_field(&field, degrees[i]);
    assert_functions_right(&field, variants[i % COUNT_OF(variants)]);
  }
}

static void bit_sliced_kernels_are_right(void **state) {
  (void)state;
  static const char *const fields[] = {"0x25",       "tower16",  "x^65+x^18+1", "gf32",
                                       "x^41+x^3+1", "tower128", "gf128"};
  for (size_t i = 0; i < (test_on_gpu() ? COUNT_OF(fields) : 4); i++) {
    gft_plan_options options = {.field = fields[i]};
    assert_variant_right(i % 2 == 0 ? "mul" : "mulchain", options, "clmul=bitslice,block=128");
  }
}

static void bit_slicing_a_large_field_is_refused(void **state) {
  (void)state;
  gft_plan_options options = {.struct_size = sizeof options};
  options.field = "nist163";
  options.variant = "clmul=bitslice";
  gft_plan *plan = NULL;
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "mul", &options, &test_error),
                 GFT_ERROR_UNSUPPORTED, "degree 128 or less");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(named_fields_are_right),
      cmocka_unit_test(dense_moduli_are_right_around_word_boundaries),
      cmocka_unit_test(bit_sliced_kernels_are_right),
      cmocka_unit_test(bit_slicing_a_large_field_is_refused),
  };
  return cmocka_run_group_tests(tests, open_tools, close_tools);
}
