/* From what a user calls a field to the field, and back. */
#include "base/c_locale.h"
#include "runtime/field/factor.h"
#include "runtime/field/hints.h"
#include "runtime/field/modular.h"
#include "runtime/field/prime.h"
#include "runtime/field/syntax.h"
#include "runtime/field/tower.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IGNORED_IN_NAMES " \t\r\n-_"
#define SPACES " \t\r\n"

enum {
  /* From here up, the named fields have the only moduli of their degrees that are in common use. */
  LEAST_STANDARD_DEGREE = 128
};

typedef struct NamedField {
  const char *name;
  unsigned degree;
  unsigned middle_terms[3]; /* the powers between the degree and zero; none for a tower */
} NamedField;

/* The first is the default. */
static const NamedField NAMED_FIELDS[] = {
    {"gf128", 128, {7, 2, 1}},   {"gf8", 8, {4, 3, 1}},        {"gf16", 16, {5, 3, 2}},
    {"gf32", 32, {7, 3, 2}},     {"gf64", 64, {4, 3, 1}},      {"gf256", 256, {10, 5, 2}},
    {"nist163", 163, {7, 6, 3}}, {"nist233", 233, {74}},       {"nist283", 283, {12, 7, 5}},
    {"nist409", 409, {87}},      {"nist571", 571, {10, 5, 2}}, {"tower8", 8, {0}},
    {"tower16", 16, {0}},        {"tower32", 32, {0}},         {"tower64", 64, {0}},
    {"tower128", 128, {0}},
};

typedef struct NamedPrime {
  const char *name;
  uint64_t prime;
  unsigned form_bits;
} NamedPrime;

static const NamedPrime NAMED_PRIMES[] = {
    {"goldilocks", GOLDILOCKS, 0},       {"babybear", 0x78000001, 0},
    {"babybear-monty", 0x78000001, 32},  {"koalabear", 0x7f000001, 0},
    {"koalabear-monty", 0x7f000001, 32}, {"m31", 0x7fffffff, 0},
};

/* The curves are those of SEC 2 and FIPS 186, whose names may follow "NIST". */
static const FieldAliases ALIASES[] = {
    {"gf8", {"aes", "rijndael"}},
    {"nist163", {"sect163k1", "sect163r1", "sect163r2", "K-163", "B-163"}},
    {"nist233", {"sect233k1", "sect233r1", "K-233", "B-233"}},
    {"nist283", {"sect283k1", "sect283r1", "K-283", "B-283"}},
    {"nist409", {"sect409k1", "sect409r1", "K-409", "B-409"}},
    {"nist571", {"sect571k1", "sect571r1", "K-571", "B-571"}},
    {"x^113+x^9+1", {"sect113r1", "sect113r2"}},
    {"x^131+x^8+x^3+x^2+1", {"sect131r1", "sect131r2"}},
    {"x^193+x^15+1", {"sect193r1", "sect193r2"}},
    {"x^239+x^158+1", {"sect239k1"}},
    {"m31", {"mersenne31"}},
};

static bool is_tower(const NamedField *named) {
  return named->middle_terms[0] == 0;
}

static Polynomial named_modulus(const NamedField *named) {
  Polynomial modulus = {{1}};
  polynomial_flip(&modulus, named->degree);
  for (size_t i = 0; i < COUNT_OF(named->middle_terms) && named->middle_terms[i] != 0; i++) {
    polynomial_flip(&modulus, named->middle_terms[i]);
  }
  return modulus;
}

static gft_status set_up_named(Field *field, const NamedField *named) {
  if (is_tower(named)) {
    tower_set_up(field, named->degree);
  } else {
    Polynomial modulus = named_modulus(named);
    modular_set_up(field, &modulus);
  }
  string_copy(field->name, sizeof field->name, named->name);
  return GFT_OK;
}

static gft_status set_up_modulus(Field *field, const char *text, gft_error *error) {
  Polynomial modulus;
  TRY(modulus_parse(&modulus, text, error));
  for (size_t i = 0; i < COUNT_OF(NAMED_FIELDS); i++) {
    Polynomial known = named_modulus(&NAMED_FIELDS[i]);
    if (!is_tower(&NAMED_FIELDS[i]) && memcmp(&known, &modulus, sizeof known) == 0) {
      return set_up_named(field, &NAMED_FIELDS[i]);
    }
  }
  modular_set_up(field, &modulus);
  if (!modulus_is_irreducible(field)) {
    return hints_refuse_reducible(field, text, error);
  }
  Text name = {0};
  polynomial_write_integer(&modulus, &name);
  string_copy(field->name, sizeof field->name, text_string(&name));
  gft_status status = text_check(&name, error);
  text_free(&name);
  return status;
}

static gft_status set_up_named_prime(Field *field, const NamedPrime *named) {
  prime_set_up(field, named->prime, named->form_bits);
  string_copy(field->name, sizeof field->name, named->name);
  return GFT_OK;
}

