#include "runtime/field/syntax.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DECIMAL_DIGITS "0123456789"

enum {
  QUOTED_LENGTH = 300
};

typedef struct Scanner {
  const char *text;
  const char *next;
  gft_error *error;
  char variable; /* in lower case, once a term has named it */
} Scanner;

static gft_status refuse(const Scanner *scanner, const char *place, const char *problem) {
  return FAIL(scanner->error, GFT_ERROR_ARGUMENT,
              "the modulus \"%.*s\", column %td: %s; give a polynomial of degree 2 to %d, as in "
              "x^8+x^4+x^3+x+1 or 0x11b, or a prime as in prime:998244353",
              QUOTED_LENGTH, scanner->text, place - scanner->text + 1, problem, FIELD_MAX_DEGREE);
}

static bool skip_token(Scanner *scanner, const char *token) {
  bool found = strncasecmp(scanner->next, token, strlen(token)) == 0;
  scanner->next += found ? strlen(token) : 0;
  return found;
}

static void skip_spaces(Scanner *scanner) {
  do {
    scanner->next += strspn(scanner->next, " \t\r\n");
  } while (skip_token(scanner, "\u00a0"));
}

/* Moves past `token`, and the spaces after it, if it comes next. */
static bool take(Scanner *scanner, const char *token) {
  bool found = skip_token(scanner, token);
  skip_spaces(scanner);
  return found;
}

/* Moves past the next digit of this base, and returns its value; or -1. */
static int take_digit(Scanner *scanner, unsigned base) {
  static const char *const SUPERSCRIPTS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  for (unsigned digit = 0; digit < base; digit++) {
    const char plain[] = {(DECIMAL_DIGITS "abcdef")[digit], '\0'};
    if (skip_token(scanner, plain) || (base == 10 && skip_token(scanner, SUPERSCRIPTS[digit]))) {
      return (int)digit;
    }
  }
  return -1;
}

/* Reads digits as an integer of at most `bits` bits, and the spaces after them. */
static gft_status read_integer(Scanner *scanner, unsigned base, int bits, Polynomial *integer) {
  const char *start = scanner->next;
  *integer = (Polynomial){0};
  for (int digit = 0; (digit = take_digit(scanner, base)) >= 0; skip_token(scanner, "_")) {
    unsigned __int128 carried = (unsigned)digit;
    for (unsigned i = 0; i < POLYNOMIAL_WORDS; i++) {
      carried += (unsigned __int128)integer->words[i] * base;
      integer->words[i] = (uint64_t)carried;
      carried >>= 64;
    }
    if (polynomial_degree(integer) >= bits) {
      return refuse(scanner, start, "the degree is too large");
    }
  }
  if (scanner->next == start) {
    return refuse(scanner, start, "expected a digit");
  }
  skip_spaces(scanner);
  return GFT_OK;
}

static gft_status read_exponent(Scanner *scanner, unsigned *power) {
  bool braced = take(scanner, "{");
  const char *start = scanner->next;
  Polynomial exponent;
  TRY(read_integer(scanner, 10, 32, &exponent));
  if (braced && !take(scanner, "}")) {
    return refuse(scanner, scanner->next, "expected }");
  }
  *power = (unsigned)exponent.words[0];
  return *power <= FIELD_MAX_DEGREE ? GFT_OK : refuse(scanner, start, "the degree is too large");
}

static gft_status read_term(Scanner *scanner, unsigned *power) {
  if (take(scanner, "1")) {
    *power = 0;
    return GFT_OK;
  }
  char letter = (char)(*scanner->next | 0x20);
  if (letter < 'a' || letter > 'z' || (scanner->variable != '\0' && letter != scanner->variable)) {
    return refuse(scanner, scanner->next, "expected a power of the variable, or 1");
  }
  scanner->variable = letter;
  scanner->next++;
  Scanner ahead = *scanner;
  bool digit_follows = take_digit(&ahead, 10) >= 0;
  skip_spaces(scanner);
  *power = 1;
  return digit_follows || take(scanner, "^") || take(scanner, "**") ? read_exponent(scanner, power)
                                                                    : GFT_OK;
}

