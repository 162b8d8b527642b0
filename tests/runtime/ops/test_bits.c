/* rowmap, colsums, skipround and transpose: their variants, and the provers' own answers. */
#include "base/numbers.h"
#include "base/random.h"
#include "base/sha256.h"
#include "runtime/ops/bits/aes_field.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  ELEMENT = 16,
  HOST_LOG_BITS = 22 /* larger rows of the vectors run only on a GPU */
};

/* Seeded bytes, on the host and on the device. */
typedef struct Drawn {
  uint8_t *host;
  void *device;
} Drawn;

static Drawn draw(Random *random, uint64_t bytes) {
  uint8_t *host = malloc(bytes + 8);
  assert_non_null(host);
  random_fill(random, host, round_up(bytes, 8));
  return (Drawn){host, test_upload(host, bytes)};
}

static void discard(Drawn drawn) {
  free(drawn.host);
  test_release(drawn.device);
}

static uint64_t number(const Vectors *vectors, size_t column) {
  return strtoull(vectors->columns[column], NULL, 10);
}

static void assert_digest(const void *memory, uint64_t bytes, const char *expected) {
  void *copy = malloc(bytes);
  ASSERT_OK(gft_download(test_context(), copy, memory, bytes, NULL, &test_error));
  Digest digest = sha256_digest(copy, bytes);
  assert_string_equal(digest.hex, expected);
  free(copy);
}

static const char *arithmetic(void) {
  return "clmul=clmad,karatsuba=1,reduce=fold";
}

static void variants_match_the_references(void **state) {
  (void)state;
  gft_plan_options options = {.size = 64, .row_bits = 64};
  assert_covering_variants_right("rowmap", options, arithmetic(), 1);
  assert_covering_variants_right("colsums", options, arithmetic(), 1);
  assert_every_variant_right("transpose", options, NULL);
  options.field = "tower128";
  assert_variant_right("colsums", options, "method=tables");
  assert_variant_right("skipround", (gft_plan_options){.size = 64}, "copies=4,threads=256");
  assert_variant_right("skipround", (gft_plan_options){.size = 64}, "method=tensor,threads=384");
}

static void row_maps_are_flocks(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("../flock/vectors/flock_row_map.txt");
       vectors_next(&vectors);) {
    const char *kind = vectors.columns[0];
    uint64_t log_rows = number(&vectors, 1);
    uint64_t bits = strstr(kind, "128") != NULL ? 128 : 64;
    bool by_eq = strcmp(kind, "eq128") == 0;
    if (strcmp(kind, "lagrange64") == 0 || (log_rows + 7 > HOST_LOG_BITS && !test_on_gpu())) {
      continue;
    }
    Random random = {number(&vectors, 2)};
    Drawn weights = draw(&random, bits * ELEMENT);
    Drawn rows = draw(&random, by_eq ? log_rows * ELEMENT : bits / 8 << log_rows);
    gft_plan *plan = test_plan("rowmap", (gft_plan_options){.eq_rows = by_eq});
    void *out = test_upload(NULL, (size_t)ELEMENT << log_rows);
    ASSERT_OK(by_eq
                  ? gft_rowmap_eq(plan, out, weights.device, rows.host, log_rows, NULL, &test_error)
                  : gft_rowmap(plan, out, weights.device, bits, rows.device, 1 << log_rows, NULL,
                               &test_error));
    assert_digest(out, (size_t)ELEMENT << log_rows, vectors.columns[4]);
    test_release(out);
    gft_plan_free(plan);
    discard(weights);
    discard(rows);
  }
}

static void column_sums_are_flocks(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("../flock/vectors/flock_column_sums.txt");
       vectors_next(&vectors);) {
    bool by_eq = strcmp(vectors.columns[0], "eq") == 0;
    uint64_t bits = 1 << number(&vectors, 1);
    uint64_t log_rows = number(&vectors, 2);
    if (bits << log_rows > 1 << HOST_LOG_BITS && !test_on_gpu()) {
      continue;
    }
    Random random = {number(&vectors, 3)};
    Drawn weights = draw(&random, by_eq ? log_rows * ELEMENT : (uint64_t)ELEMENT << log_rows);
    Drawn rows = draw(&random, bits / 8 << log_rows);
    gft_plan *plan =
        test_plan("colsums", (gft_plan_options){.row_bits = bits, .eq_weighted = by_eq});
    void *out = test_upload(NULL, bits * ELEMENT);
    ASSERT_OK(by_eq ? gft_colsums_eq(plan, out, rows.device, 1 << log_rows, weights.host, log_rows,
                                     NULL, &test_error)
                    : gft_colsums(plan, out, weights.device, rows.device, 1 << log_rows, NULL,
                                  &test_error));
    assert_digest(out, bits * ELEMENT, vectors.columns[5]);
    test_release(out);
    gft_plan_free(plan);
    discard(weights);
    discard(rows);
  }
}

