/* flock's files. A proof is far longer than a fuzzer's input, so the input edits a true one. */
#include "provers/flock/circuit.h"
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

static void check_sorted(const gft_network *matrices) {
  for (uint64_t row = 0; row < matrices->nodes; row++) {
    for (uint64_t i = matrices->starts[row]; i < matrices->starts[row + 1]; i++) {
      PROMISE(matrices->terms[i] < matrices->inputs);
      PROMISE(i == matrices->starts[row] || matrices->terms[i - 1] < matrices->terms[i]);
    }
  }
}

static bool read_circuit(const void *bytes, size_t count) {
  FlockCircuit circuit;
  const char *path = fuzz_file(bytes, count);
  if (!fuzz_accepted(flock_circuit_read(&circuit, path, FLOCK_NO_PIN, &fuzz_error))) {
    return false;
  }
  PROMISE(circuit.forward.nodes == UINT64_C(2) << circuit.log_wires);
  check_sorted(&circuit.forward);
  flock_circuit_free(&circuit);
  return true;
}

/* The input is tried as it is. Then, since few inputs have the right length, each byte stands for a
 * number in the first rows of the smallest circuit, and empty rows fill that up. */
static void fuzz_r1cs(const char *text, size_t count) {
  read_circuit(text, count);
  const size_t rows = (size_t)2 << FLOCK_MIN_LOG_WIRES;
  uint16_t *numbers = calloc(1 + count + 2 * rows + UINT8_MAX, sizeof *numbers);
  numbers[0] = FLOCK_MIN_LOG_WIRES;
  for (size_t i = 0; i < count; i++) {
    numbers[1 + i] = (uint8_t)(text[i] - '0');
  }
  size_t length = 1;
  for (size_t row = 0; row < rows; row++) {
    length += 2 + (size_t)numbers[length + 1];
  }
  if (read_circuit(numbers, length * sizeof *numbers)) {
    PROMISE(!read_circuit(numbers, length * sizeof *numbers - 1));
  }
  free(numbers);
}

const FuzzTarget R1CS_TARGET = {
    "r1cs",
    fuzz_r1cs,
    SEEDS("0212", "03105121120", "10", "02~~", "\x1f\x8b"),
};
