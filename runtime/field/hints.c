/* What else the writer of a field's text may have meant. Each offer is a clause that follows a
 * message: "; for a field of degree 8, write gf8". */
#include "runtime/field/hints.h"

#include "runtime/field/factor.h"
#include "runtime/field/modular.h"
#include "runtime/field/prime.h"
#include "runtime/field/syntax.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The index-th named binary field; false past the last. */
static bool named_at(size_t index, Field *field) {
  return field_name_at(index) != NULL && field_parse(field, field_name_at(index), NULL) == GFT_OK &&
         field->prime == 0;
}

static void offer_modulus(Text *text, const char *reading, const Polynomial *modulus) {
  Field ring;
  modular_set_up(&ring, modulus);
  if (modulus_is_irreducible(&ring)) {
    text_printf(text, "; %s, write ", reading);
    if (ring.degree <= 16) {
      polynomial_write_integer(modulus, text);
    } else {
      polynomial_write(modulus, text);
    }
  }
}

static void offer_degree(Text *text, uint64_t degree) {
  Field named;
  for (size_t i = 0; named_at(i, &named); i++) {
    if (named.degree == degree && !named.tower) {
      text_printf(text, "; for degree %u with ", named.degree);
      field_write_definition(&named, text);
      text_printf(text, ", write %s", named.name);
    }
  }
  if (degree == 8) {
    text_printf(text, "; for the modulus of most erasure codes, write 0x11d");
  }
}

/* The degrees of curves' fields are prime, so only a prime is mistaken for a degree. */
static bool is_prime_degree(uint64_t number) {
  return number > 1 && number <= FIELD_MAX_DEGREE && least_prime_factor(number) == number;
}

/* Digits without a prefix may be in another base, or a degree. */
static void offer_other_readings(Text *text, const char *digits) {
  Polynomial modulus;
  if (modulus_parse_bare(&modulus, digits, 2)) {
    offer_modulus(text, "if the digits are binary", &modulus);
  }
  if (modulus_parse_bare(&modulus, digits, 16)) {
    offer_modulus(text, "if the digits are hexadecimal", &modulus);
  }
  uint64_t number = strtoull(digits, NULL, 10);
  offer_degree(text, number);
  if (number > FIELD_MAX_DEGREE && least_prime_factor(number) == number) {
    text_printf(text, "; for the integers modulo that prime, write prime:%" PRIu64, number);
  }
}

/* A well-known prime is often written in hexadecimal, and then reads as a modulus. */
static void offer_named_prime(Text *text, const Field *ring) {
  Polynomial modulus = modular_modulus(ring);
  for (size_t i = 0; ring->degree < 64 && field_name_at(i) != NULL; i++) {
    Field named;
    if (field_parse(&named, field_name_at(i), NULL) == GFT_OK && named.prime == modulus.words[0]) {
      text_printf(text, "; for the integers modulo that prime, write %s", named.name);
      return;
    }
  }
}

/* Tables often leave out the term that every modulus of a degree has: the top one, or the 1. */
static void offer_missing_terms(Text *text, const Field *ring) {
  Polynomial modulus = modular_modulus(ring);
  if (!polynomial_has(&modulus, 0)) {
    polynomial_flip(&modulus, 0);
    offer_modulus(text, "if the constant term was left out", &modulus);
    return;
  }
  Field named;
  for (size_t i = 0; named_at(i, &named); i++) {
    bool is_tail = memcmp(named.tail.words, modulus.words, sizeof named.tail.words) == 0;
    if (!named.tower && named.degree > ring->degree && (named.degree <= 32 || is_tail)) {
      Polynomial whole = modulus;
      polynomial_flip(&whole, named.degree);
      offer_modulus(text, "if the top term was left out", &whole);
    }
  }
}

/* Starts a message about an integer without a prefix. */
static void write_reading(Text *text, const char *digits, unsigned base, const Field *ring) {
  text_printf(text, "the field %.100s is read as a %s integer, whose bits give the modulus ",
              digits, base == 10 ? "decimal" : "hexadecimal");
  field_write_definition(ring, text);
}

static gft_status refuse(Text *message, gft_error *error) {
  error_set(error, GFT_ERROR_ARGUMENT, "%s", text_string(message));
  text_free(message);
  return GFT_ERROR_ARGUMENT;
}

gft_status hints_refuse_name(const char *text, gft_error *error) {
  Text message = {0};
  text_printf(&message, "unknown field \"%.100s\"; use ", text);
  for (size_t i = 0; field_name_at(i) != NULL; i++) {
    text_printf(&message, "%s, ", field_name_at(i));
  }
  text_printf(&message,
              "prime:P, or a modulus such as x^8+x^4+x^3+x+1 or 0x11b; `gftune fields` has more");
  return refuse(&message, error);
}

gft_status hints_refuse_size(const char *text, unsigned degree, gft_error *error) {
  Text message = {0};
  text_printf(&message, "\"%.100s\" gives the degree %u, but products also depend on the modulus",
              text, degree);
  offer_degree(&message, degree);
  text_printf(&message,
              "; write any other modulus as in x^8+x^4+x^3+x^2+1, or see `gftune fields`");
  return refuse(&message, error);
}

gft_status hints_refuse_reducible(const Field *ring, const char *text, gft_error *error) {
  Text message = {0};
  unsigned base = modulus_bare_base(text);
  if (base != 0) {
    write_reading(&message, text, base, ring);
    text_printf(&message, ", and that");
  } else {
    text_printf(&message, "the modulus ");
    field_write_definition(ring, &message);
  }
  Polynomial factor = modulus_least_factor(ring);
  text_printf(&message, " is reducible: it has the factor ");
  polynomial_write(&factor, &message);
  text_printf(&message, "; a field needs an irreducible one");
  if (base == 10) {
    offer_other_readings(&message, text);
  } else {
    offer_named_prime(&message, ring);
  }
  offer_missing_terms(&message, ring);
  return refuse(&message, error);
}

static void note_bare_integer(const char *text, unsigned base, const Field *field, Text *note) {
  Text offers = {0};
  if (base == 10) {
    offer_other_readings(&offers, text);
  }
  bool looks_binary = field->degree > 8 && strspn(text, "01") == strlen(text);
  if (base == 16 || looks_binary || offers.length > 0 ||
      is_prime_degree(strtoull(text, NULL, 10))) {
    write_reading(note, text, base, field);
    text_printf(note, ", of degree %u; to mean that, write %s%s", field->degree, field->name,
                text_string(&offers));
  }
  text_free(&offers);
}

void field_write_note(const char *text, Text *note) {
  Field field;
  if (text == NULL || field_parse(&field, text, NULL) != GFT_OK || field.prime != 0) {
    return;
  }
  bool as_power = false;
  unsigned counted_degree = size_parse(text, &as_power);
  Text offer = {0};
  offer_named_prime(&offer, &field);
  if (modulus_bare_base(text) != 0) {
    note_bare_integer(text, modulus_bare_base(text), &field, note);
  } else if (offer.length > 0) {
    text_printf(note, "the field %.100s is read as the modulus of a binary field of degree %u%s",
                text, field.degree, text_string(&offer));
  } else if (counted_degree != 0 && !as_power && field.degree != 128 &&
             strcmp(text, field.name) != 0) {
    text_printf(note,
                "the field %s is read as GF(2^%u), not as the field of %u elements, which has "
                "degree %u; for GF(2^%u), write %s",
                text, field.degree, field.degree, counted_degree, field.degree, field.name);
    offer_degree(note, counted_degree);
  }
  text_free(&offer);
}
