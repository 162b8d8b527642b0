/* Sumcheck from tables of packed bits. */
#include "runtime/core/plan.h"
#include "runtime/ops/multilinear/reference.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  ROW_BITS = 64,
  ROUNDS = 7,
  COUNT = 1 << ROUNDS
};

static const gft_plan_options ZEROCHECK = {
    .expr = "a*b", .bind = "low", .eq_weighted = 1, .row_bits = ROW_BITS, .variant = "tail=4"};

static struct {
  gft_plan *plan;
  const Field *field;
  gft_sumcheck *prover;
  gft_launch launch;
  uint64_t bits[2][COUNT];
  const void *rows[2];
  uint8_t weights[ROW_BITS * BYTES];
  uint8_t point[ROUNDS * BYTES];
} fixture;

/* The rows are those of flock's smallest known answer. */
static int set_up(void **state) {
  (void)state;
  fixture.plan = test_plan("sumcheck", ZEROCHECK);
  fixture.field = &fixture.plan->request->field;
  fixture.launch = test_launch(fixture.plan, COUNT);
  ASSERT_OK(gft_sumcheck_create(&fixture.prover, fixture.plan, &test_error));
  Random random = {440};
  random_fill(&random, fixture.bits, sizeof fixture.bits);
  random_fill(&random, fixture.weights, sizeof fixture.weights);
  random_fill(&random, fixture.point, sizeof fixture.point);
  for (size_t table = 0; table < 2; table++) {
    fixture.rows[table] = test_upload(fixture.bits[table], sizeof fixture.bits[table]);
  }
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  gft_sumcheck_free(fixture.prover);
  gft_plan_free(fixture.plan);
  test_release(fixture.launch.scratch);
  test_release((void *)fixture.rows[0]);
  test_release((void *)fixture.rows[1]);
  return 0;
}

static gft_status begin(const void *const *rows, const void *weights, const gft_launch *launch) {
  return gft_sumcheck_begin_bits(fixture.prover, rows, 2, COUNT, weights, fixture.point, ROUNDS,
                                 launch, &test_error);
}

static Element from_hex(const char *hex) {
  Text bytes = test_unhex(hex);
  Element element = field_load(fixture.field, bytes.data, 0);
  text_free(&bytes);
  return element;
}

/* flock's embedding of the AES field. */
static Element embed(unsigned byte) {
  Element generator = from_hex("49982e3c4830836bfe22a2404636cb0d");
  Element sum = field_from_word(0);
  for (unsigned bit = 0; bit < 8; bit++) {
    if ((byte >> bit & 1) != 0) {
      sum = field_add(fixture.field, sum, field_power(fixture.field, generator, bit));
    }
  }
  return sum;
}

static Element quotient(Element a, Element b) {
  return field_mul(fixture.field, a, field_inverse(fixture.field, b));
}

/* Lagrange's weights at zeta, and the seven coordinates that flock fixes. */
static void set_flocks_inputs(Element zeta) {
  const Field *field = fixture.field;
  for (unsigned node = 0; node < ROW_BITS; node++) {
    Element above = field_from_word(1);
    Element below = above;
    for (unsigned distance = 1; distance < ROW_BITS; distance++) {
      above = field_mul(field, above, field_add(field, zeta, embed(node ^ distance)));
      below = field_mul(field, below, embed(distance));
    }
    field_store(field, fixture.weights, node, quotient(above, below));
  }
  const unsigned bytes[] = {0xf7, 0x53, 0xb5};
  for (unsigned i = 0; i < ROUNDS; i++) {
    uint64_t power = i < 3 ? 0 : UINT64_C(1) << (1U << (i - 3));
    Element ratio = quotient(field_from_word(power), field_from_word(power + 1));
    field_store(field, fixture.point, i, i < 3 ? embed(bytes[i]) : ratio);
  }
}

/* At 2^13 bits, this message needs nothing of flock's transcript but zeta. */
static void gives_the_first_round_of_flocks_zerocheck(void **state) {
  (void)state;
  const Field *field = fixture.field;
  Vectors vectors = vectors_open("../flock/vectors/flock_zerocheck.txt");
  assert_true(vectors_next(&vectors));
  assert_string_equal(vectors.columns[1], "440");
  set_flocks_inputs(from_hex(vectors.columns[2]));
  uint8_t message[3 * BYTES];
  ASSERT_OK(begin(fixture.rows, fixture.weights, &fixture.launch));
  ASSERT_OK(gft_sumcheck_round(fixture.prover, message, &test_error));
  Element leading = field_load(field, message, 2);
  Element others = field_add(field, field_load(field, message, 0), field_load(field, message, 1));
  assert_true(field_equal(field, field_add(field, leading, others), from_hex(vectors.columns[3])));
  assert_true(field_equal(field, leading, from_hex(vectors.columns[4])));
  text_free(&vectors.text);
}

