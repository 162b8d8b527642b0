#include "tuner/run/numerals.h"

#include <inttypes.h>
#include <string.h>

static void note_once(Scanner *scanner, const char *note) {
  if (!scanner->noted) {
    reader_note(scanner->reader, note);
  }
  scanner->noted = true;
}

/* Goes from one word of `hex` text to the next. Guessing that "0x1 0x2" or "1,2" is the byte 12, or
 * two bytes, could be wrong, so they are refused. */
static gft_status cross_gap(Scanner *scanner, bool inside_byte, bool *found, gft_error *error) {
  Word last = scanner->word;
  Place end = scanner->place;
  TRY(scanner_next_word(scanner, found, error));
  if (last.prefix == '\\' && last.length != 2) {
    return scanner_refuse(scanner, last.place, "\\x takes two digits; escape every byte", error);
  }
  if (!inside_byte) {
    return GFT_OK;
  }
  if (last.prefix != '\0' || scanner->word.prefix != '\0' || scanner->punctuated) {
    return scanner_refuse(scanner, end,
                          "a number after 0x must be whole bytes, and so must one in a list; "
                          "integers need --format int, or dec if they are decimal",
                          error);
  }
  if (!*found) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s, line %" PRIu64 ": an odd number of digits; a byte takes two, and integers "
                "need --format int, or dec if they are decimal",
                scanner->reader->name, last.place.line);
  }
  note_once(scanner, "has a word with an odd number of digits, which is joined to the next, since "
                     "a byte takes two digits; separate numbers need --format int");
  return GFT_OK;
}

/* The next digit of `hex` text, or -1 at its end. */
static gft_status read_digit(Scanner *scanner, bool inside_byte, int *digit, gft_error *error) {
  *digit = scanner->word.place.line != 0 ? scanner_next_digit(scanner) : -1;
  if (*digit < 0) {
    bool found = false;
    TRY(cross_gap(scanner, inside_byte, &found, error));
    *digit = scanner_next_digit(scanner);
  }
  return GFT_OK;
}

gft_status numerals_read_bytes(Scanner *scanner, uint8_t *bytes, uint64_t capacity, uint64_t *count,
                               gft_error *error) {
  for (*count = 0; *count < capacity; ++*count) {
    int high = 0;
    int low = 0;
    TRY(read_digit(scanner, false, &high, error));
    if (high < 0) {
      break;
    }
    TRY(read_digit(scanner, true, &low, error));
    bytes[*count] = (uint8_t)(16 * high + low);
  }
  return GFT_OK;
}

/* Sets the integer to integer * scale + addend, both at most 2^56. Returns whether that fits. */
static bool multiply_add(uint8_t *integer, uint64_t size, uint64_t scale, uint64_t addend) {
  for (uint64_t i = 0; i < size; i++) {
    addend += integer[i] * scale;
    integer[i] = (uint8_t)addend;
    addend >>= 8;
  }
  return addend == 0;
}

static gft_status read_digits(Scanner *scanner, uint8_t *bytes, uint64_t size, bool *fits,
                              gft_error *error) {
  char prefix = scanner->word.prefix;
  int base = prefix == 'b' ? 2 : prefix == 'x' || scanner->format == FORMAT_INT ? 16 : 10;
  memset(bytes, 0, size);
  for (int digit = scanner_next_digit(scanner); digit >= 0 && *fits;) {
    uint64_t scale = 1;
    uint64_t group = 0;
    for (; digit >= 0 && scale <= UINT64_C(1) << 52; digit = scanner_next_digit(scanner)) {
      if (digit >= base) {
        return scanner_refuse(scanner, scanner->word.place,
                              "this number has a digit that its base lacks; --format dec takes "
                              "decimal digits, binary ones after 0b, and hexadecimal ones after 0x",
                              error);
      }
      scale *= (uint64_t)base;
      group = group * (uint64_t)base + (uint64_t)digit;
    }
    *fits = multiply_add(bytes, size, scale, group);
  }
  return GFT_OK;
}

/* Outside brackets, bare numbers that share a line may be groups of one number's digits, or the
 * columns of a table. */
static gft_status check_neighbours(Scanner *scanner, Word last, gft_error *error) {
  Word word = scanner->word;
  if (word.place.line != last.place.line || scanner->depth > 0 ||
      (word.prefix != '\0' && last.prefix != '\0')) {
    return GFT_OK;
  }
  if (!word.after_comma) {
    return scanner_refuse(scanner, word.place,
                          "a second number; put each element on its own line, or in a list such "
                          "as [1, 2]",
                          error);
  }
  if (!word.after_a_space && word.length == 3 && last.length <= 3) {
    return scanner_refuse(scanner, word.place,
                          "the comma before this may mark thousands; write numbers without such "
                          "marks, and a list as [1, 200]",
                          error);
  }
  note_once(scanner, "has several numbers on a line, and each is read as an element; a list in "
                     "brackets cannot be mistaken");
  return GFT_OK;
}

gft_status numerals_read_integer(Scanner *scanner, uint8_t *bytes, uint64_t size, uint64_t *count,
                                 bool *fits, gft_error *error) {
  *count = 0;
  *fits = true;
  Word last = scanner->word;
  bool found = false;
  TRY(scanner_next_word(scanner, &found, error));
  if (!found) {
    return GFT_OK;
  }
  TRY(read_digits(scanner, bytes, size, fits, error));
  *count = size;
  return check_neighbours(scanner, last, error);
}
