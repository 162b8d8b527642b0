/* An element of `bits` bits is low + high X, with both halves in the tower below. */
#include "runtime/field/tower.h"

#include "base/numbers.h"

enum {
  TABLE_BITS = 8,
  TABLE_ORDER = 255,
  TABLE_GENERATOR = 19 /* the least element of that order */
};

typedef unsigned __int128 Value;

typedef struct Halves {
  uint64_t low;
  uint64_t high;
} Halves;

static Halves split(Value value, unsigned bits) {
  uint64_t high = (uint64_t)(value >> bits / 2);
  return (Halves){(uint64_t)(value ^ (Value)high << bits / 2), high};
}

static Value join(Value low, Value high, unsigned bits) {
  return low | high << bits / 2;
}

static Value to_value(const Element *element) {
  return join(element->words[0], element->words[1], 128);
}

/* Defines a level's product, by Karatsuba's method, and its product by the X that it adds. With the
 * bits as constants it is four times as fast as a recursion, which matters to sumcheck's rounds. */
#define LEVEL(name, below, bits, Type)                                                             \
  __attribute__((unused)) static inline Type name##_times_x(const Field *field, Type a) {          \
    Halves x = split(a, bits);                                                                     \
    return (Type)join(x.high, x.low ^ below##_times_x(field, x.high), bits);                       \
  }                                                                                                \
  static inline Type name##_mul(const Field *field, Type a, Type b) {                              \
    Halves x = split(a, bits);                                                                     \
    Halves y = split(b, bits);                                                                     \
    uint64_t low = below##_mul(field, x.low, y.low);                                               \
    uint64_t high = below##_mul(field, x.high, y.high);                                            \
    uint64_t middle = below##_mul(field, x.low ^ x.high, y.low ^ y.high) ^ low ^ high;             \
    return (Type)join(low ^ high, middle ^ below##_times_x(field, high), bits);                    \
  }

static uint64_t bit_mul(const Field *field, uint64_t a, uint64_t b) {
  (void)field;
  return a & b;
}

static uint64_t bit_times_x(const Field *field, uint64_t a) {
  return bit_mul(field, a, 1);
}

static inline uint64_t table_mul(const Field *field, uint64_t a, uint64_t b) {
  return field->exponential[field->logarithm[a] + field->logarithm[b]];
}

static inline uint64_t table_times_x(const Field *field, uint64_t a) {
  return table_mul(field, a, 1 << TABLE_BITS / 2);
}

/* The first three fill the tables, and the others stand on those. */
LEVEL(tower2, bit, 2, uint64_t)
LEVEL(tower4, tower2, 4, uint64_t)
LEVEL(tower8, tower4, 8, uint64_t)
LEVEL(tower16, table, 16, uint64_t)
LEVEL(tower32, tower16, 32, uint64_t)
LEVEL(tower64, tower32, 64, uint64_t)
LEVEL(tower128, tower64, 128, Value)

/* Each level lies within the next, so the product is that of a level which holds both factors. */
static Value multiply(const Field *field, Value a, Value b) {
  Value both = a | b;
  if (both >> TABLE_BITS == 0) {
    return table_mul(field, (uint64_t)a, (uint64_t)b);
  }
  if (both >> 16 == 0) {
    return tower16_mul(field, (uint64_t)a, (uint64_t)b);
  }
  if (both >> 32 == 0) {
    return tower32_mul(field, (uint64_t)a, (uint64_t)b);
  }
  return both >> 64 == 0 ? tower64_mul(field, (uint64_t)a, (uint64_t)b) : tower128_mul(field, a, b);
}

/* The conjugate over the norm, which lies in the tower below. */
/* NOLINTNEXTLINE(misc-no-recursion): each call halves the bits. */
static Value invert(const Field *field, Value a, unsigned bits) {
  if (bits == 1) {
    return a;
  }
  Halves halves = split(a, bits);
  Value x_below = (Value)1 << bits / 4;
  Value conjugate = join(halves.low ^ multiply(field, halves.high, x_below), halves.high, bits);
  return multiply(field, conjugate, invert(field, multiply(field, a, conjugate), bits / 2));
}

void tower_set_up(Field *field, unsigned degree) {
  *field = (Field){
      .degree = degree,
      .words = (unsigned)divide_up(degree, 64),
      .bytes = degree / 8,
      .tower = true,
      .logarithm = {2 * TABLE_ORDER},
  };
  uint64_t power = 1;
  for (unsigned exponent = 0; exponent < TABLE_ORDER; exponent++) {
    field->exponential[exponent] = field->exponential[exponent + TABLE_ORDER] = (uint8_t)power;
    field->logarithm[power] = (uint16_t)exponent;
    power = tower8_mul(field, power, TABLE_GENERATOR);
  }
}

void tower_mul(const Field *field, Element *product, const Element *a, const Element *b) {
  Halves words = split(multiply(field, to_value(a), to_value(b)), 128);
  product->words[0] = words.low;
  product->words[1] = words.high;
}

Element tower_inverse(const Field *field, Element a) {
  Halves words = split(invert(field, to_value(&a), field->degree), 128);
  return (Element){{words.low, words.high}};
}
