#include "tuner/run/scanner.h"

#include <inttypes.h>
#include <string.h>

enum {
  NO_BREAK_SPACE = 0xa0,
  BYTE_ORDER_MARK = 0xfeff,
  NOT_TEXT = 0xfffd
};

/* Decodes just enough to know a BOM and a no-break space; other characters are refused anyway. */
static int finish_utf8(Reader *reader, int lead) {
  if (lead < 0x80) {
    return lead;
  }
  if (lead == 0xc2 && reader_byte(reader) == 0xa0) {
    return NO_BREAK_SPACE;
  }
  if (lead == 0xef && reader_byte(reader) == 0xbb) {
    return reader_byte(reader) == 0xbf ? BYTE_ORDER_MARK : NOT_TEXT;
  }
  return NOT_TEXT;
}

static int read_character(const Scanner *scanner) {
  int first = reader_byte(scanner->reader);
  if (first == EOF || scanner->encoding == ENCODING_UTF8) {
    return finish_utf8(scanner->reader, first);
  }
  int second = reader_byte(scanner->reader);
  if (second == EOF) {
    return NOT_TEXT;
  }
  return scanner->encoding == ENCODING_UTF16_LITTLE ? second << 8 | first : first << 8 | second;
}

static int read_first_character(Scanner *scanner) {
  int first = reader_byte(scanner->reader);
  if (first != 0xff && first != 0xfe) {
    return finish_utf8(scanner->reader, first);
  }
  scanner->encoding = first == 0xff ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
  return reader_byte(scanner->reader) == (first ^ 1) ? read_character(scanner) : NOT_TEXT;
}

void scanner_start(Scanner *scanner, Reader *reader, Format format) {
  *scanner = (Scanner){.reader = reader, .format = format, .place = {1, 1}};
  int first = read_first_character(scanner);
  scanner->ahead[0] = first == BYTE_ORDER_MARK ? read_character(scanner) : first;
  scanner->ahead[1] = read_character(scanner);
}

static void advance(Scanner *scanner) {
  int passed = scanner->ahead[0];
  scanner->ahead[0] = scanner->ahead[1];
  scanner->ahead[1] = read_character(scanner);
  scanner->place.column++;
  if (passed == '\n' || (passed == '\r' && scanner->ahead[0] != '\n')) {
    scanner->place.line++;
    scanner->place.column = 1;
  }
}

static bool is_line_end(int character) {
  return character == '\n' || character == '\r' || character == EOF;
}

/* A BOM counts, since joining files leaves theirs in the middle. */
static bool is_space(int character) {
  return character == ' ' || (character >= '\t' && character <= '\r') ||
         character == NO_BREAK_SPACE || character == BYTE_ORDER_MARK;
}

