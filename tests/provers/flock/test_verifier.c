/* The verifier, on flock's own proof and on proofs of the witness that is all zeros. */
#include "provers/flock/verifier/verifier.h"
#include "tests/support/flock.h"
#include "tests/support/zero_proof.h"

#include <stdlib.h>

#define OPTIONS(...)                                                                               \
  (&(gft_flock_statement_options){.struct_size = sizeof(gft_flock_statement_options), __VA_ARGS__})

static Proof proof;

static Statement *create(const gft_flock_statement_options *options) {
  Statement *statement = NULL;
  ASSERT_OK(gft_flock_statement_create(&statement, options, &test_error));
  return statement;
}

static Text flocks_proof(void) {
  return vectors_open(FLOCK_FOLDER "flock_blake3_m22.proof").text;
}

static void assert_refused(const Statement *statement, const void *file, size_t length,
                           const char *part) {
  ASSERT_REFUSED(gft_flock_verify(statement, file, length, &test_error), GFT_ERROR_VERIFICATION,
                 part);
}

static void flocks_proof_holds_and_is_written_back_the_same(void **state) {
  (void)state;
  Text file = flocks_proof();
  Vectors row = vectors_open(FLOCK_FOLDER "flock_proofs.txt");
  assert_true(vectors_next(&row));
  Statement *statement = row_statement(&row);
  assert_proof_is_rows(&row, statement, file.data, file.length);
  assert_int_equal(gft_flock_instances(statement), 256);
  assert_int_equal(gft_flock_input_bytes(statement), 112);

  void *again = malloc(gft_flock_proof_capacity(statement));
  ASSERT_OK(proof_read(&proof, statement, file.data, file.length, &test_error));
  assert_int_equal(proof_write(&proof, statement, again), file.length);
  assert_memory_equal(again, file.data, file.length);
  free(again);
  gft_flock_statement_free(statement);
  text_free(&row.text);
  text_free(&file);
}

/* Every field outside the openings is hit at least once, and the openings are sampled. */
static size_t next_place(size_t place, size_t length) {
  bool in_openings = place > 8300 && place < length - 1700;
  return place + (place < 80 || place > length - 200 ? 1 : in_openings ? 1009 : 16);
}

static void any_changed_bit_or_length_is_refused(void **state) {
  (void)state;
  Text file = flocks_proof();
  Statement *statement = create(OPTIONS(.circuit = "blake3", .log_bits = 22));
  uint8_t *bytes = (uint8_t *)file.data;
  for (size_t place = 0; place < file.length; place = next_place(place, file.length)) {
    bytes[place] ^= (uint8_t)(1 << place % 8);
    assert_refused(statement, bytes, file.length, "proof");
    bytes[place] ^= (uint8_t)(1 << place % 8);
    assert_refused(statement, bytes, place, "ends early");
  }
  assert_refused(statement, bytes, file.length + 1, "more bytes follow");
  assert_refused(statement, NULL, 0, "ends early");
  gft_flock_statement_free(statement);
  text_free(&file);
}

static void a_proof_holds_for_its_own_statement_alone(void **state) {
  (void)state;
  Text file = flocks_proof();
  const struct {
    const gft_flock_statement_options *options;
    const char *part;
  } others[] = {
      {OPTIONS(.circuit = "blake3", .log_bits = 23), "log-bits is 22"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .profile = "secure"), "profile"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .layout = "batch"), "layout"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .domain = ""), "domain"},
      {OPTIONS(.circuit = "random:14:15409:1", .log_bits = 22), "another circuit"},
  };
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    Statement *statement = create(others[i].options);
    assert_refused(statement, file.data, file.length, others[i].part);
    gft_flock_statement_free(statement);
  }
  text_free(&file);
}

static void assert_fails(const Statement *statement, const char *part) {
  Milestones milestones;
  ASSERT_REFUSED(verify_proof(statement, &proof, &milestones, &test_error), GFT_ERROR_VERIFICATION,
                 part);
}

