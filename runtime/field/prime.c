#include "runtime/field/prime.h"

#include "base/numbers.h"

/* No composite below 2^64 passes Miller and Rabin's test with all of these as bases. */
static const uint64_t SMALL_PRIMES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

uint64_t residue_power(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t power = 1;
  for (; exponent != 0; exponent /= 2) {
    power = exponent % 2 != 0 ? residue_mul(power, base, modulus) : power;
    base = residue_mul(base, base, modulus);
  }
  return power;
}

static bool is_probable_prime(uint64_t number, uint64_t base) {
  int halvings = __builtin_ctzll(number - 1);
  uint64_t power = residue_power(base, (number - 1) >> halvings, number);
  bool passes = power == 1;
  for (int i = 0; i < halvings; i++) {
    passes = passes || power == number - 1;
    power = residue_mul(power, power, number);
  }
  return passes;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
  return b == 0 ? a : common_divisor(b, a % b);
}

/* Pollard's rho: some proper factor of a composite. */
static uint64_t split(uint64_t number) {
  uint64_t factor = number;
  for (uint64_t step = 1; factor == number; step++) {
    uint64_t slow = 2;
    uint64_t fast = 2;
    do {
      slow = residue_add(residue_mul(slow, slow, number), step, number);
      fast = residue_add(residue_mul(fast, fast, number), step, number);
      fast = residue_add(residue_mul(fast, fast, number), step, number);
      factor = common_divisor(number, residue_sub(slow, fast, number));
    } while (factor == 1);
  }
  return factor;
}

uint64_t least_prime_factor(uint64_t number) {
  for (size_t i = 0; i < COUNT_OF(SMALL_PRIMES); i++) {
    if (number % SMALL_PRIMES[i] == 0) {
      return SMALL_PRIMES[i];
    }
  }
  for (size_t i = 0; i < COUNT_OF(SMALL_PRIMES); i++) {
    if (!is_probable_prime(number, SMALL_PRIMES[i])) {
      uint64_t factor = split(number);
      return min_u64(least_prime_factor(factor), least_prime_factor(number / factor));
    }
  }
  return number;
}

static uint64_t least_generator(uint64_t prime) {
  uint64_t factors[64];
  size_t count = 0;
  for (uint64_t rest = prime - 1; rest > 1; count++) {
    factors[count] = least_prime_factor(rest);
    while (rest % factors[count] == 0) {
      rest /= factors[count];
    }
  }
  for (uint64_t generator = 2;; generator++) {
    size_t i = 0;
    while (i < count && residue_power(generator, (prime - 1) / factors[i], prime) != 1) {
      i++;
    }
    if (i == count) {
      return generator;
    }
  }
}

void prime_set_up(Field *field, uint64_t prime, unsigned form_bits) {
  uint64_t form = residue_power(2, form_bits, prime);
  *field = (Field){
      .degree = floor_log2(prime) + 1,
      .words = 1,
      .bytes = prime >> 32 == 0 ? 4 : 8,
      .prime = prime,
      .generator = least_generator(prime),
      .form_bits = form_bits,
      .form = form,
      .form_inverse = residue_inverse(form, prime),
  };
}

unsigned prime_two_adicity(const Field *field) {
  return (unsigned)__builtin_ctzll(field->prime - 1);
}

uint64_t prime_root_of_unity(const Field *field, unsigned log_order) {
  return residue_power(field->generator, (field->prime - 1) >> log_order, field->prime);
}