/* Reads a sum of terms, or a list of their exponents. */
static gft_status read_terms(Scanner *scanner, bool listed, Polynomial *sum) {
  *sum = (Polynomial){0};
  do {
    const char *start = scanner->next;
    unsigned power = 0;
    TRY(listed ? read_exponent(scanner, &power) : read_term(scanner, &power));
    if (polynomial_has(sum, power)) {
      return refuse(scanner, start,
                    listed ? "this exponent is repeated; a list holds exponents, not coefficients"
                           : "this term is repeated");
    }
    polynomial_flip(sum, power);
  } while (listed ? take(scanner, ",") || isdigit((unsigned char)*scanner->next)
                  : take(scanner, "+") || take(scanner, "-"));
  return GFT_OK;
}

static gft_status read_modulus(Scanner *scanner, Polynomial *modulus) {
  const char *start = scanner->next;
  unsigned base = skip_token(scanner, "0x")   ? 16
                  : skip_token(scanner, "0o") ? 8
                  : skip_token(scanner, "0b") ? 2
                                              : modulus_bare_base(start);
  if (base != 0) {
    return read_integer(scanner, base, FIELD_MAX_DEGREE + 1, modulus);
  }
  const char *closer = take(scanner, "[") ? "]" : take(scanner, "(") ? ")" : "";
  bool listed = isdigit((unsigned char)*scanner->next) && strpbrk(start, "+-") == NULL;
  TRY(read_terms(scanner, listed, modulus));
  return take(scanner, closer) ? GFT_OK
                               : refuse(scanner, scanner->next, "expected a closing bracket");
}

gft_status modulus_parse(Polynomial *modulus, const char *text, gft_error *error) {
  Scanner scanner = {.text = text, .next = text, .error = error};
  skip_spaces(&scanner);
  const char *start = scanner.next;
  TRY(read_modulus(&scanner, modulus));
  if (*scanner.next != '\0') {
    return refuse(&scanner, scanner.next, "this character does not belong here");
  }
  if (polynomial_degree(modulus) < 2) {
    return refuse(&scanner, start, "the degree is too small");
  }
  return GFT_OK;
}

bool modulus_parse_bare(Polynomial *modulus, const char *text, unsigned base) {
  Scanner scanner = {.text = text, .next = text};
  skip_spaces(&scanner);
  return read_integer(&scanner, base, FIELD_MAX_DEGREE + 1, modulus) == GFT_OK &&
         *scanner.next == '\0' && polynomial_degree(modulus) >= 2;
}

unsigned modulus_bare_base(const char *text) {
  text += strspn(text, " \t\r\n");
  size_t length = strspn(text, DECIMAL_DIGITS "abcdefABCDEF_");
  if (!isdigit((unsigned char)*text) || strncasecmp(text, "0b", 2) == 0 ||
      text[length + strspn(text + length, " \t\r\n")] != '\0') {
    return 0;
  }
  return strspn(text, DECIMAL_DIGITS "_") == length ? 10 : 16;
}

unsigned size_parse(const char *text, bool *as_power) {
  Scanner scanner = {.text = text, .next = text};
  skip_spaces(&scanner);
  bool lettered = take(&scanner, "gf") || take(&scanner, "f");
  scanner.next += strspn(scanner.next, "_({ ");
  *as_power = take(&scanner, "2^") || take(&scanner, "2**") || (lettered && take(&scanner, "2_"));
  scanner.next += strspn(scanner.next, "{");
  char *end = NULL;
  uint64_t number = strtoull(scanner.next, &end, 10);
  if (end[strspn(end, ")} ")] != '\0') {
    return 0;
  }
  if (*as_power) {
    return number <= FIELD_MAX_DEGREE ? (unsigned)number : 0;
  }
  return lettered && is_power_of_two(number) ? floor_log2(number) : 0;
}
