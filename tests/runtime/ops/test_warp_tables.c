/* The variants that read tables by shuffles, and those that keep a tower in a working basis. */
#include "base/numbers.h"
#include "runtime/core/verify.h"
#include "tests/support/transforms.h"

static void assert_plan_right(const char *operation, gft_plan_options options, const char *pins) {
  options.variant = pins;
  gft_plan *plan = test_plan(operation, options);
  ASSERT_OK(verify_plan(plan, 1, &test_error));
  gft_plan_free(plan);
}

/* Tiles 4 wide have teams of 4 lanes and of a warp, and tiles 8 wide have teams of 8. */
static void twiddle_tables_match_the_reference(void **state) {
  (void)state;
  gft_plan_options inverse = {.size = 4 << 8, .lanes = 4, .inverse = 1};
  assert_plan_right("ntt", inverse, "karatsuba=1,reduce=shift,tile=1024,layers=3,fixed=table");
  assert_plan_right("ntt", inverse,
                    "karatsuba=1,reduce=shift,tile=1024,layers=4,unroll=no,fixed=table");
  gft_plan_options flock = {.size = 8 << 7, .lanes = 8, .preset = "flock", .log_inv_rate = 1};
  assert_plan_right("encode", flock, "karatsuba=1,reduce=shift,tile=1024,layers=3,fixed=mixed");
  /* Its 8 layers do not share out evenly among the windows. */
  flock.size = 4 << 8;
  flock.lanes = 4;
  assert_plan_right("encode", flock, "karatsuba=1,reduce=shift,tile=1024,layers=3,fixed=table");
  assert_random_shapes_right("ntt", (gft_plan_options){.size = 2, .field = "x^113+x^9+1"},
                             "karatsuba=1,tile=1024,layers=3,twiddles=stored,fixed=mixed", 3);
}

static void transforms_change_a_towers_basis_once(void **state) {
  (void)state;
  assert_random_shapes_right("ntt", (gft_plan_options){.size = 2, .field = "tower128"},
                             "tile=1024,layers=3,convert=once", 6);
  assert_random_shapes_right("ntt", (gft_plan_options){.size = 2, .field = "tower16", .inverse = 1},
                             "tile=1024,layers=3,convert=once", 6);
  gft_plan_options options = {.field = "tower128", .size = 8 << 8, .lanes = 8, .preset = "flock"};
  options.log_inv_rate = 1;
  options.suite = "flock-sha256";
  assert_plan_right("commit", options, "strategy=fused,tile=1024,layers=3,convert=once");
}

static void elementwise_operations_work_in_limbs(void **state) {
  (void)state;
  static const char PINS[] = "clmul=clmad,block=128,convert=limbs";
  assert_variant_right("mul", (gft_plan_options){.field = "tower128", .size = 1}, PINS);
  assert_variant_right("square", (gft_plan_options){.field = "tower64", .size = 1}, PINS);
  gft_plan_options map = {.field = "tower128", .size = 99, .expr = "a*b+0x1f*a^2+s*b+3"};
  map.scalars = "s";
  assert_plan_right("map", map, PINS);
}

/* The tables shrink from several tiles to less than a warp. */
static void sumcheck_works_in_limbs(void **state) {
  (void)state;
  gft_plan_options options = {.field = "tower128", .size = 1 << 10, .expr = "a*b", .bind = "low"};
  assert_plan_right("sumcheck", options, "first=3,rounds=1,tail=4,convert=limbs");
  options = (gft_plan_options){.field = "tower64", .size = 1 << 9, .expr = "s*a^2*b+0x1f*b"};
  options.scalars = "s";
  options.eq_weighted = 1;
  assert_plan_right("sumcheck", options, "fuse=0,tail=4,convert=limbs");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(twiddle_tables_match_the_reference),
      cmocka_unit_test(transforms_change_a_towers_basis_once),
      cmocka_unit_test(elementwise_operations_work_in_limbs),
      cmocka_unit_test(sumcheck_works_in_limbs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
