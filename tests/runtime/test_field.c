#include "gftune/field.h"
#include "runtime/field.h"
#include "runtime/field/polynomial.h"
#include "runtime/field/syntax.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

static Field parse(const char *text) {
  Field field;
  ASSERT_OK(field_parse(&field, text, &test_error));
  return field;
}

static Element random_element(const Field *field, Random *random) {
  Element element = {0};
  field_random(field, random, element.words, 1);
  return element;
}

static Element from_integer(const char *hex) {
  Element element = {0};
  size_t digits = strlen(hex);
  for (size_t i = 0; i < digits; i++) {
    const char digit[] = {hex[digits - 1 - i], '\0'};
    element.words[i / 16] |= strtoull(digit, NULL, 16) << 4 * (i % 16);
  }
  return element;
}

static Element from_bytes(const Field *field, const char *hex) {
  Text bytes = test_unhex(hex);
  Element element = field_load(field, bytes.data, 0);
  text_free(&bytes);
  return element;
}

static void assert_same(Element a, Element b) {
  assert_memory_equal(a.words, b.words, sizeof a.words);
}

static bool has_bit(const Element *element, unsigned bit) {
  return (element->words[bit / 64] >> bit % 64 & 1) != 0;
}

static Element multiply_bit_by_bit(const Field *field, Element a, Element b) {
  Element product = {0};
  for (unsigned bit = field->degree; bit-- > 0;) {
    bool overflows = has_bit(&product, field->degree - 1);
    product.words[field->words - 1] &= ~((uint64_t)1 << (field->degree - 1) % 64);
    for (unsigned i = field->words; i-- > 0;) {
      product.words[i] = product.words[i] << 1 | (i > 0 ? product.words[i - 1] >> 63 : 0);
      product.words[i] ^= (overflows ? field->tail.words[i] : 0);
      product.words[i] ^= (has_bit(&b, bit) ? a.words[i] : 0);
    }
  }
  return product;
}

static void assert_field_laws(const Field *field, Random *random) {
  Field portable = *field;
  portable.accelerated = false;
  for (int trial = 0; trial < 20; trial++) {
    Element a = random_element(field, random);
    Element b = random_element(field, random);
    Element c = random_element(field, random);
    Element ab = field_mul(field, a, b);
    assert_same(ab, field->tower || field->prime != 0 ? field_mul(field, b, a)
                                                      : multiply_bit_by_bit(field, a, b));
    assert_same(ab, field_mul(&portable, a, b));
    assert_same(field_mul(field, ab, c), field_mul(field, a, field_mul(field, b, c)));
    assert_same(field_mul(field, a, field_add(field, b, c)),
                field_add(field, ab, field_mul(field, a, c)));
    assert_same(field_power(field, a, 3), field_mul(field, a, field_mul(field, a, a)));
    Element inverse = field_inverse(field, a);
    assert_int_equal(field_find_invalid(field, inverse.words, 1), 1);
    assert_same(field_mul(field, a, inverse),
                field_constant(field, field_from_word(!field_equal(field, a, field_from_word(0)))));
  }
  assert_same(field_inverse(field, field_from_word(0)), field_from_word(0));
}

static void named_fields_obey_the_laws(void **state) {
  (void)state;
  Random random = {1};
  for (size_t i = 0; field_name_at(i) != NULL; i++) {
    Field field = parse(field_name_at(i));
    assert_string_equal(field.name, field_name_at(i));
    assert_field_laws(&field, &random);
  }
}

/* Checks a refusal too: the factor that it names must divide the modulus. */
static bool try_modulus(Field *field, const Polynomial *modulus) {
  Text text = {0};
  polynomial_write(modulus, &text);
  gft_status status = field_parse(field, text.data, &test_error);
  text_free(&text);
  if (status != GFT_OK) {
    ASSERT_CONTAINS(test_error.message, "has the factor ");
    char *rest = strstr(test_error.message, "factor ") + strlen("factor ");
    const char *name = strsep(&rest, ";");
    Polynomial factor = {{strcmp(name, "x") == 0 ? 2 : 3}};
    if (strcmp(name, "x") != 0 && strcmp(name, "x+1") != 0) {
      Field smaller = parse(name);
      assert_true(2 * (int)smaller.degree <= polynomial_degree(modulus));
      ASSERT_OK(modulus_parse(&factor, name, &test_error));
    }
    Polynomial divisor = polynomial_gcd(factor, *modulus, NULL);
    assert_memory_equal(&divisor, &factor, sizeof factor);
  }
  return status == GFT_OK;
}

