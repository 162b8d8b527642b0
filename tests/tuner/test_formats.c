#include "tests/support/support.h"
#include "tuner/run/format.h"

/* A string literal's bytes, which may include NULs. */
#define BYTES(literal) literal, sizeof(literal) - 1

/* Degree 9 in two bytes, so that some bits are invalid. */
static Unit element(void) {
  static Field field;
  ASSERT_OK(field_parse(&field, "x^9+x+1", &test_error));
  return unit_element(&field);
}

static gft_status read_bytes(Format format, const char *bytes, size_t count, Text *units) {
  Input *input = NULL;
  TRY(input_open(&input, test_file("data", bytes, count), format, element(), &test_error));
  gft_status status = input_read_all(input, units, &test_error);
  input_close(input);
  return status;
}

/* Every spelling is of the elements 0x1ab and 0x002. */
static void assert_understood(Format format, const char *bytes, size_t count) {
  Text units = {0};
  ASSERT_OK(read_bytes(format, bytes, count, &units));
  assert_int_equal(units.length, 4);
  assert_memory_equal(units.data, "\xab\x01\x02\x00", 4);
  text_free(&units);
}

static void assert_refused(Format format, const char *bytes, size_t count, const char *part) {
  Text units = {0};
  ASSERT_REFUSED(read_bytes(format, bytes, count, &units), GFT_ERROR_ARGUMENT, part);
  text_free(&units);
}

static void hex_is_read_as_people_save_it(void **state) {
  (void)state;
  assert_understood(FORMAT_HEX, BYTES("ab010200"));
  assert_understood(FORMAT_HEX, BYTES("\xef\xbb\xbf"
                                      "AB01\r\n\r\n0200\r\n"));
  assert_understood(FORMAT_HEX, BYTES("  ab 01\t02\xc2\xa0"
                                      "00 \n\n"));
  assert_understood(FORMAT_HEX, BYTES("0xab01\r0X0200"));
  assert_understood(FORMAT_HEX, BYTES("0xab 0x01 0x02 0x00"));
  assert_understood(FORMAT_HEX, BYTES("ab0\n102\n00"));
}

static void integers_are_read_as_people_save_them(void **state) {
  (void)state;
  assert_understood(FORMAT_INT, BYTES("1ab\n2"));
  assert_understood(FORMAT_INT, BYTES("\xef\xbb\xbf\r\n 0x1AB \r\n\r\n0X000000002\r\n"));
  assert_understood(FORMAT_INT, BYTES("\xff\xfe"
                                      "1\0a\0b\0\r\0\n\0"
                                      "2\0"));
  assert_understood(FORMAT_INT, BYTES("\xfe\xff\0"
                                      "1\0a\0b\0\n\0"
                                      "2"));
}

static void lists_and_comments_are_read(void **state) {
  (void)state;
  assert_understood(FORMAT_HEX, BYTES("{0xab, 0x01, /* a, b */\n 0x02, 0x00,}; // the end"));
  assert_understood(FORMAT_HEX, BYTES("# two elements\nab:01:\n  02:00 #last"));
  assert_understood(FORMAT_HEX, BYTES("AB-01-02-00"));
  assert_understood(FORMAT_HEX, BYTES("\"\\xab\\x01\\x02\\x00\""));
  assert_understood(FORMAT_INT, BYTES("[\"0x1ab\", \"0x2\"]"));
  assert_understood(FORMAT_INT, BYTES("0x1_ab 0x2"));
  assert_understood(FORMAT_INT, BYTES("1ab;\n2;\n"));
  assert_understood(FORMAT_DEC, BYTES("[[427]\n [  2]]"));
  assert_understood(FORMAT_DEC, BYTES("0b110101011\n0x2"));
}

static void what_has_two_meanings_is_refused(void **state) {
  (void)state;
  assert_refused(FORMAT_HEX, BYTES("1,2,3,4"), "and so must one in a list");
  assert_refused(FORMAT_HEX, BYTES("b'ab010200'"), "no space or comma");
  assert_refused(FORMAT_HEX, BYTES("\\x0101"), "\\x takes two digits");
  assert_refused(FORMAT_HEX, BYTES("0b00000001 0b00000000"), "0b and binary digits");
  assert_refused(FORMAT_INT, BYTES("0b101\n0b1\n"), "0b and binary digits");
  assert_refused(FORMAT_INT, BYTES("1.0"), "with no sign, point or exponent");
  assert_refused(FORMAT_DEC, BYTES("1,000"), "may mark thousands");
  assert_refused(FORMAT_DEC, BYTES("1'000"), "no space or comma");
  assert_refused(FORMAT_DEC, BYTES("1e2"), "a digit that its base lacks");
  assert_refused(FORMAT_DEC, BYTES("1, , 2"), "column 4: a number is missing");
  assert_refused(FORMAT_DEC, BYTES("1\n#N/A\n2"), "line 2, column 1: '#' is not a decimal");
  assert_refused(FORMAT_DEC, BYTES("[1, 2"), "never closed");
  assert_refused(FORMAT_DEC, BYTES("1 /* 2"), "never closed");
  assert_refused(FORMAT_DEC, BYTES("65536"), "element 0 has a bit at or above");
}