static const char FLOCK_CONSTANTS[] =
    "a14d8b9231aea5d83fc82289fea0f71c2af49381705e41a08c057f98d965dbff"
    "a5f8c65d2e81cb2666038a755004024483ffffffffffffffffffffffffffffff"
    "7f5555555555555555555555555555559aeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"
    "b9d3d3d3d3d3d3d3d3d3d3d3d3d3d3d3";

/* Returns device memory with the 128 elements. The point is `fixed`, and then drawn. */
static uint8_t *skip_round(Random *random, uint64_t rows, bool with_c, const void *fixed,
                           uint64_t fixed_count) {
  Drawn tables[3] = {{0}};
  for (size_t i = 0; i < 2U + with_c; i++) {
    tables[i] = draw(random, 8 * rows);
  }
  uint64_t point[48][2];
  uint64_t variables = ceiling_log2(rows);
  memcpy(point, fixed, fixed_count * ELEMENT);
  random_fill(random, point + fixed_count, (variables - min_u64(variables, fixed_count)) * ELEMENT);
  gft_plan *plan = test_plan("skipround", (gft_plan_options){0});
  gft_launch launch = test_launch(plan, rows);
  uint8_t *out = test_upload(NULL, 128 * ELEMENT);
  ASSERT_OK(gft_skipround(plan, out, tables[0].device, tables[1].device, tables[2].device, NULL,
                          rows, point, variables, &launch, &test_error));
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  test_release(launch.scratch);
  gft_plan_free(plan);
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    discard(tables[i]);
  }
  return out;
}

static void skip_rounds_are_flocks(void **state) {
  (void)state;
  Text constants = {0};
  for (Vectors vectors = vectors_open("../flock/vectors/flock_skip_round.txt");
       vectors_next(&vectors);) {
    uint64_t m = number(&vectors, 1);
    if (m > HOST_LOG_BITS && !test_on_gpu()) {
      continue;
    }
    constants = test_unhex(FLOCK_CONSTANTS);
    uint8_t *out = skip_round(&(Random){number(&vectors, 2)}, 1 << (m - 6), true, constants.data,
                              strcmp(vectors.columns[0], "flock") == 0 ? 7 : 0);
    assert_digest(out, 64 * ELEMENT, vectors.columns[4]);
    assert_digest(out + 64 * ELEMENT, 64 * ELEMENT, vectors.columns[6]);
    test_release(out);
    text_free(&constants);
  }
}

static void first_messages_are_binius64s(void **state) {
  (void)state;
  Field field;
  ASSERT_OK(field_parse(&field, NULL, &test_error));
  uint64_t constants[3][2];
  for (unsigned i = 0; i < 3; i++) {
    field_store(&field, constants, i, aes_embed(&field, (uint8_t)(1 << (1 << i))));
  }
  for (Vectors vectors = vectors_open("../binius64/vectors/binius64_and_reduction.txt");
       vectors_next(&vectors);) {
    uint8_t *out =
        skip_round(&(Random){number(&vectors, 1)}, number(&vectors, 0), false, constants, 3);
    uint8_t halves[2][64 * ELEMENT];
    ASSERT_OK(gft_download(test_context(), halves, out, sizeof halves, NULL, &test_error));
    for (size_t i = 0; i < sizeof halves[0]; i++) {
      halves[0][i] ^= halves[1][i];
    }
    Text expected = test_unhex(vectors.columns[2]);
    assert_memory_equal(halves[0], expected.data, sizeof halves[0]);
    text_free(&expected);
    test_release(out);
  }
}

static void mistakes_are_named(void **state) {
  (void)state;
  gft_plan *plan = NULL;
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.field = "gf64";
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "rowmap", &options, &test_error),
                 GFT_ERROR_UNSUPPORTED, "degree 128");
  uint8_t point[4 * ELEMENT] = {0};
  uint8_t *memory = test_upload(NULL, 4096);
  plan = test_plan("colsums", (gft_plan_options){.row_bits = 64, .eq_weighted = 1});
  ASSERT_REFUSED(gft_colsums_eq(plan, memory, memory + 2048, 8, point, 4, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "8 rows need 3");
  gft_plan_free(plan);
  plan = test_plan("transpose", (gft_plan_options){.row_bits = 64});
  ASSERT_REFUSED(gft_transpose(plan, memory, memory + 2048, 12, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "multiple of 8");
  gft_plan_free(plan);
  test_release(memory);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(variants_match_the_references), cmocka_unit_test(row_maps_are_flocks),
      cmocka_unit_test(column_sums_are_flocks),        cmocka_unit_test(skip_rounds_are_flocks),
      cmocka_unit_test(first_messages_are_binius64s),  cmocka_unit_test(mistakes_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
