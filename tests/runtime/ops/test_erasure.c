/* Erasure codes whose shards lie end to end: other libraries' answers, variants and the command. */
#include "base/random.h"
#include "base/sha256.h"
#include "runtime/ops/erasure/reference.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdio.h>
#include <stdlib.h>

/* A row of vectors. The data is in hexadecimal or, if there is a seed, is that many bytes a shard.
 */
typedef struct Row {
  const char *code, *bits, *data_shards, *parity_shards, *data, *seed, *parity;
} Row;

static Code code;
static char counts[32];

static gft_plan_options make_code(const char *name, const char *bits, const char *data,
                                  const char *parity) {
  snprintf(counts, sizeof counts, "%s+%s", data, parity);
  gft_plan_options options = {
      .code = name, .shards = counts, .symbol_bits = strtoul(bits, NULL, 10)};
  memset(&code, 0, sizeof code);
  ASSERT_OK(code_make(&code, &options, &test_error));
  return options;
}

/* Chooses as many losses as can be, and overwrites those shards. For rs it spares the parity. */
static uint32_t *lose_shards(uint8_t *shards, uint64_t bytes, bool spares_parity, uint32_t *count) {
  static uint32_t lost[MAX_SHARDS];
  uint32_t candidates = spares_parity ? code.data : code.shards;
  Random random = {bytes};
  *count = 0;
  for (uint32_t shard = 0; shard < candidates; shard++) {
    if (random_next(&random) % (candidates - shard) < code.parity - *count) {
      lost[(*count)++] = shard;
      memset(shards + shard * bytes, 0x5a, bytes);
    }
  }
  return lost;
}

static void assert_device_agrees(gft_plan_options options, const uint8_t *whole,
                                 const uint8_t *damaged, uint64_t bytes, const uint32_t *lost,
                                 uint32_t count) {
  gft_plan *plans[] = {test_plan("erasure", options), test_plan("reconstruct", options)};
  gft_launch launches[] = {test_launch(plans[0], bytes), test_launch(plans[1], bytes)};
  void *shards = test_upload(damaged, code.shards * bytes);
  void *parity = test_upload(NULL, code.parity * bytes);
  ASSERT_OK(gft_reconstruct(plans[1], shards, bytes, lost, count, &launches[1], &test_error));
  assert_device_equal(shards, whole, code.shards * bytes);
  ASSERT_OK(gft_erasure(plans[0], parity, shards, bytes, &launches[0], &test_error));
  assert_device_equal(parity, whole + code.data * bytes, code.parity * bytes);
  for (size_t i = 0; i < COUNT_OF(plans); i++) {
    test_release(launches[i].scratch);
    gft_plan_free(plans[i]);
  }
  test_release(shards);
  test_release(parity);
}

static uint8_t *make_data(Row row, uint64_t *bytes) {
  Text given = test_unhex(row.seed == NULL ? row.data : "-");
  *bytes = row.seed == NULL ? given.length / code.data : strtoul(row.data, NULL, 10);
  uint8_t *shards = malloc(2 * *bytes * code.shards);
  assert_non_null(shards);
  if (row.seed == NULL) {
    memcpy(shards, given.data, given.length);
  } else {
    random_fill(&(Random){strtoul(row.seed, NULL, 10)}, shards, code.data * *bytes);
  }
  text_free(&given);
  return shards;
}

/* The reference must give the row's parity, and recover. Compiling takes a while, so only some
 * rows go to the device too. */
