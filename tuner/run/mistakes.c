#include "tuner/run/mistakes.h"

#include "tuner/run/npy.h"
#include "tuner/run/scanner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_WORDS = 256
};

typedef struct Spelling {
  Word word;
  char digits[HEAD_BYTES + 1];
} Spelling;

/* What the head's first lines show of a dump, each of whose lines starts with an offset. */
typedef struct Outline {
  Spelling offsets[2];   /* the first word of the first line, and of the second */
  uint64_t group_length; /* of the first line's second word */
  uint64_t line_digits;  /* on the first line, after its first word */
} Outline;

/* How many of the head's words have each look. */
typedef struct Looks {
  unsigned words;
  unsigned after_0b;   /* 0b and binary digits */
  unsigned bits;       /* as many binary digits as a unit has bits */
  unsigned decimal;    /* digits below ten, with no prefix and no zero in front */
  unsigned long_words; /* of two digits or more */
  unsigned as_written; /* as long as this command writes a unit */
  unsigned wide_0x;    /* 0x and more than a byte */
  bool malformed;      /* something else follows them */
  Outline outline;
} Looks;

static void add_to_outline(Outline *outline, const Spelling *spelling) {
  Word first = outline->offsets[0].word;
  if (first.length == 0) {
    outline->offsets[0] = *spelling;
  } else if (spelling->word.place.line == first.place.line) {
    outline->group_length =
        outline->line_digits > 0 ? outline->group_length : spelling->word.length;
    outline->line_digits += spelling->word.length;
  } else if (outline->offsets[1].word.length == 0) {
    outline->offsets[1] = *spelling;
  }
}

static void add_to_looks(Looks *looks, const Spelling *spelling, Unit unit) {
  const char *digits = spelling->digits;
  uint64_t length = spelling->word.length;
  bool bare = spelling->word.prefix == '\0';
  uint64_t bits = unit_bits(unit);
  looks->words++;
  looks->after_0b +=
      bare && length > 2 && strncmp(digits, "0b", 2) == 0 && strspn(digits + 2, "01") == length - 2;
  looks->bits += bare && length == bits && strspn(digits, "01") == length;
  looks->decimal +=
      bare && strspn(digits, "0123456789") == length && (length == 1 || digits[0] != '0');
  looks->long_words += length > 1;
  looks->as_written += length == (bits + 3) / 4 || length == 2 * unit.bytes;
  looks->wide_0x += !bare && length > 2;
  add_to_outline(&looks->outline, spelling);
}

static void survey(Looks *looks, const Reader *reader, Format format, Unit unit) {
  Reader head = *reader;
  head.file = NULL;
  Scanner scanner;
  scanner_start(&scanner, &head, format);
  for (bool found = true; looks->words < MAX_WORDS;) {
    gft_status status = scanner_next_word(&scanner, &found, NULL);
    Spelling spelling = {0};
    for (int digit = 0; status == GFT_OK && (digit = scanner_next_digit(&scanner)) >= 0;) {
      spelling.digits[scanner.word.length - 1] = "0123456789abcdef"[digit];
    }
    bool cut = head.head_length == HEAD_BYTES && scanner.ahead[1] == EOF;
    if (status != GFT_OK || !found || cut) {
      looks->malformed = status != GFT_OK && !cut;
      return;
    }
    spelling.word = scanner.word;
    add_to_looks(looks, &spelling, unit);
  }
}

/* Whether the second offset exceeds the first by the first line's bytes, in a base of od's. */
static bool offsets_advance(const Outline *outline) {
  static const int BASES[] = {16, 10, 8};
  const Spelling *offsets = outline->offsets;
  bool advance = false;
  for (size_t i = 0; i < COUNT_OF(BASES) && offsets[0].word.length == offsets[1].word.length; i++) {
    uint64_t start = strtoull(offsets[0].digits, NULL, BASES[i]);
    advance |= strtoull(offsets[1].digits, NULL, BASES[i]) - start == outline->line_digits / 2;
  }
  return advance;
}

