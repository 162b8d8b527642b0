#include "base/numbers.h"
#include "runtime/ops/ntt/passes.h"
#include "tests/support/transforms.h"

#include <stdlib.h>

/* The quickest variants to compile. */
#define QUICK "tile=1024,layers=3"

static const gft_plan_options BINIUS = {.size = 2, .preset = "binius64", .log_inv_rate = 1};

static Element *random_elements(const Field *field, Random *random, Element *elements,
                                size_t count) {
  for (size_t i = 0; i < count; i++) {
    elements[i] = field_from_word(0);
    field_random(field, random, &elements[i], 1);
  }
  return elements;
}

static void *random_array(const Field *field, Random *random, uint64_t count) {
  void *array = malloc(count * field->bytes);
  assert_non_null(array);
  field_random(field, random, array, count);
  return array;
}

static void transform_in_place(const gft_plan *plan, void *array) {
  uint64_t count = plan->request->options.size;
  uint64_t bytes = count * gft_plan_element_bytes(plan);
  void *memory = test_upload(array, bytes);
  gft_launch launch = test_launch(plan, count);
  ASSERT_OK(gft_ntt(plan, memory, memory, &launch, &test_error));
  ASSERT_OK(gft_download(test_context(), array, memory, bytes, NULL, &test_error));
  test_release(launch.scratch);
  test_release(memory);
}

static void each_kind_of_arithmetic_works(void **state) {
  (void)state;
  static const char *const PINS[] = {
      QUICK ",clmul=imad",
      QUICK ",karatsuba=0,reduce=barrett",
      QUICK ",karatsuba=1,reduce=shift",
  };
  for (size_t i = 0; i < COUNT_OF(PINS); i++) {
    assert_random_shapes_right("ntt", (gft_plan_options){.size = 2}, PINS[i], 2);
  }
}

static void smaller_fields_match_the_reference(void **state) {
  (void)state;
  static const char *const FIELDS[] = {"gf64", "gf32", "gf16", "gf8", "x^89+x^38+1", "tower32"};
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    gft_plan_options options = {.field = FIELDS[i], .size = 2, .inverse = i % 2};
    assert_random_shapes_right("ntt", options,
                               i % 3 == 0 ? QUICK ",load=async" : QUICK ",load=direct", 6);
  }
}

/* The span of the first `bits` basis elements, in natural order. */
static void span(const Field *field, const Element *basis, unsigned bits, Element *points) {
  points[0] = field_from_word(0);
  for (unsigned p = 1; p < 1U << bits; p++) {
    points[p] = field_add(field, points[p & (p - 1)], basis[__builtin_ctz(p)]);
  }
}

/* The product of z + p over the first 2^i points. */
static Element vanishing(const Field *field, const Element *points, unsigned i, Element z) {
  Element product = field_from_word(1);
  for (unsigned p = 0; p < 1U << i; p++) {
    product = field_mul(field, product, field_add(field, z, points[p]));
  }
  return product;
}

/* Output p is the sum of a_j X_j(point p), where X_j is the product of N_i over j's set bits. */
static void assert_evaluates(const char *name) {
  enum {
    BITS = 6,
    COUNT = 1 << BITS
  };
  Field field;
  ASSERT_OK(field_parse(&field, name, &test_error));
  Random random = {2};
  Element basis[BITS];
  Element points[COUNT];
  uint8_t basis_bytes[BITS * 16];
  uint8_t values[COUNT * 16];
  Element coefficients[COUNT];
  span(&field, random_elements(&field, &random, basis, BITS), BITS, points);
  random_elements(&field, &random, coefficients, COUNT);
  for (unsigned i = 0; i < COUNT; i++) {
    field_store(&field, values, i, coefficients[i]);
    field_store(&field, basis_bytes, i % BITS, basis[i % BITS]);
  }
  gft_plan *plan = test_plan("ntt", (gft_plan_options){.field = name,
                                                       .size = COUNT,
                                                       .basis_elements = basis_bytes,
                                                       .basis_bytes = (uint64_t)BITS * field.bytes,
                                                       .variant = QUICK});
  transform_in_place(plan, values);
  gft_plan_free(plan);
  for (unsigned p = 0; p < COUNT; p++) {
    Element sums[COUNT];
    memcpy(sums, coefficients, sizeof sums);
    for (unsigned i = BITS; i-- > 0;) {
      Element norm = field_inverse(&field, vanishing(&field, points, i, basis[i]));
      Element factor = field_mul(&field, vanishing(&field, points, i, points[p]), norm);
      for (unsigned j = 0; j < 1U << i; j++) {
        sums[j] = field_add(&field, sums[j], field_mul(&field, factor, sums[j + (1U << i)]));
      }
    }
    assert_true(field_equal(&field, sums[0], field_load(&field, values, p)));
  }
}

