/* Splits text into words of digits, as people save it: with a BOM, in UTF-8 or UTF-16, with any
 * line ending, in either case, with or without "0x", in lists and among comments. */
#ifndef TUNER_RUN_SCANNER_H
#define TUNER_RUN_SCANNER_H

#include "tuner/run/format.h"
#include "tuner/run/reader.h"

#define DUMP_ADVICE                                                                                \
  "give the original file with --format raw, or dump its bytes alone with `xxd -p` or "            \
  "`od -An -v -tx1`"

typedef enum Encoding {
  ENCODING_UTF8,
  ENCODING_UTF16_LITTLE,
  ENCODING_UTF16_BIG
} Encoding;

typedef struct Place {
  uint64_t line; /* from 1; 0 for no place */
  uint64_t column;
} Place;

typedef struct Word {
  Place place;
  char prefix;        /* 'x' for 0x, 'b' for 0b, '\\' for \x, or NUL */
  uint64_t length;    /* how many digits have been taken */
  bool after_comma;   /* or a semicolon */
  bool after_a_space; /* or a comment */
} Word;

typedef struct Scanner {
  Reader *reader;
  Format format;
  Encoding encoding;
  int ahead[2];     /* the next two characters, or EOF */
  Place place;      /* of the next character */
  Word word;        /* the latest */
  uint64_t depth;   /* how many brackets are open */
  bool takes_comma; /* a value has come since the last one */
  bool punctuated;  /* the text is a list, and no mere run of digits */
  bool noted;       /* the user has been told how it is understood */
} Scanner;

void scanner_start(Scanner *scanner, Reader *reader, Format format);

/* Moves to the first digit of the next word, once the last one's digits are all taken. At the end
 * of the text, it clears *found and keeps `word`. */
gft_status scanner_next_word(Scanner *scanner, bool *found, gft_error *error);

/* Takes the word's next hexadecimal digit, or returns -1 at its end. */
int scanner_next_digit(Scanner *scanner);

gft_status scanner_refuse(const Scanner *scanner, Place place, const char *problem,
                          gft_error *error);

#endif
