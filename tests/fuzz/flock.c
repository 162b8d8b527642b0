/* flock's proof files. One is far longer than a fuzzer's input, so the input edits a true proof. */
#include "tests/fuzz/target.h"
#include "tests/support/zero_proof.h"

#include <stdlib.h>
#include <string.h>

typedef struct Original {
  Statement *statement;
  uint8_t *file;
  size_t length;
} Original;

static Proof proof;

static const Original *original(uint8_t choice) {
  static const char *const PROFILES[] = {"fast", "slim", "secure"};
  static Original originals[COUNT_OF(PROFILES)];
  Original *made = &originals[choice % COUNT_OF(PROFILES)];
  if (made->statement == NULL) {
    gft_flock_statement_options options = GFT_FLOCK_STATEMENT_OPTIONS;
    options.circuit = "random:8:200:0";
    options.log_bits = 22;
    options.profile = PROFILES[made - originals];
    PROMISE(gft_flock_statement_create(&made->statement, &options, &fuzz_error) == GFT_OK);
    made->file = malloc(proof_capacity(made->statement));
    zero_proof_make(&proof, made->statement);
    made->length = proof_write(&proof, made->statement, made->file);
  }
  return made;
}

/* An edit is five bytes: its kind, a place in three, and a value. Returns the new length. */
static size_t apply(uint8_t *file, size_t length, const uint8_t *edit) {
  size_t place = (edit[1] | (size_t)edit[2] << 8 | (size_t)edit[3] << 16) % (length + 1);
  switch (edit[0] % 4) {
  case 0:
    file[place] ^= edit[4];
    return length;
  case 1:
    memmove(file + place + edit[4], file + place, length - place);
    return length + edit[4];
  case 2: {
    size_t cut = edit[4] < length - place ? edit[4] : length - place;
    memmove(file + place, file + place + cut, length - place - cut);
    return length - cut;
  }
  default:
    return place;
  }
}

/* The first byte picks the profile. What the parser accepts, it writes back the same. The verifier
 * accepts the original, and nothing else unless a grinding has other good nonces. */
static void fuzz_proof(const char *text, size_t count) {
  const Original *start = original((uint8_t)text[0]);
  const Statement *statement = start->statement;
  size_t length = start->length;
  uint8_t *edited = calloc(proof_capacity(statement) + count * UINT8_MAX, 1);
  memcpy(edited, start->file, length);
  for (size_t i = 1; i + 5 <= count; i += 5) {
    length = apply(edited, length, (const uint8_t *)text + i);
  }
  uint8_t *file = memcpy(malloc(length > 0 ? length : 1), edited, length);
  if (proof_read(&proof, statement, file, length, &fuzz_error) == GFT_OK) {
    PROMISE(proof_write(&proof, statement, edited) == length && memcmp(edited, file, length) == 0);
  }
  gft_status status = gft_flock_verify(statement, file, length, &fuzz_error);
  bool same = length == start->length && memcmp(file, start->file, length) == 0;
  PROMISE(status == GFT_OK || (status == GFT_ERROR_VERIFICATION && !same));
  PROMISE(status != GFT_OK || same || statement->profile.levels[0].fold_bits > 0);
  free(file);
  free(edited);
}

const FuzzTarget FLOCK_PROOF_TARGET = {
    "flock_proof",
    fuzz_proof,
    SEEDS("A", "B", "C", "A0abc!", "A1abc 2abc ", "B2zzz\x08", "C3abcd", "A0\x11\x22\x01\x80"),
};
