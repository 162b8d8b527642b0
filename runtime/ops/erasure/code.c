#include "runtime/ops/erasure/code.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  MODULUS_8 = 0x11d,
  MODULUS_16 = 0x1002d
};

/* A symbol's bits are its coordinates in one of these. The Cantor bases are Leopard's. */
static const uint16_t POLYNOMIAL_BASIS[] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint16_t CANTOR_BASIS_8[] = {0x01, 0xd6, 0x98, 0x92, 0x56, 0xc8, 0x58, 0xe6};
static const uint16_t CANTOR_BASIS_16[] = {0x0001, 0xacca, 0x3c0e, 0x163e, 0xc582, 0xed2e,
                                           0x914c, 0x4012, 0x6c98, 0x10d8, 0x6a72, 0xb900,
                                           0xfdb8, 0xfb34, 0xff38, 0x991e};

/* Reads a decimal count between spaces. One that is too large stays too large. */
static uint32_t read_count(const char **text) {
  *text += strspn(*text, " ");
  size_t digits = strspn(*text, "0123456789");
  uint64_t count = digits > 0 ? strtoull(*text, NULL, 10) : 0;
  *text += digits + strspn(*text + digits, " ");
  return (uint32_t)min_u64(count, MAX_SHARDS + 1);
}

Counts counts_parse(const char *text) {
  Counts counts = {0};
  counts.data = text != NULL ? read_count(&text) : 0;
  if (counts.data == 0 || *text++ != '+') {
    return (Counts){0};
  }
  counts.parity = read_count(&text);
  return counts.parity > 0 && *text == '\0' ? counts : (Counts){0};
}

static void make_tables(Code *code) {
  const uint16_t *cantor = code->bits == 8 ? CANTOR_BASIS_8 : CANTOR_BASIS_16;
  const uint16_t *basis = code->is_leopard ? cantor : POLYNOMIAL_BASIS;
  uint32_t modulus = code->bits == 8 ? MODULUS_8 : MODULUS_16;
  code->order = (1U << code->bits) - 1;
  uint16_t *polynomial_logarithm = code->exponential; /* until that is filled */
  for (uint32_t exponent = 0, power = 1; exponent < code->order; exponent++) {
    polynomial_logarithm[power] = (uint16_t)exponent;
    power = power << 1 ^ (power >> (code->bits - 1)) * modulus;
  }
  for (uint32_t step = 1, polynomial = 0; step <= code->order; step++) { /* in Gray's order */
    polynomial ^= basis[__builtin_ctz(step)];
    code->logarithm[step ^ step >> 1] = polynomial_logarithm[polynomial];
  }
  for (uint32_t symbol = 1; symbol <= code->order; symbol++) {
    code->exponential[code->logarithm[symbol]] = (uint16_t)symbol;
  }
  code->exponential[code->order] = 1;
}

uint32_t code_multiply(const Code *code, uint32_t a, uint32_t b) {
  uint32_t sum = (uint32_t)code->logarithm[a] + code->logarithm[b];
  return a != 0 && b != 0 ? code->exponential[sum > code->order ? sum - code->order : sum] : 0;
}

uint32_t code_inverse(const Code *code, uint32_t a) {
  return code->exponential[code->order - code->logarithm[a]];
}

BitImages code_images(const void *code, uint8_t coefficient) {
  BitImages images;
  for (unsigned bit = 0; bit < 8; bit++) {
    images.of_bit[bit] = (uint8_t)code_multiply(code, coefficient, 1U << bit);
  }
  return images;
}

/* The product of point + t, over the data shards' numbers t other than j. */
static uint32_t vanishing_but_at(const Code *code, uint32_t j, uint32_t point) {
  uint32_t product = 1;
  for (uint32_t t = 0; t < code->data; t++) {
    product = t != j ? code_multiply(code, product, point ^ t) : product;
  }
  return product;
}

static uint32_t coefficient(const Code *code, const char *name, uint32_t i, uint32_t j) {
  if (code->is_leopard) {
    uint32_t position = code_position(code, j);
    return code_multiply(code, position / code->first_data, code_inverse(code, i ^ position));
  }
  if (strcmp(name, "rs") == 0) {
    return code->exponential[i * j % code->order];
  }
  if (strcmp(name, "cauchy") == 0) {
    return code_inverse(code, (code->data + i) ^ j);
  }
  return code_multiply(code, vanishing_but_at(code, j, code->data + i),
                       code_inverse(code, vanishing_but_at(code, j, j)));
}

static gft_status choose_bits(Code *code, const gft_plan_options *options, gft_error *error) {
  uint64_t bits = options->symbol_bits;
  if (bits != 0 && bits != 8 && (bits != 16 || !code->is_leopard)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "symbol_bits must be %s for the code %s, not %" PRIu64,
                code->is_leopard ? "8 or 16" : "8", options->code, bits);
  }
  if (code->is_leopard && bits == 0 && code->parity > code->data) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "Leopard itself takes no more parity shards than data shards: to have them as "
                "klauspost/reedsolomon does, set symbol_bits to 8 or 16");
  }
  uint32_t needed = code->is_leopard ? code->first_data + code->data : code->shards;
  bool is_wide = bits == 16 || (bits == 0 && code->is_leopard && needed > MAX_BYTE_SHARDS);
  code->bits = is_wide ? 16 : 8;
  if (needed > 1U << code->bits) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%.40s is too many shards: with symbols of %u bits, %s takes %u in all%s",
                options->shards, code->bits, options->code, 1U << code->bits,
                code->is_leopard ? ", with the parity's count rounded up to a power of two"
                                 : "; the code leopard takes more");
  }
  return GFT_OK;
}

gft_status code_make(Code *code, const gft_plan_options *options, gft_error *error) {
  Counts counts = counts_parse(options->shards);
  if (counts.data == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "shards must count the data and the parity, at least one of each, as in 10+4, not "
                "'%.40s'",
                options->shards);
  }
  code->data = counts.data;
  code->parity = counts.parity;
  code->shards = counts.data + counts.parity;
  code->is_leopard = strcmp(options->code, "leopard") == 0;
  code->first_data = 1U << ceiling_log2(code->parity);
  code->positions = 1U << ceiling_log2(code->first_data + code->data);
  TRY(choose_bits(code, options, error));
  make_tables(code);
  for (uint32_t i = 0; code->bits == 8 && i < code->parity; i++) {
    for (uint32_t j = 0; j < code->data; j++) {
      code->matrix[i * code->data + j] = (uint8_t)coefficient(code, options->code, i, j);
    }
  }
  return GFT_OK;
}

gft_status code_check_length(const Code *code, uint64_t shard_bytes, gft_error *error) {
  if (code->is_leopard && shard_bytes % LEOPARD_BLOCK_BYTES != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a shard has %" PRIu64 " bytes, but leopard needs a multiple of %d: pad the shards",
                shard_bytes, LEOPARD_BLOCK_BYTES);
  }
  return GFT_OK;
}

gft_status code_check_alignment(const Code *code, uint64_t addresses, gft_error *error) {
  if (code->is_leopard && addresses % PIECE_BYTES != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "leopard's shards must be aligned to %d bytes",
                PIECE_BYTES);
  }
  return GFT_OK;
}
