/* ntt and encode in prime fields, against their definitions. */
#include "runtime/core/verify.h"
#include "runtime/ops/prime_ntt/places.h"
#include "tests/support/primes.h"

#include <stdlib.h>

enum {
  LAYERS = 6,
  POINTS = 1 << LAYERS,
  LANES = EXTREME_COUNT + 1,
  COUNT = POINTS * LANES
};

/* Each lane but the last has one extreme word, among zeros or the largest words. */
static void fill_extremes(const Field *field, uint64_t *words) {
  Random random = {1};
  for (uint64_t i = 0; i < COUNT; i++) {
    uint64_t choice = random_next(&random);
    uint64_t others = i / LANES % 4 == i % 4 ? 0 : 8;
    words[i] = extreme_word(field, i % LANES == EXTREME_COUNT ? choice
                                   : choice % 2               ? i % LANES
                                                              : others);
  }
}

/* The values of each lane's polynomial at coset w^i, by Horner's rule. */
static void evaluate(const Field *field, uint64_t *values, const uint64_t *coefficients,
                     unsigned bits, uint64_t coset, bool reversed) {
  uint64_t p = field->prime;
  for (uint64_t i = 0; i < (uint64_t)LANES << bits; i++) {
    uint64_t row = reversed ? reverse_position(i / LANES, bits) : i / LANES;
    uint64_t point = residue_mul(coset, residue_power(prime_root_of_unity(field, bits), row, p), p);
    values[i] = 0;
    for (uint64_t j = POINTS; j-- > 0;) {
      values[i] =
          residue_add(residue_mul(values[i], point, p), coefficients[j * LANES + i % LANES] % p, p);
    }
  }
}

static void assert_transforms(const char *operation, gft_plan_options options,
                              const uint64_t *input, const uint64_t *expected) {
  Field field = test_field(options.field);
  options.size = COUNT;
  options.lanes = LANES;
  gft_plan *plan = test_plan(operation, options);
  size_t count = (size_t)COUNT << options.log_inv_rate;
  void *in = upload_words(&field, input, COUNT);
  void *out = test_upload(NULL, count * field.bytes);
  ASSERT_OK((options.preset != NULL ? gft_encode : gft_ntt)(plan, out, in, NULL, &test_error));
  assert_words_equal(&field, out, expected, count);
  test_release(in);
  test_release(out);
  gft_plan_free(plan);
}