static void variants_and_problems_are_right(void **state) {
  (void)state;
  static const struct {
    gft_plan_options options;
    const char *pins;
  } VARIANTS[] = {
      {{.expr = "a*b", .eq_weighted = 1}, "first=2,rounds=3,tail=4,threads=256,defer=1"},
      {{.expr = "a*b+c+1"}, "first=1,rounds=2,fuse=0,tail=4,threads=384,defer=0"},
      {{.expr = "a*b*c+r*a", .scalars = "r", .eq_weighted = 1}, "first=2,tail=6,threads=256"},
  };
  for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
    gft_plan_options options = VARIANTS[i].options;
    options.bind = "low";
    options.row_bits = ROW_BITS;
    assert_variant_right("sumcheck", options, VARIANTS[i].pins);
  }
}

/* Folded all the way, a copy must be the table's final value, wherever it was taken. */
static void tables_can_be_copied_in_every_round(void **state) {
  (void)state;
  static uint8_t copies[ROUNDS][COUNT * BYTES];
  const uint8_t *challenges = fixture.weights;
  uint8_t message[3 * BYTES];
  void *outs[] = {NULL, test_upload(NULL, sizeof copies[0])};
  ASSERT_OK(begin(fixture.rows, fixture.weights, &fixture.launch));
  for (size_t round = 0; round < ROUNDS; round++) {
    ASSERT_OK(gft_sumcheck_copy_tables(fixture.prover, outs, 2, &test_error));
    ASSERT_OK(
        gft_download(test_context(), copies[round], outs[1], sizeof copies[0], NULL, &test_error));
    ASSERT_OK(gft_sumcheck_round(fixture.prover, message, &test_error));
    ASSERT_OK(gft_sumcheck_bind(fixture.prover, challenges + round * BYTES, &test_error));
  }
  ASSERT_OK(gft_sumcheck_finish(fixture.prover, message, &test_error));
  for (size_t round = 0; round < ROUNDS; round++) {
    unsigned left = ROUNDS - (unsigned)round;
    ASSERT_OK(reference_fold(fixture.field, copies[round], copies[round], left,
                             challenges + round * BYTES, left, true, &test_error));
    assert_memory_equal(copies[round], message + BYTES, BYTES);
  }
  test_release(outs[1]);
}

static void stores_no_table_at_full_size(void **state) {
  (void)state;
  uint64_t size = 1 << 26;
  uint64_t first = settings_number(fixture.plan->variant, "first", 0);
  uint64_t folded_bytes = 2 * size * BYTES >> first;
  assert_in_range(first, 1, 2);
  assert_in_range(gft_plan_scratch_bytes(fixture.plan, size), folded_bytes,
                  folded_bytes * 101 / 100);
}

static void refuses_bad_calls(void **state) {
  (void)state;
  gft_status bad = GFT_ERROR_ARGUMENT;
  const gft_launch *launch = &fixture.launch;
  const void *misaligned[] = {fixture.rows[0], (const uint64_t *)fixture.rows[1] + 1};
  const void *in_scratch[] = {fixture.rows[0], launch->scratch};
  ASSERT_REFUSED(begin(fixture.rows, NULL, launch), bad, "weights must not be NULL");
  ASSERT_REFUSED(begin(fixture.rows, fixture.weights, NULL), bad, "scratch");
  ASSERT_REFUSED(begin(misaligned, fixture.weights, launch), bad, "16");
  ASSERT_REFUSED(begin(in_scratch, fixture.weights, launch), bad, "scratch overlaps b");
  ASSERT_REFUSED(gft_sumcheck_begin(fixture.prover, (void *const *)fixture.rows, 2, COUNT,
                                    fixture.point, ROUNDS, launch, &test_error),
                 bad, "call gft_sumcheck_begin_bits");
  ASSERT_OK(begin(fixture.rows, fixture.weights, launch));
  ASSERT_REFUSED(gft_sumcheck_add(fixture.prover, 0, fixture.point, fixture.rows[0], &test_error),
                 bad, "row_bits");
}

static void refuses_what_it_does_not_serve(void **state) {
  (void)state;
  static const struct {
    gft_plan_options options;
    const char *message;
  } PROBLEMS[] = {
      {{.bind = "low", .row_bits = 32}, "64"},
      {{.bind = "top", .row_bits = 64}, "bind low"},
      {{.bind = "low", .row_bits = 64, .field = "gf64"}, "16 bytes"},
  };
  for (size_t i = 0; i < COUNT_OF(PROBLEMS); i++) {
    gft_plan_options options = PROBLEMS[i].options;
    options.struct_size = sizeof options;
    options.expr = "a*b";
    gft_plan *plan = NULL;
    ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "sumcheck", &options, &test_error),
                   GFT_ERROR_UNSUPPORTED, PROBLEMS[i].message);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gives_the_first_round_of_flocks_zerocheck),
      cmocka_unit_test(variants_and_problems_are_right),
      cmocka_unit_test(tables_can_be_copied_in_every_round),
      cmocka_unit_test(stores_no_table_at_full_size),
      cmocka_unit_test(refuses_bad_calls),
      cmocka_unit_test(refuses_what_it_does_not_serve),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
