/* mul, square, inv, map, dot and mulchain, through the public API. */
#include "runtime/core/verify.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

static gft_plan_options in_field(const char *field) {
  return (gft_plan_options){.field = field};
}

static void every_arithmetic_variant_multiplies_right(void **state) {
  (void)state;
  assert_every_variant_right("mul", in_field("gf128"), "block=128,items=1,waves=all");
}

static void launch_axes_are_right_pairwise(void **state) {
  (void)state;
  assert_covering_variants_right("mul", in_field("gf128"), "clmul=clmad,karatsuba=1,reduce=fold",
                                 2);
}

static void dot_is_right_on_every_axis(void **state) {
  (void)state;
  assert_covering_variants_right("dot", in_field("gf128"), NULL, test_on_gpu() ? 2 : 1);
}

/* The tuner's own shapes are too short for a thread to meet a second tile, or a late reduction. */
static void threads_that_take_many_tiles_are_right(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"mul", "block=128,items=2,waves=1"},
      {"dot", "defer=2,block=128,items=4,waves=1"},
      {"dot", "defer=8,block=128,items=2,waves=1"},
  };
  uint64_t sm_count = (uint64_t)device_info(test_context()->device)->model.sm_count;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    gft_plan_options options = {.variant = cases[i][1], .size = sm_count * 128 * 21 + 237};
    gft_plan *plan = test_plan(cases[i][0], options);
    ASSERT_OK(verify_plan(plan, i, &test_error));
    gft_plan_free(plan);
  }
}

static void every_operation_is_right_at_every_width(void **state) {
  (void)state;
  static const char *const operations[] = {"mul", "dot", "square", "inv", "mulchain"};
  static const char *const fields[] = {"0x25", "gf16", "tower32", "gf64", "nist163", "gf256"};
  for (size_t i = 0; i < COUNT_OF(operations); i++) {
    for (size_t j = 0; j < COUNT_OF(fields); j++) {
      if (test_on_gpu() || (i + j) % 2 == 0) {
        assert_variant_right(operations[i], in_field(fields[j]), "block=128");
      }
    }
  }
  assert_variant_right("mul", in_field("nist283"), "store=direct");
}

static void map_is_right(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"gf128", "a*b+c*d+0x87*a^3"},
      {"gf8", "(x+y)^5*0x1b+1"},
      {"nist233", "a+b+c+d+e+f+g+h+i+j+k+l+m+n+o*p"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_variant_right("map", (gft_plan_options){.field = cases[i][0], .expr = cases[i][1]},
                         NULL);
  }
}

static void products_and_inverses_match_the_provers(void **state) {
  (void)state;
  Text columns[4] = {0};
  for (Vectors rows = vectors_open("f128_mul.txt"); vectors_next(&rows);) {
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
      Text element = test_unhex(rows.columns[i]);
      text_append(&columns[i], element.data, element.length);
      text_free(&element);
    }
  }
  size_t bytes = columns[0].length;
  gft_plan *mul = test_plan("mul", in_field(NULL));
  gft_plan *inv = test_plan("inv", in_field(NULL));
  void *a = test_upload(columns[0].data, bytes);
  void *b = test_upload(columns[1].data, bytes);
  ASSERT_OK(gft_mul(mul, b, a, b, bytes / 16, NULL, &test_error));
  ASSERT_OK(gft_inv(inv, a, a, bytes / 16, NULL, &test_error));
  assert_device_equal(b, columns[2].data, bytes);
  assert_device_equal(a, columns[3].data, bytes);
  for (size_t i = 0; i < COUNT_OF(columns); i++) {
    text_free(&columns[i]);
  }
  test_release(a);
  test_release(b);
  gft_plan_free(mul);
  gft_plan_free(inv);
}

static uint8_t gf8_product(const gft_plan *plan, uint8_t a, uint8_t b) {
  uint8_t product = 0;
  ASSERT_OK(gft_field_mul(plan, &product, &a, &b, &test_error));
  return product;
}

static void bytes_multiply_in_place_at_any_alignment(void **state) {
  (void)state;
  enum {
    BYTES = 5000
  };
  static uint8_t a[BYTES];
  static uint8_t b[BYTES];
  Random random = {1};
  random_fill(&random, a, BYTES);
  random_fill(&random, b, BYTES);
  gft_plan *plan = test_plan("mul", (gft_plan_options){.field = "gf8", .variant = "block=128"});
  uint8_t *device_a = test_upload(a, BYTES);
  uint8_t *device_b = test_upload(b, BYTES);
  const size_t offsets[][2] = {{0, 0}, {1, 0}, {0, 7}, {3, 3}, {16, 8}};
  for (size_t i = 0; i < COUNT_OF(offsets); i++) {
    size_t count = BYTES - 17;
    uint8_t *out = device_a + offsets[i][0];
    ASSERT_OK(gft_mul(plan, out, out, device_b + offsets[i][1], count, NULL, &test_error));
    for (size_t j = 0; j < count; j++) {
      a[offsets[i][0] + j] = gf8_product(plan, a[offsets[i][0] + j], b[offsets[i][1] + j]);
    }
    assert_device_equal(device_a, a, BYTES);
  }
  test_release(device_a);
  test_release(device_b);
  gft_plan_free(plan);
}