static void assert_row(Row row, bool on_device) {
  gft_plan_options options = make_code(row.code, row.bits, row.data_shards, row.parity_shards);
  uint64_t bytes = 0;
  uint8_t *whole = make_data(row, &bytes);
  uint8_t *parity = whole + code.data * bytes;
  Coding coding = {shards_end_to_end(whole, 0, bytes), shards_end_to_end(parity, 0, bytes), bytes,
                   1, NULL};
  ASSERT_OK(reference_coding(&code, &coding, &test_error));
  Text given = test_unhex(row.seed == NULL ? row.parity : "-");
  Digest expected = sha256_digest(text_string(&given), given.length);
  assert_string_equal(sha256_digest(parity, code.parity * bytes).hex,
                      row.seed == NULL ? expected.hex : row.parity);
  text_free(&given);

  uint8_t *damaged = memcpy(whole + code.shards * bytes, whole, code.shards * bytes);
  uint32_t count = 0;
  const uint32_t *lost = lose_shards(damaged, bytes, strcmp(row.code, "rs") == 0, &count);
  if (on_device) {
    assert_device_agrees(options, whole, damaged, bytes, lost, count);
  }
  static Losses losses;
  ASSERT_OK(losses_read(&losses, &code, lost, count, &test_error));
  coding = (Coding){shards_end_to_end(damaged, 0, bytes), shards_end_to_end(damaged, 0, bytes),
                    bytes, 1, &losses};
  ASSERT_OK(reference_coding(&code, &coding, &test_error));
  assert_memory_equal(damaged, whole, code.shards * bytes);
  free(whole);
}

static void parity_is_that_of_isa_l(void **state) {
  (void)state;
  Vectors rows = vectors_open("../erasure/vectors/erasure_isal_small.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    assert_row((Row){cell[0], "0", cell[1], cell[2], cell[4], NULL, cell[5]}, false);
  }
  rows = vectors_open("../erasure/vectors/erasure_isal_seeded.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    assert_row((Row){cell[0], "0", cell[1], cell[2], cell[3], cell[4], cell[6]},
               rows.rows % 12 == 3);
  }
}

static void parity_is_that_of_klauspost(void **state) {
  (void)state;
  Vectors rows = vectors_open("../erasure/vectors/erasure_klauspost_matrix.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    assert_row((Row){"klauspost", "0", cell[0], cell[1], cell[3], cell[4], cell[5]},
               rows.rows == 5);
  }
  rows = vectors_open("../erasure/vectors/erasure_klauspost_leopard.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    assert_row((Row){"leopard", cell[0], cell[1], cell[2], cell[3], cell[4], cell[5]},
               rows.rows == 2);
  }
}

static void parity_is_that_of_leopard(void **state) {
  (void)state;
  Vectors rows = vectors_open("../erasure/vectors/erasure_leopard_small.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    assert_row((Row){"leopard", "0", cell[1], cell[2], cell[3], NULL, cell[4]}, false);
    assert_int_equal(code.bits, strtoul(cell[0], NULL, 10));
  }
  rows = vectors_open("../erasure/vectors/erasure_leopard_seeded.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    bool is_square = strcmp(cell[1], cell[2]) == 0 && strtoul(cell[1], NULL, 10) >= 128;
    assert_row((Row){"leopard", "0", cell[1], cell[2], cell[3], cell[4], cell[5]}, is_square);
    assert_int_equal(code.bits, strtoul(cell[0], NULL, 10));
  }
}

static void just_the_patterns_that_no_survivors_recover_are_refused(void **state) {
  (void)state;
  Vectors rows = vectors_open("../erasure/vectors/erasure_isal_singular.txt");
  for (const char **cell = rows.columns; vectors_next(&rows);) {
    make_code(cell[0], "0", cell[1], cell[2]);
    uint32_t lost[MAX_BYTE_SHARDS];
    uint32_t count = 0;
    for (char *list = (char *)cell[3]; list != NULL;) {
      lost[count++] = (uint32_t)strtoul(strsep(&list, ","), NULL, 10);
    }
    static Losses losses;
    static Recovery recovery;
    ASSERT_OK(losses_read(&losses, &code, lost, count, &test_error));
    assert_int_equal(losses_solve(&recovery, &code, &losses, &test_error) == GFT_OK,
                     strcmp(cell[4], "yes") == 0);
  }
}