static void dense_moduli_around_word_boundaries_obey_the_laws(void **state) {
  (void)state;
  static const unsigned DEGREES[] = {2, 3, 7, 9, 17, 31, 33, 63, 64, 65, 127, 128, 129, 191, 193};
  Random random = {2};
  for (size_t i = 0; i < COUNT_OF(DEGREES); i++) {
    Field field;
    Polynomial modulus;
    do {
      modulus = (Polynomial){{1}};
      polynomial_flip(&modulus, DEGREES[i]);
      for (unsigned term = 0; term < (DEGREES[i] | 1); term++) {
        polynomial_flip(&modulus, 1 + (unsigned)(random_next(&random) % (DEGREES[i] - 1)));
      }
    } while (!try_modulus(&field, &modulus));
    assert_field_laws(&field, &random);
  }
  Field largest = parse("x^1024+x^19+x^6+x+1");
  assert_field_laws(&largest, &random);
}

static void irreducible_moduli_number_what_gauss_says(void **state) {
  (void)state;
  static const unsigned COUNTS[] = {[2] = 1, 2, 3, 6, 9, 18, 30, 56, 99};
  for (unsigned degree = 2; degree < COUNT_OF(COUNTS); degree++) {
    unsigned count = 0;
    for (uint64_t bits = 1U << degree; bits < 2U << degree; bits++) {
      Field field;
      count += try_modulus(&field, &(Polynomial){{bits}});
    }
    assert_int_equal(count, COUNTS[degree]);
  }
}

static void tower8_tables_hold_every_element(void **state) {
  (void)state;
  Field field = parse("tower8");
  for (unsigned value = 1; value < 256; value++) {
    assert_int_equal(field.exponential[field.logarithm[value]], value);
  }
}

static void spellings_share_one_name(void **state) {
  (void)state;
  static const char *const SPELLINGS[][2] = {
      {NULL, "gf128"},     {"GF64", "gf64"},   {"x^128+x^7+x^2+x+1", "gf128"},
      {"0x11B", "gf8"},    {"283", "gf8"},     {" 1 + X^2+x^3 + x^4+x ^ 8 ", "0x11d"},
      {"0x011d", "0x11d"}, {"x^2+x+1", "0x7"},
  };
  for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
    Field field = parse(SPELLINGS[i][0]);
    assert_string_equal(field.name, SPELLINGS[i][1]);
  }
  Text facts = {0};
  Field fields[] = {parse("gf128"), parse("tower32")};
  field_write_facts(&fields[0], &facts);
  field_write_facts(&fields[1], &facts);
  assert_string_equal(facts.data, "modulus=0x100000000000000000000000000000087tower=32");
  text_free(&facts);
}

static void notations_with_one_meaning_are_read(void **state) {
  (void)state;
  static const char *const NOTATIONS[][2] = {{"x**8 + x**4 + x**3 + x + 1", "gf8"},
                                             {"z^{8}+z^4-z^3+z+1", "gf8"},
                                             {"x⁸ + x⁴ + x³ +\u00a0x + 1", "gf8"},
                                             {"x8+x4+x3+x+1", "gf8"},
                                             {"0b1_0001_1011", "gf8"},
                                             {"0o433", "gf8"},
                                             {"11D", "0x11d"},
                                             {"AES", "gf8"},
                                             {"163,7,6,3,0", "nist163"},
                                             {"[233, 74, 0]", "nist233"},
                                             {"0 87 409", "nist409"},
                                             {"k283", "nist283"},
                                             {"GF(2^128)", "gf128"},
                                             {"F_{2^{571}}", "nist571"},
                                             {"Tower_64\r", "tower64"}};
  for (size_t i = 0; i < COUNT_OF(NOTATIONS); i++) {
    assert_string_equal(parse(NOTATIONS[i][0]).name, NOTATIONS[i][1]);
  }
  for (size_t i = 0; field_aliases_at(i) != NULL; i++) {
    const FieldAliases *row = field_aliases_at(i);
    assert_string_equal(parse(row->names[0]).name, parse(row->meaning).name);
  }
}

