#include "base/sha256.h"
#include "runtime/core/plan.h"
#include "runtime/ops/shifted/circuit.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  MOST_ROWS = 1 << 17,
  MOST_TERMS = 1 << 18
};

static const char *const NAMES[] = {"operands", "slotsums", "wordsums"};

static uint64_t words[MOST_ROWS];
static uint64_t starts[MOST_ROWS + 1];
static gft_shifted_term terms[MOST_TERMS];
static gft_shift_pair shifts[MOST_TERMS];
static uint8_t weights[MOST_ROWS * BYTES];
static uint8_t results[MOST_ROWS * BYTES];

static uint64_t number(const char *text) {
  return strtoull(text, NULL, 10);
}

static gft_plan_options options_of(uint64_t word_count, uint64_t rows, uint64_t slots) {
  gft_plan_options options = GFT_PLAN_OPTIONS;
  gft_shifted_options(&options,
                      &(gft_shifted_circuit){word_count, rows, slots, starts, terms, shifts});
  return options;
}

/* `values` are the words or the factors, in an array as long as `words`. */
static Digest add_up(const char *name, gft_plan_options options, const void *values, size_t bytes) {
  assert_true(bytes <= sizeof results);
  gft_plan *plan = test_plan(name, options);
  void *out = test_upload(NULL, bytes);
  void *first = test_upload(values, sizeof words);
  void *second = test_upload(weights, sizeof weights);
  if (strcmp(name, "operands") == 0) {
    ASSERT_OK(gft_operands(plan, out, first, NULL, &test_error));
  } else {
    ASSERT_OK((strcmp(name, "slotsums") == 0 ? gft_slotsums : gft_wordsums)(
        plan, out, first, second, NULL, &test_error));
  }
  ASSERT_OK(gft_download(test_context(), results, out, bytes, NULL, &test_error));
  test_release(out);
  test_release(first);
  test_release(second);
  gft_plan_free(plan);
  return sha256_digest(results, bytes);
}

static uint8_t amount_of(uint64_t code) {
  return (uint8_t)(code % (code >> 6 & GFT_SHIFT_HALVES ? 32 : 64));
}

/* A slot for the pair of shifts that two codes stand for. */
static uint32_t find_slot(uint64_t inner, uint64_t outer) {
  static uint32_t known[1 << 18]; /* one more than the slot */
  static uint32_t used;
  uint32_t *slot = &known[inner % 512 * 512 + outer % 512];
  *slot = *slot != 0 ? *slot : ++used;
  shifts[*slot - 1] =
      (gft_shift_pair){inner >> 6 & 7, amount_of(inner), outer >> 6 & 7, amount_of(outer)};
  return *slot - 1;
}

/* Draws the words and the rows. With no slots given, the terms' shifts are drawn too. */
static void draw_circuit(Random *random, uint64_t word_count, uint64_t rows, uint64_t slots) {
  assert_true(word_count <= MOST_ROWS && rows <= MOST_ROWS);
  random_fill(random, words, word_count * sizeof *words);
  uint32_t next = 0;
  for (uint64_t row = 0; row < rows; starts[++row] = next) {
    for (uint64_t left = random_next(random) % (slots == 0 ? 8 : 4); left > 0; left--, next++) {
      uint64_t x = random_next(random);
      uint64_t outer = x >> 63 ? x >> 41 : 0;
      uint64_t slot = slots != 0 ? (x >> 32) % slots : find_slot(x >> 32, outer);
      terms[next] = (gft_shifted_term){(uint32_t)((uint32_t)x % word_count), (uint32_t)slot};
    }
  }
}

static void operands_match_binius64(void **state) {
  (void)state;
  Vectors rows = vectors_open("../binius64/vectors/binius64_operands.txt");
  while (vectors_next(&rows)) {
    uint64_t word_count = number(rows.columns[0]);
    uint64_t count = number(rows.columns[1]);
    draw_circuit(&(Random){number(rows.columns[2])}, word_count, count, 0);
    Digest digest = add_up("operands", options_of(word_count, count, MAX_SLOTS), words, 8 * count);
    assert_string_equal(digest.hex, rows.columns[3]);
  }
}

static Element draw_element(Random *random) {
  Element element = {0};
  random_fill(random, element.words, BYTES);
  return element;
}

/* Draws a point, and writes its table of eq. */
static void draw_eq(const Field *field, Random *random, uint64_t variables, void *table) {
  field_store(field, table, 0, field_from_word(1));
  for (uint64_t half = 1; half < 1ULL << variables; half *= 2) {
    Element coordinate = draw_element(random);
    for (uint64_t j = 0; j < half; j++) {
      Element set = field_mul(field, field_load(field, table, j), coordinate);
      field_store(field, table, half + j, set);
      field_store(field, table, j, field_add(field, field_load(field, table, j), set));
    }
  }
}