/* A change early in a proof upsets all that follows. Here each check must be the one to object. */
static void each_check_refuses_what_is_its_own(void **state) {
  (void)state;
  Statement *statement = create(OPTIONS(.circuit = "random:8:256:0", .log_bits = 22));
  const struct {
    void *changed;
    const char *part;
  } cases[] = {
      {&proof.zerocheck.v_c, "the skip round"},
      {&proof.zerocheck.rounds[3].infinity, "the zerocheck"},
      {&proof.lincheck.v[5], "the lincheck"},
      {&proof.s[CLAIM_AB][7], "the ring switch"},
      {&proof.s[CLAIM_C][7], "the ring switch"},
      {&proof.levels[0].fold_nonces[0], "a fold's nonce"},
      {&proof.levels[1].query_nonce, "the queries' nonce"},
      {&proof.levels[2].opening.leaves[9], "level 2 of its opening, where the opened leaves"},
      {&proof.levels[1].opening.siblings[9], "level 1 of its opening, where the opened leaves"},
      {&proof.levels[0].opening.sibling_count, "level 0 of its opening, where the opened leaves"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    zero_proof_make(&proof, statement);
    *(uint8_t *)cases[i].changed ^= 1;
    assert_fails(statement, cases[i].part);
  }
  zero_proof_make(&proof, statement);
  statement->circuit.pin = 0; /* which the digest does not cover, and zeros do not keep */
  assert_fails(statement, "the lincheck");
  gft_flock_statement_free(statement);
}

/* flock's proof again, but against a w that is not the one which it was made for. */
static void the_final_table_must_give_the_sum(void **state) {
  (void)state;
  Text file = flocks_proof();
  Statement *statement = create(OPTIONS(.circuit = "blake3", .log_bits = 22));
  ASSERT_OK(proof_read(&proof, statement, file.data, file.length, &test_error));
  Milestones milestones;
  Verifier verifier = {.statement = statement, .proof = &proof, .milestones = &milestones};
  ASSERT_OK(verify_claims(&verifier, &test_error));
  verifier.weights[CLAIM_C][100].low ^= 1;
  ASSERT_REFUSED(verify_ligerito(&verifier, &test_error), GFT_ERROR_VERIFICATION, "final table");
  gft_flock_statement_free(statement);
  text_free(&file);
}

static void the_deepest_proofs_fit_and_hold(void **state) {
  (void)state;
  static const char *const PROFILES[] = {"fast", "slim", "secure"};
  for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
    Statement *statement = create(OPTIONS(.circuit = "random:7:100:0", .layout = "batch",
                                          .log_bits = i == 2 ? 35 : 28, .profile = PROFILES[i]));
    void *file = malloc(gft_flock_proof_capacity(statement));
    zero_proof_make(&proof, statement);
    ASSERT_OK(gft_flock_verify(statement, file, proof_write(&proof, statement, file), &test_error));
    free(file);
    gft_flock_statement_free(statement);
  }
}

static void bad_statements_are_refused(void **state) {
  (void)state;
  const struct {
    const gft_flock_statement_options *options;
    const char *part;
  } cases[] = {
      {NULL, "must not be NULL"},
      {&(gft_flock_statement_options){.circuit = "blake3"}, "struct_size"},
      {OPTIONS(.circuit = "blake3", .log_bits = 21), "from 22 to 35"},
      {OPTIONS(.circuit = "blake3", .log_bits = (UINT64_C(1) << 32) + 22), "from 22 to 35"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .profile = "quick"), "fast, slim or secure"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .layout = "column"), "row or batch"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .pinned = 1), "its own pin"},
      {OPTIONS(.circuit = "blake3", .log_bits = 22, .matrices_file = "a"), "one circuit"},
      {OPTIONS(.log_bits = 22), "one circuit"},
      {OPTIONS(.matrices_file = "a", .log_bits = 22, .pin = 3), "set both"},
      {OPTIONS(.matrices_file = "a", .log_bits = 22, .pinned = 1, .pin = UINT32_MAX), "last wire"},
      {OPTIONS(.circuit = "random:20:100:0", .log_bits = 22), "8 blocks"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Statement *statement = NULL;
    ASSERT_REFUSED(gft_flock_statement_create(&statement, cases[i].options, &test_error),
                   GFT_ERROR_ARGUMENT, cases[i].part);
    assert_null(statement);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(flocks_proof_holds_and_is_written_back_the_same),
      cmocka_unit_test(any_changed_bit_or_length_is_refused),
      cmocka_unit_test(a_proof_holds_for_its_own_statement_alone),
      cmocka_unit_test(each_check_refuses_what_is_its_own),
      cmocka_unit_test(the_final_table_must_give_the_sum),
      cmocka_unit_test(the_deepest_proofs_fit_and_hold),
      cmocka_unit_test(bad_statements_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