static void only_what_is_easily_mistaken_is_said_back(void **state) {
  (void)state;
  static const char *const NOTES[][2] = {{"283", "write nist283"},
                                         {"131", "of degree 7"},
                                         {"100011101", "binary, write 0x11d"},
                                         {"0xffffffff00000001", "write goldilocks"},
                                         {"GF256", "write gf8"},
                                         {"GF16", "of 16 elements"}};
  static const char *const PLAIN[] = {NULL, "gf256", "GF128", "0x11b", "285", "GF(2^256)", "gf7"};
  char note[512];
  for (size_t i = 0; i < COUNT_OF(NOTES); i++) {
    size_t length = gft_field_note(NOTES[i][0], note, sizeof note);
    assert_int_equal(length, strlen(note));
    assert_int_equal(length, gft_field_note(NOTES[i][0], NULL, 0));
    ASSERT_CONTAINS(note, NOTES[i][1]);
  }
  for (size_t i = 0; i < COUNT_OF(PLAIN); i++) {
    assert_int_equal(gft_field_note(PLAIN[i], note, sizeof note), 0);
  }
  gft_expr_note("x2 + x10**2 + x1", "gf8", note, sizeof note);
  ASSERT_CONTAINS(note, "x1, x10, x2;");
  assert_int_equal(gft_expr_note("x02 + x10 + a + B", NULL, note, sizeof note), 0);
}

static void bad_fields_are_refused_with_the_place(void **state) {
  (void)state;
  static const char *const REFUSALS[][2] = {
      {"gf7", "gf128, gf8"},
      {"", "unknown field"},
      {"x^1025+x+1", "column 3: the degree is too large"},
      {"1+x^99999999999999999999", "column 5: the degree is too large"},
      {"x+1", "column 1: the degree is too small"},
      {"0", "too small"},
      {"0x", "column 3: expected a digit"},
      {"0x11g", "column 5"},
      {"x^8+x^4+", "column 9: expected a power"},
      {"x^8+y+1", "column 5"},
      {"x^8+x+x+1", "column 7: this term is repeated"},
      {"[8,4,3,1,0", "column 11: expected a closing bracket"},
      {"1,0,0,1,1", "exponents, not coefficients"},
      {"GF(2^8)", "write gf8;"},
      {"GF(256)", "write 0x11d"},
      {"GF2_56", "gives the degree 56"},
      {"0x1d", "top term was left out, write 0x11d"},
      {"0x87", "write x^128+x^7+x^2+x+1"},
      {"8,4,3,1", "constant term was left out, write 0x11b"},
      {"100011011", "binary, write 0x11b"},
      {"187", "hexadecimal, write 0x187"},
      {"163", "write nist163"},
      {"x^8+1", "the factor x+1;"},
      {"x^128+x^7", "the factor x;"},
      {"x^256+x^14+x^4+x^2+1", "the factor x^128+x^7+x^2+x+1;"},
  };
  Field field;
  for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
    ASSERT_REFUSED(field_parse(&field, REFUSALS[i][0], &test_error), GFT_ERROR_ARGUMENT,
                   REFUSALS[i][1]);
  }
  char long_integer[300] = "0x2";
  memset(long_integer + 3, '0', FIELD_MAX_DEGREE / 4);
  ASSERT_REFUSED(field_parse(&field, long_integer, &test_error), GFT_ERROR_ARGUMENT, "too large");
}