/* A digit's value, or -1. */
static int digit_value(int character) {
  if (character >= '0' && character <= '9') {
    return character - '0';
  }
  int letter = character | 0x20;
  return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

static bool is_among(int character, const char *characters) {
  return character > 0 && character <= '~' && strchr(characters, character) != NULL;
}

int scanner_next_digit(Scanner *scanner) {
  if (scanner->ahead[0] == '_' && digit_value(scanner->ahead[1]) >= 0) {
    advance(scanner);
  }
  int digit = digit_value(scanner->ahead[0]);
  if (digit >= 0) {
    scanner->word.length++;
    advance(scanner);
  }
  return digit;
}

gft_status scanner_refuse(const Scanner *scanner, Place place, const char *problem,
                          gft_error *error) {
  return FAIL(error, GFT_ERROR_ARGUMENT, "%s, line %" PRIu64 ", column %" PRIu64 ": %s",
              scanner->reader->name, place.line, place.column, problem);
}

static gft_status refuse(const Scanner *scanner, const char *problem, gft_error *error) {
  return scanner_refuse(scanner, scanner->place, problem, error);
}

/* None of these says to remove the character, which would make another number of "2.0". */
static const char *advice_for(int character) {
  if (is_among(character, ".+-")) {
    return "write each number as an integer in full, with no sign, point or exponent";
  }
  if (is_among(character, ":|*>")) {
    return "if this is a dump with offsets or with repeated lines left out, " DUMP_ADVICE;
  }
  return "the text may hold only numbers, their separators, and comments after \"# \"";
}

static gft_status refuse_character(const Scanner *scanner, gft_error *error) {
  int character = scanner->ahead[0];
  if (character < ' ' || character > '~') {
    return refuse(scanner,
                  "this character is not part of a number; save text as UTF-8, and note that "
                  "binary data needs --format raw",
                  error);
  }
  char problem[256];
  snprintf(problem, sizeof problem, "'%c' is not a %s digit; %s", character,
           scanner->format == FORMAT_DEC ? "decimal" : "hexadecimal", advice_for(character));
  return refuse(scanner, problem, error);
}

static bool comes_next(const Scanner *scanner, const char *pair) {
  return scanner->ahead[0] == pair[0] && scanner->ahead[1] == pair[1];
}

static void advance_twice(Scanner *scanner) {
  advance(scanner);
  advance(scanner);
}

/* "#57" and a spreadsheet's "#N/A" stand for values, so they are no comments. */
static bool starts_line_comment(const Scanner *scanner) {
  int second = scanner->ahead[1];
  return comes_next(scanner, "//") || (scanner->ahead[0] == '#' && (second < '0' || second > '9') &&
                                       (second < 'A' || second > 'Z'));
}

static gft_status skip_block_comment(Scanner *scanner, gft_error *error) {
  Place start = scanner->place;
  for (advance_twice(scanner); !comes_next(scanner, "*/"); advance(scanner)) {
    if (scanner->ahead[0] == EOF) {
      return scanner_refuse(scanner, start, "this comment is never closed", error);
    }
  }
  advance_twice(scanner);
  return GFT_OK;
}

/* Skips a colon or a hyphen between two bytes, as in de:ad. A line may end in the colon. */
static bool skip_joint(Scanner *scanner) {
  int second = scanner->ahead[1];
  bool joins = scanner->format == FORMAT_HEX && scanner->word.length == 2 &&
               ((is_among(scanner->ahead[0], ":-") && digit_value(second) >= 0) ||
                (scanner->ahead[0] == ':' && is_line_end(second)));
  if (joins) {
    scanner->punctuated = true;
    advance(scanner);
  }
  return joins;
}

static gft_status skip_punctuation(Scanner *scanner, Word *next, gft_error *error) {
  int character = scanner->ahead[0];
  if (is_among(character, ",;")) {
    if (!scanner->takes_comma) {
      return refuse(scanner, "a number is missing before this separator", error);
    }
    scanner->takes_comma = false;
    next->after_comma = true;
  } else if (is_among(character, "[{(")) {
    scanner->depth++;
  } else if (is_among(character, "]})")) {
    if (scanner->depth == 0) {
      return refuse(scanner, "this bracket closes nothing", error);
    }
    scanner->depth--;
    scanner->takes_comma = true;
  }
  scanner->punctuated = true;
  advance(scanner);
  return GFT_OK;
}

static gft_status skip_gap(Scanner *scanner, Word *next, gft_error *error) {
  while (digit_value(scanner->ahead[0]) < 0) {
    if (is_space(scanner->ahead[0])) {
      next->after_a_space = true;
      advance(scanner);
    } else if (starts_line_comment(scanner)) {
      while (!is_line_end(scanner->ahead[0])) {
        advance(scanner);
      }
    } else if (comes_next(scanner, "/*")) {
      next->after_a_space = true;
      TRY(skip_block_comment(scanner, error));
    } else if (is_among(scanner->ahead[0], ",;[]{}()\"'")) {
      TRY(skip_punctuation(scanner, next, error));
    } else {
      break;
    }
  }
  return GFT_OK;
}

static char skip_prefix(Scanner *scanner) {
  char prefix = '\0';
  int letter = scanner->ahead[1] | 0x20;
  if (scanner->ahead[0] == '0' &&
      (letter == 'x' || (letter == 'b' && scanner->format == FORMAT_DEC))) {
    prefix = (char)letter;
  } else if (comes_next(scanner, "\\x") && scanner->format == FORMAT_HEX) {
    prefix = '\\';
  }
  if (prefix != '\0') {
    advance_twice(scanner);
  }
  return prefix;
}

gft_status scanner_next_word(Scanner *scanner, bool *found, gft_error *error) {
  Word next = {.after_comma = skip_joint(scanner)};
  TRY(skip_gap(scanner, &next, error));
  *found = scanner->ahead[0] != EOF;
  if (!*found) {
    return scanner->depth == 0
               ? GFT_OK
               : refuse(scanner, "a bracket is never closed; the text may be cut short", error);
  }
  next.place = scanner->place;
  next.prefix = skip_prefix(scanner);
  if (digit_value(scanner->ahead[0]) < 0) {
    return next.prefix == '\0'  ? refuse_character(scanner, error)
           : next.prefix == 'b' ? refuse(scanner, "digits must follow 0b", error)
                                : refuse(scanner, "digits must follow 0x", error);
  }
  bool escapes_run_on = next.prefix == '\\' && scanner->word.prefix == '\\';
  if (scanner->word.place.line != 0 && !next.after_comma && !next.after_a_space &&
      !escapes_run_on) {
    return scanner_refuse(scanner, next.place,
                          "no space or comma parts this number from what is before it", error);
  }
  scanner->word = next;
  scanner->takes_comma = true;
  return GFT_OK;
}