static void the_transform_evaluates_its_polynomial(void **state) {
  (void)state;
  assert_evaluates("gf128");
  assert_evaluates("gf64");
  assert_evaluates("gf16");
}

static void the_transform_is_linear_and_the_inverse_undoes_it(void **state) {
  (void)state;
  Random random = {3};
  gft_plan *forward = test_plan("ntt", (gft_plan_options){.size = 2, .variant = QUICK});
  gft_plan *inverse =
      test_plan("ntt", (gft_plan_options){.size = 2, .inverse = 1, .variant = QUICK});
  const Field *field = &forward->request->field;
  for (int trial = 0; trial < 8; trial++) {
    gft_plan_options options = transform_random_shape(forward, &random);
    options.basis = PICK(&random, "standard", "gao-mateer");
    gft_plan *there = transform_relaunch(forward, options, &random);
    options.inverse = 1;
    gft_plan *back = transform_relaunch(inverse, options, &random);
    Random again = random;
    void *a = random_array(field, &random, options.size);
    void *b = random_array(field, &random, options.size);
    transform_in_place(there, a);
    transform_in_place(there, b);
    Element scale = field_load(field, a, 0);
    for (uint64_t i = 0; i < options.size; i++) {
      Element scaled = field_mul(field, scale, field_load(field, a, i));
      field_store(field, b, i, field_add(field, scaled, field_load(field, b, i)));
    }
    transform_in_place(back, b);
    field_random(field, &again, a, options.size);
    for (uint64_t i = 0; i < options.size; i++) {
      Element expected;
      random_elements(field, &again, &expected, 1);
      expected = field_add(field, expected, field_mul(field, scale, field_load(field, a, i)));
      assert_true(field_equal(field, expected, field_load(field, b, i)));
    }
    free(a);
    free(b);
    gft_plan_free(there);
    gft_plan_free(back);
  }
  gft_plan_free(forward);
  gft_plan_free(inverse);
}

static void tables_and_scratch_stay_within_a_twentieth_of_the_data(void **state) {
  (void)state;
  static const uint64_t LANES[] = {1, 32, 46};
  for (size_t i = 0; i < COUNT_OF(LANES); i++) {
    uint64_t size = LANES[i] << (20 - floor_log2(LANES[i]));
    gft_plan *plan = test_plan(
        "ntt", (gft_plan_options){.size = size, .lanes = LANES[i], .variant = "unroll=no"});
    const Passes *passes = plan->state;
    assert_int_equal(gft_plan_scratch_bytes(plan, size), 0);
    assert_true(passes->table_bytes <= size * gft_plan_element_bytes(plan) / 20);
    gft_plan_free(plan);
  }
}

static void assert_plan_refused(const char *operation, gft_plan_options options, const char *part) {
  options.struct_size = sizeof options;
  gft_plan *plan = NULL;
  assert_int_not_equal(gft_plan_create(&plan, test_context(), operation, &options, &test_error),
                       GFT_OK);
  ASSERT_CONTAINS(test_error.message, part);
}