static void variants_match_the_reference(void **state) {
  (void)state;
  static const struct {
    const char *operation, *code, *shards;
    uint64_t bits;
    const char *pins;
  } ROWS[] = {
      {"erasure", "rs", "5+3", 0, "method=network,ahead=4,block=64"},
      {"erasure", "klauspost", "35+6", 0, "method=tables,ahead=1,block=256"},
      {"erasure", "leopard", "5+1", 0, "method=transform"},
      {"erasure", "leopard", "70+20", 0, "method=transform,layers=2"},
      {"erasure", "leopard", "10+4", 16, "layers=3"},
      {"reconstruct", "cauchy", "3+9", 0, "method=tables,ahead=4"},
      {"reconstruct", "leopard", "20+9", 0, "method=transform,layers=2"},
      {"reconstruct", "leopard", "3+3", 16, "layers=3"},
  };
  for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
    gft_plan_options options = {
        .code = ROWS[i].code, .shards = ROWS[i].shards, .symbol_bits = ROWS[i].bits};
    assert_variant_right(ROWS[i].operation, options, ROWS[i].pins);
  }
}

static void the_command_protects_and_recovers(void **state) {
  (void)state;
  const char *device = test_device_name();
  const char *data = test_file("data", "\x46\xc4\x9d\xa9", 4);
  CommandResult result =
      GFTUNE("run", "erasure", "--device", device, "--code", "rs", "--shards", "4+2", data);
  assert_string_equal(assert_exit(result, 0).out, "\xb6\xbc");
  const char *text = test_text_file("shards", "00\nc4\n9d\na9\nb6\n00\n");
  result = GFTUNE("run", "reconstruct", "--device", device, "--code", "rs", "--shards", " 4 + 2",
                  "--lost", "5,0", "--format", "hex", text);
  assert_string_equal(assert_exit(result, 0).out, "46\nc4\n9d\na9\nb6\nbc\n");
}

static void the_command_names_what_is_wrong(void **state) {
  (void)state;
  const char *data = test_file("eleven", "\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a", 11);
  static const char *const ROWS[][4] = {
      {"rs", "6+5", "0,2,5,7,8", "cannot recover these 5 shards"},
      {"cauchy", "9+2", "0,1,2", "too many shards are lost"},
      {"cauchy", "9+2", "11", "numbered 0 to 10"},
      {"cauchy", "9+2", "3,3", "lost twice"},
      {"cauchy", "9+3", "3", "not 12 shards of equal length"},
      {"cauchy", "9,2", "3", "as in 10+4"},
      {"cauchy", "11+0", "3", "at least one of each"},
      {"cauchy", "250+7", "3", "the code leopard takes more"},
      {"leopard", "9+2", "3", "a multiple of 64"},
      {"leopard", "2+9", "3", "set symbol_bits"},
      {"leopard", "40000+20000", "3", "rounded up to a power of two"},
      {"leopard", "99999999999999999999+1", "3", "too many shards"},
  };
  for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
    CommandResult result = GFTUNE("run", "reconstruct", "--device", test_device_name(), "--code",
                                  ROWS[i][0], "--shards", ROWS[i][1], "--lost", ROWS[i][2], data);
    assert_command_fails(result, 2, ROWS[i][3]);
    assert_int_equal(result.out_length, 0);
  }
  assert_command_fails(GFTUNE("run", "erasure", "--shards", "11+2", data), 2, "needs --code");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parity_is_that_of_isa_l),
      cmocka_unit_test(parity_is_that_of_klauspost),
      cmocka_unit_test(parity_is_that_of_leopard),
      cmocka_unit_test(just_the_patterns_that_no_survivors_recover_are_refused),
      cmocka_unit_test(variants_match_the_reference),
      cmocka_unit_test(the_command_protects_and_recovers),
      cmocka_unit_test(the_command_names_what_is_wrong),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