static void dumps_with_offsets_are_refused(void **state) {
  (void)state;
  static const char *const DUMPS[] = {"000000 ab 01 02 00\n000004\n",
                                      "0000000 01ab 0002\n0000004\n",
                                      "0001000 ab 01\n0001002 02 00\n",
                                      "00000000  ab 01 02 00  |....|\n00000004\n",
                                      "00000000: ab01 0200  ....\n",
                                      "00: ab 01\n02: 02 00\n",
                                      "00 00\n*\nab 01\n"};
  for (size_t i = 0; i < COUNT_OF(DUMPS); i++) {
    assert_refused(FORMAT_HEX, DUMPS[i], strlen(DUMPS[i]), "`xxd -p`");
  }
}

static void empty_input_holds_no_elements(void **state) {
  (void)state;
  Text units = {0};
  ASSERT_OK(read_bytes(FORMAT_RAW, BYTES(""), &units));
  ASSERT_OK(read_bytes(FORMAT_HEX, BYTES("\xef\xbb\xbf"), &units));
  ASSERT_OK(read_bytes(FORMAT_INT, BYTES(" \r\n\n"), &units));
  assert_int_equal(units.length, 0);
  text_free(&units);
}

static void malformed_text_is_refused_with_its_line(void **state) {
  (void)state;
  assert_refused(FORMAT_HEX, BYTES("ab01\r\n\r\n02g0"), "line 3, column 3: 'g' is not a hex");
  assert_refused(FORMAT_HEX, BYTES("ab01\n020\n"), "line 2: an odd number of digits");
  assert_refused(FORMAT_HEX, BYTES("0x1\n0x2\n"), "line 1, column 4: a number after 0x must be");
  assert_refused(FORMAT_HEX, BYTES("ab01\n\x01\x02"), "binary data needs --format raw");
  assert_refused(FORMAT_INT, BYTES("1\n2 3\n"), "line 2, column 3: a second number");
  assert_refused(FORMAT_INT, BYTES("1\r0x\r"), "line 2, column 3: digits must follow 0x");
  assert_refused(FORMAT_INT, BYTES("-1\n"), "line 1, column 1: '-' is not a hex");
}

static void a_partial_element_is_refused(void **state) {
  (void)state;
  assert_refused(FORMAT_RAW, BYTES("\1\0\2"), "partial element: its length, 3 bytes, is not a");
  assert_refused(FORMAT_HEX, BYTES("ab01\n02\n\n"), "line 2, ends in a partial element");
}

static void an_element_outside_the_field_is_refused_with_its_place(void **state) {
  (void)state;
  assert_refused(FORMAT_RAW, BYTES("\1\0\1\1\0\2"), "byte 4: element 2 has a bit at or above");
  assert_refused(FORMAT_HEX, BYTES("0100\n\n0002\n"), "line 3: element 1 has a bit at or above");
  assert_refused(FORMAT_INT, BYTES("1\n200\n"), "line 2: element 1 has a bit at or above");
  assert_refused(FORMAT_INT, BYTES("1\n1\n10000\n"), "line 3: element 2 has a bit at or above");
}

static void tied_inputs_must_end_together(void **state) {
  (void)state;
  Input *first = NULL;
  Input *second = NULL;
  ASSERT_OK(
      input_open(&first, test_file("a", BYTES("1\n2\n3")), FORMAT_INT, element(), &test_error));
  ASSERT_OK(input_open(&second, test_file("b", BYTES("1")), FORMAT_INT, element(), &test_error));
  ASSERT_OK(input_tie(second, first, &test_error));
  uint16_t units[2];
  uint64_t count = 0;
  ASSERT_OK(input_read(first, units, 2, &count, &test_error));
  ASSERT_REFUSED(input_read(second, units, 2, &count, &test_error), GFT_ERROR_ARGUMENT,
                 "/b has 1 element and");
  ASSERT_CONTAINS(test_error.message, "/a has at least 2");
  input_close(first);
  input_close(second);
}

static void assert_written(Format format, Unit unit, const char *expected) {
  Writer writer = {.format = format};
  ASSERT_OK(output_open(&writer.file, test_path("out"), &test_error));
  ASSERT_OK(writer_write(&writer, unit, "\xab\x01\x02\x00", 2, &test_error));
  ASSERT_OK(writer_commit(&writer, &test_error));
  writer_close(&writer);
  Text text = {0};
  ASSERT_OK(text_read_file(&text, test_path("out"), &test_error));
  assert_string_equal(text.data, expected);
  text_free(&text);
}

static void text_is_written_a_unit_to_a_line(void **state) {
  (void)state;
  assert_written(FORMAT_HEX, element(), "ab01\n0200\n");
  assert_written(FORMAT_INT, element(), "1ab\n002\n");
  assert_written(FORMAT_DEC, element(), "427\n2\n");
  assert_written(FORMAT_INT, unit_integer("index", 2), "01ab\n0002\n");
  assert_written(FORMAT_INT, unit_bytes("digest", 2), "ab01\n0200\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hex_is_read_as_people_save_it),
      cmocka_unit_test(integers_are_read_as_people_save_them),
      cmocka_unit_test(lists_and_comments_are_read),
      cmocka_unit_test(what_has_two_meanings_is_refused),
      cmocka_unit_test(dumps_with_offsets_are_refused),
      cmocka_unit_test(empty_input_holds_no_elements),
      cmocka_unit_test(malformed_text_is_refused_with_its_line),
      cmocka_unit_test(a_partial_element_is_refused),
      cmocka_unit_test(an_element_outside_the_field_is_refused_with_its_place),
      cmocka_unit_test(tied_inputs_must_end_together),
      cmocka_unit_test(text_is_written_a_unit_to_a_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