/* Offsets have four digits or more. od and hexdump write six or seven, which fill no element. */
static gft_status check_dump(const Reader *reader, const Looks *looks, gft_error *error) {
  const Outline *outline = &looks->outline;
  uint64_t width = outline->offsets[0].word.length;
  bool from_zero = strspn(outline->offsets[0].digits, "0") == width;
  bool is_dump =
      offsets_advance(outline) || (from_zero && (width == 6 || width == 7 || looks->malformed));
  if (width < 4 || outline->line_digits < 2 || !is_dump) {
    return GFT_OK;
  }
  if (width != outline->group_length) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is a dump, and the offset that starts each line is not data; " DUMP_ADVICE,
                reader->name);
  }
  reader_note(reader, "looks like a dump, but the offset that starts each line is read as data; if "
                      "it is one, " DUMP_ADVICE);
  return GFT_OK;
}

/* "0b10" is also the hexadecimal digits that this command writes for one element of 16 bits, or
 * two bytes of `hex`. */
static gft_status check_binary(const Reader *reader, const Looks *looks, Format format,
                               gft_error *error) {
  if (2 * looks->after_0b <= looks->words && looks->bits != looks->words) {
    return GFT_OK;
  }
  bool lone_run = format == FORMAT_HEX && looks->words == 1 &&
                  looks->outline.offsets[0].word.length != strlen("0b01010101");
  if (looks->after_0b < looks->words || looks->as_written == looks->words || lone_run) {
    reader_note(reader, "looks like binary digits, but is read as hexadecimal; binary numbers need "
                        "0b and --format dec");
    return GFT_OK;
  }
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "%s, line %" PRIu64 ": every number is 0b and binary digits, which would be read as "
              "hexadecimal; use --format dec, which knows 0b, or put 0x before hexadecimal digits",
              reader->name, looks->outline.offsets[0].word.place.line);
}

static gft_status check_text(const Reader *reader, Format format, Unit unit, gft_error *error) {
  Looks looks = {0};
  survey(&looks, reader, format, unit);
  if (looks.words == 0) {
    return GFT_OK;
  }
  TRY(check_dump(reader, &looks, error));
  TRY(check_binary(reader, &looks, format, error));
  if (format == FORMAT_INT && looks.decimal == looks.words && looks.long_words > 0 &&
      !looks.malformed) {
    reader_note(reader, "looks decimal, but --format int is hexadecimal; use --format dec for "
                        "decimal numbers, or put 0x before hexadecimal ones");
  }
  if (format == FORMAT_HEX && looks.wide_0x > 0 && unit_is_number(unit) && unit.bytes > 1) {
    reader_note(reader, "has numbers after 0x, which --format hex reads as bytes with the lowest "
                        "first; integers need --format int");
  }
  return GFT_OK;
}

static bool looks_like_text(const Reader *reader) {
  const char *text = reader->head + strspn(reader->head, "\xef\xbb\xbf");
  size_t length = strspn(text, "0123456789abcdefABCDEFxX \t\r\n,[]");
  return text + length == reader->head + reader->head_length &&
         strpbrk(text, "0123456789") != NULL && (length >= 16 || strchr(text, '\n') != NULL);
}

/* Any file may be hashed, so bytes get only a note. */
static gft_status check_raw(const Reader *reader, Unit unit, gft_error *error) {
  if (npy_has_magic(reader) && unit_is_number(unit)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is a NumPy file, whose header is not data; use --format npy", reader->name);
  }
  if (npy_has_magic(reader)) {
    reader_note(reader, "is a NumPy file, and its header is read as data; --format npy reads the "
                        "array alone");
  } else if (unit_is_number(unit) && memcmp(reader->head, "PK\3\4", 4) == 0) {
    reader_note(reader, "looks like a zip archive, as .npz files are, but is read as raw bytes");
  } else if (looks_like_text(reader)) {
    reader_note(reader, "looks like text, but is read as raw bytes; text needs --format hex, int "
                        "or dec");
  }
  return GFT_OK;
}

gft_status mistakes_check(const Reader *reader, Format format, Unit unit, gft_error *error) {
  if (format == FORMAT_RAW) {
    return unit.any_file ? GFT_OK : check_raw(reader, unit, error);
  }
  if (format != FORMAT_NPY && npy_has_magic(reader)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s, line 1: this is a NumPy file; use --format npy",
                reader->name);
  }
  return format == FORMAT_HEX || format == FORMAT_INT ? check_text(reader, format, unit, error)
                                                      : GFT_OK;
}
