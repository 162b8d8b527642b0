/* Data files in the formats `hex`, `int`, `dec` and `npy`. */
#include "tests/fuzz/target.h"
#include "tuner/run/format.h"

#include <string.h>

/* Reads text as a file of that format would be read. */
static bool read_units(const char *text, size_t length, Format format, Unit unit, Text *units) {
  const char *path = fuzz_file(text, length);
  Input *input = NULL;
  bool accepted = fuzz_accepted(input_open(&input, path, format, unit, &fuzz_error)) &&
                  fuzz_accepted(input_read_all(input, units, &fuzz_error));
  PROMISE(accepted || format == FORMAT_NPY || strstr(fuzz_error.message, "line") != NULL);
  input_close(input);
  return accepted;
}

static void write_plainly(Text *text, const Text *units, Format format, size_t unit_bytes) {
  for (size_t start = 0; start < units->length; start += unit_bytes) {
    text_printf(text, "%s", format == FORMAT_INT ? "0x" : "");
    for (size_t i = 0; i < unit_bytes; i++) {
      size_t place = format == FORMAT_INT ? unit_bytes - 1 - i : i;
      text_printf(text, "%02x", (uint8_t)units->data[start + place]);
    }
    text_printf(text, "\n");
  }
}

/* The first byte picks the field. A refusal names its line. What is accepted is whole elements of
 * the field, and reads the same once it is written plainly. */
static void fuzz_format(const char *text, size_t length, Format format) {
  static const char *const FIELDS[] = {"gf8", "gf128", "nist163", "x^3+x+1", "nist571"};
  if (length == 0) {
    return;
  }
  Field field;
  PROMISE(field_parse(&field, FIELDS[(uint8_t)text[0] % COUNT_OF(FIELDS)], &fuzz_error) == GFT_OK);
  Unit unit = unit_element(&field);
  Text units = {0};
  Text plain = {0};
  Text again = {0};
  if (read_units(text + 1, length - 1, format, unit, &units)) {
    uint64_t count = units.length / field.bytes;
    PROMISE(units.length % field.bytes == 0);
    PROMISE(field_find_invalid(&field, text_string(&units), count) == count);
    format = format == FORMAT_HEX ? FORMAT_HEX : FORMAT_INT;
    write_plainly(&plain, &units, format, field.bytes);
    PROMISE(read_units(text_string(&plain), plain.length, format, unit, &again));
    PROMISE(again.length == units.length);
    PROMISE(memcmp(text_string(&again), text_string(&units), units.length) == 0);
  }
  text_free(&again);
  text_free(&plain);
  text_free(&units);
}

static void fuzz_hex(const char *text, size_t length) {
  fuzz_format(text, length, FORMAT_HEX);
}

static void fuzz_int(const char *text, size_t length) {
  fuzz_format(text, length, FORMAT_INT);
}

static void fuzz_dec(const char *text, size_t length) {
  fuzz_format(text, length, FORMAT_DEC);
}

/* The rest of the first line is the header's dictionary. */
static void fuzz_npy(const char *text, size_t length) {
  if (length == 0) {
    return;
  }
  uint16_t header_bytes = (uint16_t)(strcspn(text + 1, "\n") + 1);
  Text file = {0};
  text_append(&file, text, 1);
  text_append(&file, "\x93NUMPY\1\0", 8);
  text_append(&file, &header_bytes, sizeof header_bytes);
  text_append(&file, text + 1, length - 1);
  fuzz_format(file.data, file.length, FORMAT_NPY);
  text_free(&file);
}

#define BOM "\xef\xbb\xbf"

const FuzzTarget HEX_TARGET = {
    "hex",
    fuzz_hex,
    SEEDS("A01 fF\r\n0x1234", "B" BOM "000102030405060708090a0b0c0d0e0f\n\n", "D07\xc2\xa0 08",
          "A\xff\xfe"
          "01",
          "C0x1 0x2", "A{de:ad, \"\\x01\" /* c */} # d", "A000000 57 83\n000002"),
};

const FuzzTarget INT_TARGET = {
    "int",
    fuzz_int,
    SEEDS("A1\r\n0xFF\n\n", "B" BOM "0x0087 \n1 2", "C7ffffffffffffffffffffffffffffffffffffffff",
          "D8",
          "E\xfe\xff"
          "01"),
};

const FuzzTarget DEC_TARGET = {
    "dec",
    fuzz_dec,
    SEEDS("A[87, 0b11 0x1f]", "B340282366920938463463374607431768211455\n1,000", "D8"),
};

const FuzzTarget NPY_TARGET = {
    "npy",
    fuzz_npy,
    SEEDS("A{'descr': '|u1', 'fortran_order': False, 'shape': (2,), }\nab",
          "B{'descr': '<u8', 'fortran_order': True, 'shape': (1, 2), }\n0123456789abcdef"),
};