/* Reads what follows "prime": a colon, and a number in decimal or after 0x. */
static gft_status read_prime(uint64_t *prime, const char *text, gft_error *error) {
  const char *digits = text + strspn(text, SPACES ":=");
  char *end = NULL;
  errno = 0;
  *prime = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
  if (strspn(digits, "0123456789") == 0 || end[strspn(end, SPACES)] != '\0') {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the field \"prime%.100s\" needs one number, in decimal or after 0x, as in "
                "prime:998244353",
                text);
  }
  if (errno != 0 || *prime < 3) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "there is no field prime:%.100s; choose an odd prime below 2^64", digits);
  }
  return GFT_OK;
}

static gft_status set_up_prime(Field *field, const char *text, gft_error *error) {
  uint64_t prime = 0;
  TRY(read_prime(&prime, text, error));
  for (size_t i = 0; i < COUNT_OF(NAMED_PRIMES); i++) {
    if (NAMED_PRIMES[i].prime == prime) {
      return set_up_named_prime(field, &NAMED_PRIMES[i]);
    }
  }
  uint64_t factor = least_prime_factor(prime);
  if (factor != prime) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%" PRIu64 " is not prime: it has the factor %" PRIu64 "; a field needs a prime",
                prime, factor);
  }
  prime_set_up(field, prime, 0);
  snprintf(field->name, sizeof field->name, "prime:%" PRIu64, prime);
  return GFT_OK;
}

static bool spells(const char *text, const char *name) {
  for (;; text++, name++) {
    text += strspn(text, IGNORED_IN_NAMES);
    name += strspn(name, IGNORED_IN_NAMES);
    if (*text == '\0' || *name == '\0' || (*text | 0x20) != (*name | 0x20)) {
      return *text == *name;
    }
  }
}

static const char *resolve_alias(const char *text) {
  const char *name = strncasecmp(text, "nist", 4) == 0 ? text + 4 : text;
  for (const FieldAliases *row = ALIASES; row < ALIASES + COUNT_OF(ALIASES); row++) {
    for (size_t i = 0; row->names[i] != NULL; i++) {
      if (spells(name, row->names[i])) {
        return row->meaning;
      }
    }
  }
  return text;
}

gft_status field_parse(Field *field, const char *text, gft_error *error) {
  USE_C_LOCALE;
  text = text != NULL ? resolve_alias(text) : NAMED_FIELDS[0].name;
  const char *start = text + strspn(text, SPACES);
  if (strncasecmp(start, "prime", strlen("prime")) == 0) {
    return set_up_prime(field, start + strlen("prime"), error);
  }
  for (size_t i = 0; i < COUNT_OF(NAMED_PRIMES); i++) {
    if (spells(text, NAMED_PRIMES[i].name)) {
      return set_up_named_prime(field, &NAMED_PRIMES[i]);
    }
  }
  bool as_power = false;
  unsigned degree = size_parse(text, &as_power);
  for (const NamedField *named = NAMED_FIELDS; named < NAMED_FIELDS + COUNT_OF(NAMED_FIELDS);
       named++) {
    if (as_power ? degree == named->degree && degree >= LEAST_STANDARD_DEGREE
                 : spells(text, named->name)) {
      return set_up_named(field, named);
    }
  }
  if (degree != 0) {
    return hints_refuse_size(text, degree, error);
  }
  bool is_modulus =
      strspn(text + strspn(text, " \t"), "0123456789xX") > 0 || strpbrk(text, "+,^*[") != NULL;
  return is_modulus ? set_up_modulus(field, text, error) : hints_refuse_name(text, error);
}

const FieldAliases *field_aliases_at(size_t index) {
  return index < COUNT_OF(ALIASES) ? &ALIASES[index] : NULL;
}

void field_write_definition(const Field *field, Text *text) {
  if (field->prime != 0) {
    text_printf(text, "%" PRIu64 "%s", field->prime, field->form_bits != 0 ? ", Montgomery" : "");
  } else if (field->tower) {
    text_printf(text, "a quadratic tower");
  } else {
    Polynomial modulus = modular_modulus(field);
    polynomial_write(&modulus, text);
  }
}

const char *field_name_at(size_t index) {
  if (index < COUNT_OF(NAMED_FIELDS)) {
    return NAMED_FIELDS[index].name;
  }
  index -= COUNT_OF(NAMED_FIELDS);
  return index < COUNT_OF(NAMED_PRIMES) ? NAMED_PRIMES[index].name : NULL;
}

void field_write_facts(const Field *field, Text *facts) {
  if (field->prime != 0) {
    unsigned two_adicity = prime_two_adicity(field);
    text_printf(facts, "prime=0x%" PRIx64 ",form_bits=%u,two_adicity=%u,root=0x%" PRIx64,
                field->prime, field->form_bits, two_adicity,
                prime_root_of_unity(field, two_adicity));
    return;
  }
  if (field->tower) {
    text_printf(facts, "tower=%u", field->degree);
    return;
  }
  Polynomial modulus = modular_modulus(field);
  text_printf(facts, "modulus=");
  polynomial_write_integer(&modulus, facts);
}