static void sums_match_binius64(void **state) {
  (void)state;
  static uint8_t eq[MOST_ROWS * BYTES];
  Field field;
  ASSERT_OK(field_parse(&field, "gf128", &test_error));
  Vectors rows = vectors_open("../binius64/vectors/binius64_shift_sums.txt");
  while (vectors_next(&rows)) {
    uint64_t word_count = number(rows.columns[0]);
    uint64_t count = 3ULL << number(rows.columns[1]);
    uint64_t slots = number(rows.columns[2]);
    Random random = {number(rows.columns[3])};
    draw_circuit(&random, word_count, count, slots);
    draw_eq(&field, &random, number(rows.columns[1]), eq);
    Element lambda = draw_element(&random);
    for (uint64_t row = 0; row < count; row++) {
      Element power = field_power(&field, lambda, row % 3 + 1);
      field_store(&field, weights, row, field_mul(&field, power, field_load(&field, eq, row / 3)));
    }
    draw_eq(&field, &random, 6, eq);
    gft_plan_options options = options_of(word_count, count, slots);
    assert_string_equal(add_up("slotsums", options, words, slots * WORD_BITS * BYTES).hex,
                        rows.columns[5]);
    assert_string_equal(add_up("wordsums", options, eq + BYTES, word_count * BYTES).hex,
                        rows.columns[7]);
  }
}

static void variants_match_the_reference(void **state) {
  (void)state;
  gft_plan_options options = {.preset = "keccak", .size = 9};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    assert_variant_right(NAMES[i], options, "block=64,items=2,piece=128,run=16");
    assert_variant_right(NAMES[i], options, "block=256,items=8,piece=16,run=256");
  }
}

static void a_circuit_without_terms_gives_zeros(void **state) {
  (void)state;
  static const uint8_t ZEROS[WORD_BITS * BYTES];
  const size_t lengths[] = {3 * sizeof *words, sizeof ZEROS, 2 * (size_t)BYTES};
  memset(starts, 0, sizeof starts);
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    add_up(NAMES[i], options_of(2, 3, 1), words, lengths[i]);
    assert_memory_equal(results, ZEROS, lengths[i]);
  }
}

static void assert_plans_refused(gft_plan_options options, const char *part) {
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    gft_plan *plan = NULL;
    ASSERT_REFUSED(gft_plan_create(&plan, test_context(), NAMES[i], &options, &test_error),
                   GFT_ERROR_ARGUMENT, part);
  }
}

static void bad_circuits_are_refused(void **state) {
  (void)state;
  memset(shifts, 0, sizeof shifts);
  memcpy(starts, (uint64_t[]){0, 0, 1, 0}, 4 * sizeof *starts);
  terms[0] = (gft_shifted_term){5, 2};
  assert_plans_refused(options_of(5, 2, 3), "row 1 has a term with word 5 and slot 2");
  assert_plans_refused(options_of(6, 2, 2), "and the slots 0 to 1");
  assert_plans_refused(options_of(6, 3, 3), "the starts must rise");
  assert_plans_refused(options_of(6, 2, 0), "the shifts");
  shifts[1] = (gft_shift_pair){.outer_kind = GFT_SHIFT_HALVES, .outer_amount = 32};
  assert_plans_refused(options_of(6, 2, 3), "slot 1 shifts by");
  shifts[1] = (gft_shift_pair){.inner_kind = 8};
  assert_plans_refused(options_of(6, 2, 3), "slot 1 shifts by kind 8");
}

static void the_sample_has_keccaks_shape(void **state) {
  (void)state;
  Request *request = NULL;
  gft_plan_options options = {.preset = "keccak", .size = 5950};
  ASSERT_OK(request_create(&request, &OPERANDS_OPERATION, &options, &test_error));
  const gft_shifted_circuit *circuit = request->detail;
  uint64_t with_first_word = 0;
  for (uint64_t i = 0; i < shifted_term_count(circuit); i++) {
    with_first_word += circuit->terms[i].word == 0;
  }
  assert_int_equal(circuit->slots, 40);
  assert_in_range(shifted_term_count(circuit), 205000, 211000);
  assert_in_range(with_first_word, 5780, 5850);
  request_free(request);
}

/* No input of `wordsums` tells how many words there are. */
static void the_command_takes_the_number_of_words(void **state) {
  (void)state;
  CommandResult result =
      GFTUNE("run", "wordsums", "--device", test_device_name(), "--format", "dec", "--size", "3",
             "--starts", test_file("starts", (uint64_t[]){0, 2}, 16), "--terms",
             test_file("terms", (uint32_t[]){1, 0, 0, 1}, 16), "--shifts",
             test_file("shifts", (uint8_t[8]){0}, 8), test_text_file("factors", "[2, 4]"),
             test_text_file("weights", "[3]"));
  assert_string_equal(assert_exit(result, 0).out, "12\n6\n0\n");
  assert_string_equal(result.err, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operands_match_binius64),
      cmocka_unit_test(sums_match_binius64),
      cmocka_unit_test(variants_match_the_reference),
      cmocka_unit_test(a_circuit_without_terms_gives_zeros),
      cmocka_unit_test(bad_circuits_are_refused),
      cmocka_unit_test(the_sample_has_keccaks_shape),
      cmocka_unit_test(the_command_takes_the_number_of_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