static void bad_options_are_refused(void **state) {
  (void)state;
  static const uint16_t BASIS[] = {1, 6, 7, 0x8000};
  static const struct {
    gft_plan_options options;
    const char *part;
  } REFUSALS[] = {
      {{.size = 24}, "not the lanes (1) times a power of two"},
      {{.size = 64, .lanes = 46}, "not the lanes (46)"},
      {{.size = 64, .log_domain = 5}, "too small for 2^6 positions"},
      {{.size = 64, .log_domain = 129}, "too large for gf128"},
      {{.size = 1 << 17, .field = "gf16"}, "too large for gf16"},
      {{.size = 64, .skip = 7}, "only 6 layers"},
      {{.size = 64, .basis = "cantor"}, "standard or gao-mateer"},
      {{.size = 64, .basis = "gao-mateer", .field = "gf64"}, "for gf128"},
      {{.size = 64, .field = "gf256"}, "degree up to 128"},
      {{.size = 4, .field = "gf16", .basis_elements = BASIS, .basis_bytes = 6}, "element 2 is"},
      {{.size = 8, .field = "gf16", .basis_elements = BASIS, .basis_bytes = 4}, "needs 3"},
      {{.size = 2, .field = "gf16", .basis_elements = BASIS, .basis_bytes = 3}, "whole number"},
      {{.size = 2, .field = "x^9+x+1", .basis_elements = BASIS, .basis_bytes = 8}, "bit 15"},
      {{.size = 2, .basis_bytes = 16}, "both basis_elements and"},
      {{.size = 64, .variant = "layout=blocked"}, "second_buffer"},
      {{.size = 64, .preset = "plonky", .log_inv_rate = 1}, "binius64, flock or plonky3"},
      {{.size = 64, .log_inv_rate = 1}, "needs the option preset"},
      {{.size = 64, .preset = "flock"}, "option log_inv_rate (R, for the rate 2^-R: from 1 to 11"},
      {{.size = 64, .preset = "flock", .log_inv_rate = 12}, "not 12"},
      {{.size = 92, .lanes = 46, .preset = "binius64", .log_inv_rate = 1}, "46 is not"},
  };
  for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
    const gft_plan_options *options = &REFUSALS[i].options;
    bool encodes = options->preset != NULL || options->log_inv_rate != 0;
    assert_plan_refused(encodes ? "encode" : "ntt", *options, REFUSALS[i].part);
  }
}

static void bad_launches_are_refused(void **state) {
  (void)state;
  gft_plan_options blocked = {.size = 1 << 16, .lanes = 32, .second_buffer = 1};
  blocked.variant = QUICK ",width=4,passes=fewest,split=late,layout=blocked";
  gft_plan *ntt = test_plan("ntt", blocked);
  /* Split the other way, each tile of the second pass is in one piece without any scratch. */
  blocked.variant = QUICK ",width=4,passes=fewest,split=early,layout=blocked";
  gft_plan *in_place = test_plan("ntt", blocked);
  gft_plan_options options = BINIUS;
  options.variant = QUICK;
  gft_plan *encode = test_plan("encode", options);
  uint8_t *memory = test_upload(NULL, (size_t)17 << 16);
  ASSERT_REFUSED(gft_ntt(ntt, memory, memory, NULL, &test_error), GFT_ERROR_ARGUMENT, "scratch");
  ASSERT_OK(gft_ntt(in_place, memory, memory, NULL, &test_error));
  ASSERT_REFUSED(gft_ntt(ntt, memory + 16, memory, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "overlaps");
  ASSERT_REFUSED(gft_ntt(ntt, memory, NULL, NULL, &test_error), GFT_ERROR_ARGUMENT, "NULL");
  ASSERT_REFUSED(gft_ntt(encode, memory, memory, NULL, &test_error), GFT_ERROR_ARGUMENT, "for ntt");
  ASSERT_REFUSED(gft_encode(encode, memory, memory + 48, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "codeword overlaps message");
  ASSERT_REFUSED(gft_encode(encode, memory + 8, memory + 96, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "aligned");
  ASSERT_OK(gft_encode(encode, memory, memory + 64, NULL, &test_error));
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  test_release(memory);
  gft_plan_free(ntt);
  gft_plan_free(in_place);
  gft_plan_free(encode);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_kind_of_arithmetic_works),
      cmocka_unit_test(smaller_fields_match_the_reference),
      cmocka_unit_test(the_transform_evaluates_its_polynomial),
      cmocka_unit_test(the_transform_is_linear_and_the_inverse_undoes_it),
      cmocka_unit_test(tables_and_scratch_stay_within_a_twentieth_of_the_data),
      cmocka_unit_test(bad_options_are_refused),
      cmocka_unit_test(bad_launches_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
