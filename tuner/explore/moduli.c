/* `explore --degree`: which moduli of a degree are worth trying. moduli.lua ranks them. */
#include "tuner/explore/exploration.h"

#include "base/clock.h"
#include "runtime/field/factor.h"
#include "runtime/field/modular.h"

#include <stdio.h>

enum {
  /* Pentanomials are too many to try, and those with short tails are much alike. */
  LOWEST_PENTANOMIALS = 8,
  /* A term this far from the leading one, or a multiple as far, is folded down without a shift. */
  REGISTER_BITS = 32,
  LONGEST_SHORT_TAIL = 64,
  /* Above this, products without clmad are slow to count and stand no chance on any card. */
  LARGEST_CONTESTED_DEGREE = 128
};

typedef struct Ranking {
  Exploration *exploration;
  unsigned degree;
  size_t shown;
  bool late; /* the budget has left some out */
  gft_status status;
  gft_error *error;
} Ranking;

static gft_status show_field(const Ranking *ranking, const char *field) {
  const Exploration *exploration = ranking->exploration;
  gft_error *error = ranking->error;
  const char *operation = exploration->cases.items[0]->operation->name;
  Invocation asked = *exploration->invocation;
  asked.options.field = field;
  if (asked.options.variant == NULL && ranking->degree > LARGEST_CONTESTED_DEGREE &&
      exploration->target.clmad_obstacle == NULL) {
    asked.options.variant = "clmul=clmad";
  }
  if (asked.operand_count == 0) {
    asked.operands = &operation;
    asked.operand_count = 1;
  }
  Exploration one = *exploration;
  one.cases = (Cases){0};
  gft_status status =
      cases_select(&one.cases, &asked, &(DeviceInfo){.model = one.target.model}, error);
  if (status == GFT_OK) {
    status = exploration_show(&one, error);
  }
  cases_free(&one.cases);
  return status;
}

/* Shows x^degree + x^a + x^b + x^c + 1, with b = c for a trinomial. Returns whether to go past it:
 * true if it is irreducible, or if the ranking has stopped. */
static bool offer(Ranking *ranking, unsigned a, unsigned b, unsigned c) {
  if (ranking->late || ranking->status != GFT_OK) {
    return true;
  }
  const unsigned exponents[] = {ranking->degree, a, b, c, 0};
  Polynomial modulus = {0};
  for (size_t i = 0; i < COUNT_OF(exponents); i++) {
    polynomial_flip(&modulus, exponents[i]);
  }
  Field ring;
  modular_set_up(&ring, &modulus);
  if (!modulus_is_irreducible(&ring)) {
    return false;
  }
  ranking->late = ranking->shown > 0 && clock_seconds() > ranking->exploration->deadline;
  if (!ranking->late) {
    Text field = {0};
    polynomial_write(&modulus, &field);
    ranking->status = show_field(ranking, text_string(&field));
    ranking->shown++;
    text_free(&field);
  }
  return true;
}

/* Offers up to `wanted` pentanomials whose second term is x^a, lowest first. Returns how many. */
static unsigned offer_pentanomials(Ranking *ranking, unsigned a, unsigned wanted) {
  unsigned found = 0;
  for (unsigned b = 2; b < a && b < LONGEST_SHORT_TAIL; b++) {
    for (unsigned c = 1; c < b && found < wanted; c++) {
      found += offer(ranking, a, b, c);
    }
  }
  return found;
}

static void offer_moduli(Ranking *ranking) {
  unsigned degree = ranking->degree;
  for (unsigned a = 1; a < degree; a++) {
    offer(ranking, a, 0, 0);
  }
  unsigned a = 3;
  for (unsigned found = 0; a < degree && found < LOWEST_PENTANOMIALS; a++) {
    found += offer_pentanomials(ranking, a, LOWEST_PENTANOMIALS - found);
  }
  for (; a < degree; a++) {
    if ((degree - a) % REGISTER_BITS == 0) {
      offer_pentanomials(ranking, a, 1);
    }
  }
}

/* The smallest named field that is at least as large, which a new modulus has to beat. NULL if none
 * is. */
static const char *yardstick(unsigned degree) {
  const char *name = NULL;
  unsigned least = FIELD_MAX_DEGREE + 1;
  Field field;
  for (size_t i = 0; field_name_at(i) != NULL; i++) {
    if (field_parse(&field, field_name_at(i), NULL) == GFT_OK && !field.tower && field.prime == 0 &&
        field.degree >= degree && field.degree < least) {
      name = field_name_at(i);
      least = field.degree;
    }
  }
  return name;
}

gft_status exploration_rank_moduli(Exploration *exploration, unsigned degree, Text *out,
                                   gft_error *error) {
  const Operation *operation = exploration->cases.items[0]->operation;
  if (parameter_find(operation, MEMBER(field)) == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s has no choice of field for --degree to rank",
                operation->name);
  }
  Ranking ranking = {.exploration = exploration, .degree = degree, .error = error};
  offer_moduli(&ranking);
  TRY(ranking.status);
  if (ranking.late) {
    fprintf(stderr, "gftune: some moduli are left out; a larger --budget would rank them\n");
  }
  const char *named = yardstick(degree);
  if (named != NULL) {
    TRY(show_field(&ranking, named));
  }
  return exploration_write_moduli(exploration, out, error);
}