static void elements_take_the_documented_bytes(void **state) {
  (void)state;
  static const struct {
    const char *field;
    unsigned bytes;
  } SIZES[] = {{"0x7", 1},         {"gf8", 1},      {"x^9+x+1", 2},  {"x^17+x^3+1", 4},
               {"x^33+x^10+1", 8}, {"nist163", 24}, {"tower128", 16}};
  for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
    assert_int_equal(parse(SIZES[i].field).bytes, SIZES[i].bytes);
  }
}

static void stray_bits_are_refused_with_the_place(void **state) {
  (void)state;
  Field field = parse("nist163");
  Random random = {3};
  uint8_t array[5][24];
  field_random(&field, &random, array, 5);
  ASSERT_OK(field_check_elements(&field, "A", array, 0, 5, &test_error));
  array[3][163 / 8] |= 1 << 163 % 8;
  ASSERT_REFUSED(field_check_elements(&field, "A", array, 100, 5, &test_error), GFT_ERROR_ARGUMENT,
                 "element 103 of A has bit 163 set");
  array[1][23] = 0x80;
  assert_int_equal(field_find_invalid(&field, array, 5), 1);
}

static void gf128_matches_the_vectors(void **state) {
  (void)state;
  Field field = parse("gf128");
  for (Vectors rows = vectors_open("f128_mul.txt"); vectors_next(&rows);) {
    Element a = from_bytes(&field, rows.columns[0]);
    Element b = from_bytes(&field, rows.columns[1]);
    assert_same(field_mul(&field, a, b), from_bytes(&field, rows.columns[2]));
    assert_same(field_inverse(&field, a), from_bytes(&field, rows.columns[3]));
  }
}

static void products_match_the_provers_own_tests(void **state) {
  (void)state;
  static const char *const OUR_NAMES[][2] = {
      {"ghash128", "gf128"}, {"polyval128", "x^128+x^127+x^126+x^121+1"},
      {"aes8", "gf8"},       {"tower2", "tower128"},
      {"tower4", "tower32"},
  };
  for (Vectors rows = vectors_open("field_mul_peer_tests.txt"); vectors_next(&rows);) {
    const char *name = rows.columns[0];
    for (size_t i = 0; i < COUNT_OF(OUR_NAMES); i++) {
      name = strcmp(name, OUR_NAMES[i][0]) == 0 ? OUR_NAMES[i][1] : name;
    }
    Field field = parse(name);
    assert_same(field_mul(&field, from_integer(rows.columns[1]), from_integer(rows.columns[2])),
                from_integer(rows.columns[3]));
  }
}

static void nist_points_lie_on_their_curves(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("nist_binary_curves.txt"); vectors_next(&rows);) {
    Text modulus = {0};
    text_printf(&modulus, "0x%s", rows.columns[1]);
    Field field = parse(modulus.data);
    text_free(&modulus);
    ASSERT_CONTAINS(field.name, "nist");
    Element x = from_integer(rows.columns[4]);
    Element y = from_integer(rows.columns[5]);
    Element left = field_mul(&field, y, field_add(&field, x, y));
    Element right = field_mul(&field, field_power(&field, x, 2),
                              field_add(&field, x, from_integer(rows.columns[2])));
    right = field_add(&field, right, from_integer(rows.columns[3]));
    assert_int_equal(field_equal(&field, left, right), rows.columns[6][0] == '1');
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(named_fields_obey_the_laws),
      cmocka_unit_test(dense_moduli_around_word_boundaries_obey_the_laws),
      cmocka_unit_test(irreducible_moduli_number_what_gauss_says),
      cmocka_unit_test(tower8_tables_hold_every_element),
      cmocka_unit_test(spellings_share_one_name),
      cmocka_unit_test(notations_with_one_meaning_are_read),
      cmocka_unit_test(only_what_is_easily_mistaken_is_said_back),
      cmocka_unit_test(bad_fields_are_refused_with_the_place),
      cmocka_unit_test(elements_take_the_documented_bytes),
      cmocka_unit_test(stray_bits_are_refused_with_the_place),
      cmocka_unit_test(gf128_matches_the_vectors),
      cmocka_unit_test(products_match_the_provers_own_tests),
      cmocka_unit_test(nist_points_lie_on_their_curves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