/* An index that wrapped at 2^32 would meet the first element in place of the last. */
static void counts_past_32_bits_reach_the_last_element(void **state) {
  (void)state;
  if (!test_on_gpu()) {
    skip();
  }
  const uint64_t count = (UINT64_C(1) << 32) + 1;
  const uint8_t last = 0x83;
  gft_context *context = test_context();
  gft_plan *mul = test_plan("mul", in_field("gf8"));
  gft_plan *dot = test_plan("dot", in_field("gf8"));
  uint8_t *a = test_upload(NULL, count);
  uint8_t *out = test_upload(NULL, count);
  ASSERT_OK(device_fill(context->device, a, 0x57, count, NULL, &test_error));
  ASSERT_OK(gft_upload(context, a + count - 1, &last, 1, NULL, &test_error));
  ASSERT_OK(gft_mul(mul, out, a, a, count, NULL, &test_error));
  const uint8_t squares[] = {gf8_product(mul, 0x57, 0x57), gf8_product(mul, last, last)};
  assert_device_equal(out, squares, 1);
  assert_device_equal(out + count - 2, squares, 2);
  /* All the other products are equal, and cancel in pairs. */
  gft_launch launch = test_launch(dot, count);
  ASSERT_OK(gft_dot(dot, a, a, out, count, &launch, &test_error));
  const uint8_t cube = gf8_product(mul, last, squares[1]);
  assert_device_equal(a, &cube, 1);
  test_release(launch.scratch);
  test_release(a);
  test_release(out);
  gft_plan_free(mul);
  gft_plan_free(dot);
}

static void an_empty_dot_is_zero_and_needs_no_scratch(void **state) {
  (void)state;
  const uint8_t zero[16] = {0};
  gft_plan *plan = test_plan("dot", in_field(NULL));
  void *out = test_upload(NULL, sizeof zero);
  ASSERT_OK(gft_dot(plan, out, NULL, NULL, 0, NULL, &test_error));
  assert_device_equal(out, zero, sizeof zero);
  test_release(out);
  gft_plan_free(plan);
}

static void bad_launches_are_refused(void **state) {
  (void)state;
  gft_plan *mul = test_plan("mul", in_field(NULL));
  gft_plan *dot = test_plan("dot", in_field(NULL));
  gft_plan *map = test_plan("map", (gft_plan_options){.expr = "a*b+c"});
  uint8_t *a = test_upload(NULL, 256);
  const void *inputs[] = {a, a};
  gft_error *error = &test_error;
  gft_launch crooked = {.scratch = a + 8, .scratch_bytes = 128};
  ASSERT_REFUSED(gft_mul(NULL, a, a, a, 1, NULL, error), GFT_ERROR_ARGUMENT, "plan must not be");
  ASSERT_REFUSED(gft_mul(dot, a, a, a, 1, NULL, error), GFT_ERROR_ARGUMENT, "for mul, not for dot");
  ASSERT_REFUSED(gft_mul(mul, a, a, NULL, 1, NULL, error), GFT_ERROR_ARGUMENT, "b must not be");
  ASSERT_REFUSED(gft_mul(mul, a + 8, a, a, 1, NULL, error), GFT_ERROR_ARGUMENT, "aligned to 16");
  ASSERT_REFUSED(gft_mul(mul, a + 16, a, a, 2, NULL, error), GFT_ERROR_ARGUMENT, "overlaps");
  ASSERT_REFUSED(gft_mul(mul, a, a, a, UINT64_MAX, NULL, error), GFT_ERROR_ARGUMENT, "the limit");
  ASSERT_REFUSED(gft_dot(dot, a, a, a, 1, NULL, error), GFT_ERROR_ARGUMENT, "bytes of scratch");
  ASSERT_REFUSED(gft_dot(dot, a, a, a, 1, &crooked, error), GFT_ERROR_ARGUMENT, "aligned to 16");
  ASSERT_REFUSED(gft_map(map, a, inputs, 2, 1, NULL, error), GFT_ERROR_ARGUMENT, "takes 3 inputs");
  test_release(a);
  gft_plan_free(mul);
  gft_plan_free(dot);
  gft_plan_free(map);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_arithmetic_variant_multiplies_right),
      cmocka_unit_test(launch_axes_are_right_pairwise),
      cmocka_unit_test(dot_is_right_on_every_axis),
      cmocka_unit_test(threads_that_take_many_tiles_are_right),
      cmocka_unit_test(every_operation_is_right_at_every_width),
      cmocka_unit_test(map_is_right),
      cmocka_unit_test(products_and_inverses_match_the_provers),
      cmocka_unit_test(bytes_multiply_in_place_at_any_alignment),
      cmocka_unit_test(counts_past_32_bits_reach_the_last_element),
      cmocka_unit_test(an_empty_dot_is_zero_and_needs_no_scratch),
      cmocka_unit_test(bad_launches_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