static void transforms_follow_the_definition_at_the_extremes(void **state) {
  (void)state;
  static const gft_plan_options cases[] = {
      {.field = "goldilocks", .variant = "reduce=solinas,radix=16"},
      {.field = "goldilocks",
       .variant = "adds=logic,radix=32",
       .order = "reversed",
       .coset = GOLDILOCKS - 1},
      {.field = "babybear", .variant = "reduce=shoup", .order = "reversed", .coset = 31},
      {.field = "koalabear-monty", .variant = "reduce=montgomery,radix=8", .coset = 5},
      {.field = "prime:998244353", .variant = "reduce=shoup,radix=8"},
      {.field = "prime:0xc0000001", .variant = "reduce=barrett,radix=8"},
      {.field = "prime:0x3a00000000000001", .variant = "reduce=shoup,radix=8"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    gft_plan_options options = cases[i];
    Field field = test_field(options.field);
    uint64_t coefficients[COUNT];
    uint64_t values[COUNT];
    fill_extremes(&field, coefficients);
    evaluate(&field, values, coefficients, LAYERS, options.coset != 0 ? options.coset : 1,
             options.order != NULL);
    assert_transforms("ntt", options, coefficients, values);
    for (size_t k = 0; k < COUNT; k++) {
      coefficients[k] %= field.prime;
    }
    options.inverse = 1;
    if (i < 4) {
      assert_transforms("ntt", options, values, coefficients);
    }
  }
}

static void encode_extends_evaluations_to_the_generators_coset(void **state) {
  (void)state;
  gft_plan_options options = {.field = "babybear-monty", .preset = "plonky3", .log_inv_rate = 2};
  Field field = test_field(options.field);
  uint64_t coefficients[COUNT];
  uint64_t message[COUNT];
  uint64_t codeword[4 * COUNT];
  fill_extremes(&field, coefficients);
  evaluate(&field, message, coefficients, LAYERS, 1, false);
  evaluate(&field, codeword, coefficients, LAYERS + 2, 31, true);
  assert_transforms("encode", options, message, codeword);
}

static void variants_are_right_at_awkward_shapes(void **state) {
  (void)state;
  if (test_on_gpu()) {
    assert_covering_variants_right("ntt", (gft_plan_options){.field = "goldilocks", .size = 1},
                                   NULL, 1);
    assert_covering_variants_right(
        "ntt", (gft_plan_options){.field = "babybear", .size = 1, .inverse = 1}, NULL, 1);
  }
  assert_variant_right("ntt", (gft_plan_options){.field = "m31", .size = 2}, "tile=10");
  assert_variant_right("ntt", (gft_plan_options){.field = "prime:17", .size = 2, .inverse = 1},
                       "radix=32,tile=11");
  assert_variant_right("ntt", (gft_plan_options){.field = "babybear", .size = 1},
                       "radix=32,tile=13,run=32,table=12");
}

/* There are more tiles than the distance, and some overhang the lanes. */
static void tiles_are_right_when_later_ones_are_sent_for(void **state) {
  (void)state;
  gft_plan_options options = {.field = "babybear",
                              .variant = "radix=32,tile=14,prefetch=4096",
                              .size = 35 << 15,
                              .lanes = 35,
                              .order = "reversed"};
  gft_plan *plan = test_plan("ntt", options);
  ASSERT_OK(verify_plan(plan, 1, &test_error));
  gft_plan_free(plan);
}

/* Three passes, with two tables in the last. */
static void long_transforms_are_right_in_place_too(void **state) {
  (void)state;
  for (unsigned i = 0; i < 8; i++) {
    gft_plan_options options = {.field = "babybear",
                                .variant = "radix=8,tile=10,run=128,table=12",
                                .size = i % 2 ? 3 << 14 : 1 << 16,
                                .lanes = i % 2 ? 3 : 1,
                                .inverse = i / 4,
                                .order = i % 4 == 2 ? "reversed" : NULL,
                                .second_buffer = i % 4 == 3,
                                .coset = i};
    gft_plan *plan = test_plan("ntt", options);
    ASSERT_OK(verify_plan(plan, i, &test_error));
    size_t bytes = options.size * sizeof(uint32_t);
    void *host = malloc(bytes);
    field_random(&plan->request->field, &(Random){i}, host, options.size);
    void *data = test_upload(host, bytes);
    void *out = test_upload(NULL, bytes);
    gft_launch launch = test_launch(plan, options.size);
    assert_int_equal(launch.scratch_bytes > 0, options.second_buffer);
    ASSERT_OK(gft_ntt(plan, out, data, &launch, &test_error));
    ASSERT_OK(gft_download(test_context(), host, out, bytes, NULL, &test_error));
    ASSERT_OK(gft_ntt(plan, data, data, &launch, &test_error));
    assert_device_equal(data, host, bytes);
    test_release(launch.scratch);
    test_release(out);
    test_release(data);
    free(host);
    gft_plan_free(plan);
  }
}

static void a_pipeline_streams_whole_transforms(void **state) {
  (void)state;
  const uint64_t minus_one = GOLDILOCKS - 1;
  uint64_t data[] = {1, 2, 5, 3, GOLDILOCKS, 1};
  const uint64_t expected[] = {3, minus_one, 8, 2, 1, minus_one};
  gft_plan *plan = test_plan("ntt", (gft_plan_options){.field = "goldilocks", .size = 2});
  gft_pipeline *pipeline = NULL;
  ASSERT_OK(gft_pipeline_create(&pipeline, test_context(), NULL, &test_error));
  ASSERT_OK(gft_pipeline_run(pipeline, plan, &(gft_sink){.memory = data, .bytes = sizeof data},
                             &(gft_source){.memory = data, .bytes = sizeof data}, 1, &test_error));
  assert_memory_equal(data, expected, sizeof data);
  gft_pipeline_free(pipeline);
  gft_plan_free(plan);
}

/* Whether the threads that shared memory serves at once have a bank each. */
static void assert_no_conflicts(const ThreadPlace *places, unsigned element_bytes) {
  uint64_t banks = 0;
  for (unsigned thread = 0; thread < 128 / element_bytes; thread++) {
    banks |= UINT64_C(1) << places[thread].shared % 128 / 4;
  }
  assert_int_equal(count_bits(banks), 128 / element_bytes);
}

static void the_usual_sizes_take_few_passes_and_meet_in_no_bank(void **state) {
  (void)state;
  static const struct {
    const char *field;
    Sweep sweep;
    Geometry geometry;
    unsigned passes;
  } cases[] = {
      {"goldilocks", {.lanes = 1, .layers = 24}, {12, 4, 3, 2, 20}, 3},
      {"goldilocks", {.lanes = 1, .layers = 24, .natural = true}, {12, 4, 3, 2, 20}, 3},
      {"goldilocks", {.lanes = 1, .layers = 27, .inverse = true}, {12, 4, 3, 2, 20}, 3},
      {"babybear", {.lanes = 1, .layers = 24}, {14, 5, 4, 3, 20}, 2},
      {"babybear", {.lanes = 64, .layers = 20}, {13, 5, 3, 3, 20}, 2},
  };
  static ThreadPlace places[MAX_STEPS << MAX_THREAD_BITS];
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Field field = test_field(cases[i].field);
    Geometry geometry = cases[i].geometry;
    PassPlan passes[MAX_PRIME_PASSES];
    assert_int_equal(schedule_sweep(passes, &cases[i].sweep, geometry), cases[i].passes);
    for (const PassPlan *pass = passes; pass < passes + cases[i].passes; pass++) {
      PrimePassArguments arguments;
      places_write(&(PassSetting){&field, &cases[i].sweep, geometry, pass}, &arguments, places);
      for (size_t step = 0; step < pass->step_count; step++) {
        assert_no_conflicts(places + (step << (geometry.tile_bits - geometry.radix_bits)),
                            field.bytes);
      }
    }
  }
}

static void what_a_field_lacks_is_refused(void **state) {
  (void)state;
  static const struct {
    gft_plan_options options;
    const char *reason;
  } cases[] = {
      {{.field = "m31", .size = 4}, "no root of unity for 2^2 points"},
      {{.field = "koalabear", .size = 1 << 24, .preset = "plonky3", .log_inv_rate = 1}, "has 2^24"},
      {{.field = "prime:17", .size = 4, .coset = 17}, "below 17"},
      {{.field = "babybear", .size = 4, .skip = 1}, "only in a binary field"},
      {{.field = "babybear", .size = 4, .preset = "flock", .log_inv_rate = 1}, "choose plonky3"},
      {{.size = 4, .preset = "plonky3", .log_inv_rate = 1}, "needs a prime field"},
      {{.size = 4, .order = "reversed"}, "only in a prime field"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Request *request = NULL;
    const Operation *operation =
        cases[i].options.preset != NULL ? &ENCODE_OPERATION : &NTT_OPERATION;
    ASSERT_REFUSED(request_create(&request, operation, &cases[i].options, &test_error),
                   GFT_ERROR_ARGUMENT, cases[i].reason);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(transforms_follow_the_definition_at_the_extremes),
      cmocka_unit_test(encode_extends_evaluations_to_the_generators_coset),
      cmocka_unit_test(variants_are_right_at_awkward_shapes),
      cmocka_unit_test(tiles_are_right_when_later_ones_are_sent_for),
      cmocka_unit_test(long_transforms_are_right_in_place_too),
      cmocka_unit_test(a_pipeline_streams_whole_transforms),
      cmocka_unit_test(the_usual_sizes_take_few_passes_and_meet_in_no_bank),
      cmocka_unit_test(what_a_field_lacks_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
