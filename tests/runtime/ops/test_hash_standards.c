/* The hashes and their CPU references against OpenSSL and the published vectors. */
#include "base/numbers.h"
#include "base/random.h"
#include "runtime/ops/hash/reference.h"
#include "tests/support/gcm.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

static gft_plan *ghash;
static gft_plan *polyval;
static void *digest;

static int set_up(void **state) {
  (void)state;
  ghash = test_plan("ghash", GFT_PLAN_OPTIONS);
  polyval = test_plan("polyval", GFT_PLAN_OPTIONS);
  digest = test_upload(NULL, GFT_HASH_BYTES);
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  test_release(digest);
  gft_plan_free(polyval);
  gft_plan_free(ghash);
  return 0;
}

/* Checks the reference and the kernel on a message in host memory. */
static void assert_hash(const gft_plan *plan, const void *key, gft_hash_message message,
                        const void *expected) {
  uint8_t reference[GFT_HASH_BYTES];
  memcpy(message.key, key, GFT_HASH_BYTES);
  (plan == ghash ? reference_ghash : reference_polyval)(reference, &message);
  assert_memory_equal(reference, expected, GFT_HASH_BYTES);

  void *aad = test_upload(message.aad, message.aad_bytes);
  void *data = test_upload(message.data, message.bytes);
  if (plan == ghash) {
    ASSERT_OK(gft_ghash(plan, digest, key, aad, message.aad_bytes, data, message.bytes, NULL,
                        &test_error));
  } else {
    ASSERT_OK(gft_polyval(plan, digest, key, data, message.bytes, NULL, &test_error));
  }
  assert_device_equal(digest, expected, GFT_HASH_BYTES);
  test_release(data);
  test_release(aad);
}

static void assert_hex_hash(const gft_plan *plan, const char *key_hex, const char *aad_hex,
                            const char *data_hex, const void *expected) {
  Text key = test_unhex(key_hex);
  Text aad = test_unhex(aad_hex);
  Text data = test_unhex(data_hex);
  gft_hash_message message = {{0}, aad.data, aad.length, data.data, data.length};
  assert_hash(plan, key.data, message, expected);
  text_free(&data);
  text_free(&aad);
  text_free(&key);
}

static void ghash_matches_openssl_at_awkward_lengths(void **state) {
  (void)state;
  static const size_t LENGTHS[] = {0, 1, 15, 16, 17, 31, 33, 237, 4096, 70001};
  static uint8_t aad[70001];
  static uint8_t text[70001];
  Random random = {1};
  random_fill(&random, aad, sizeof aad);
  for (size_t i = 0; i < COUNT_OF(LENGTHS) * COUNT_OF(LENGTHS); i++) {
    size_t aad_bytes = LENGTHS[i / COUNT_OF(LENGTHS)];
    size_t bytes = LENGTHS[i % COUNT_OF(LENGTHS)];
    uint8_t expected[GFT_HASH_BYTES];
    Gcm gcm = gcm_begin(i);
    gcm_authenticate(&gcm, aad, aad_bytes);
    gcm_encrypt(&gcm, text, bytes);
    gcm_finish(&gcm, expected);
    assert_hash(ghash, gcm.key, (gft_hash_message){{0}, aad, aad_bytes, text, bytes}, expected);
  }
}

/* Hashes a message too long to keep on the host, in one call and then as a batch of one. */
static void assert_long_message_matches_openssl(uint64_t aad_bytes, uint64_t bytes) {
  enum {
    PIECE_BYTES = (4 << 20) + 3
  };
  uint8_t *memory = NULL;
  ASSERT_OK(gft_alloc(test_context(), (void **)&memory, aad_bytes + bytes, &test_error));
  uint8_t *piece = malloc(PIECE_BYTES);
  assert_non_null(piece);
  Random random = {bytes};
  random_fill(&random, piece, PIECE_BYTES);
  Gcm gcm = gcm_begin(bytes);
  for (uint64_t offset = 0; offset < aad_bytes + bytes;) {
    bool is_aad = offset < aad_bytes;
    uint64_t count = min_u64(PIECE_BYTES, aad_bytes + (is_aad ? 0 : bytes) - offset);
    if (is_aad) {
      gcm_authenticate(&gcm, piece, count);
    } else {
      gcm_encrypt(&gcm, piece, count);
    }
    ASSERT_OK(gft_upload(test_context(), memory + offset, piece, count, NULL, &test_error));
    offset += count;
  }
  uint8_t expected[GFT_HASH_BYTES];
  gcm_finish(&gcm, expected);

  ASSERT_OK(gft_ghash(ghash, digest, gcm.key, memory, aad_bytes, memory + aad_bytes, bytes, NULL,
                      &test_error));
  assert_device_equal(digest, expected, GFT_HASH_BYTES);
  if (test_on_gpu()) {
    gft_hash_message message = {{0}, memory, aad_bytes, memory + aad_bytes, bytes};
    memcpy(message.key, gcm.key, GFT_HASH_BYTES);
    void *table = test_upload(&message, sizeof message);
    gft_launch launch = test_launch(ghash, 0);
    ASSERT_OK(gft_hash_batch(ghash, digest, table, 1, &launch, &test_error));
    assert_device_equal(digest, expected, GFT_HASH_BYTES);
    test_release(launch.scratch);
    test_release(table);
  }
  free(piece);
  gft_free(test_context(), memory);
}

/* Its length in bits is the first that does not fit 32. */
static void ghash_matches_openssl_with_512_mib_of_additional_data(void **state) {
  (void)state;
  assert_long_message_matches_openssl(UINT64_C(1) << 29, 237);
}

static void ghash_matches_openssl_past_4_gib(void **state) {
  (void)state;
  if (!test_on_gpu()) {
    skip();
  }
  assert_long_message_matches_openssl(13, (UINT64_C(1) << 32) + 100033);
}

/* RFC 8452, appendix A. */
static void polyval_matches_its_worked_example(void **state) {
  (void)state;
  Text expected = test_unhex("f7a3b47b846119fae5b7866cf5e5b77e");
  assert_hex_hash(polyval, "25629347589242761d31f826ba4b757b", "-",
                  "4f4f95668c83dfb6401762bb2d01a262d1a24ddd2721d006bbe45f20d3c9f362",
                  expected.data);
  text_free(&expected);
}

static void ghash_matches_the_gcm_specification(void **state) {
  (void)state;
  for (Vectors row = vectors_open("ghash_gcm_spec.txt"); vectors_next(&row);) {
    Text expected = test_unhex(row.columns[3]);
    assert_hex_hash(ghash, row.columns[0], row.columns[1], row.columns[2], expected.data);
    text_free(&expected);
  }
}

static void ghash_matches_nist(void **state) {
  (void)state;
  for (Vectors row = vectors_open("ghash_nist_cavp.txt"); vectors_next(&row);) {
    Text mask = test_unhex(row.columns[3]);
    Text tag = test_unhex(row.columns[6]);
    for (size_t i = 0; i < GFT_HASH_BYTES; i++) {
      tag.data[i] = (char)(tag.data[i] ^ mask.data[i]);
    }
    assert_hex_hash(ghash, row.columns[2], row.columns[4], row.columns[5], tag.data);
    text_free(&tag);
    text_free(&mask);
  }
}

/* These have no block of lengths. But a hash S of earlier blocks acts as if it were added to the
 * next block, so hashing the blocks and then S must equal hashing zeros. */
static void ghash_matches_the_vectors_without_lengths(void **state) {
  (void)state;
  for (Vectors row = vectors_open("ghash_raw.txt"); vectors_next(&row);) {
    Text key = test_unhex(row.columns[0]);
    Text blocks = test_unhex(row.columns[1]);
    Text result = test_unhex(row.columns[2]);
    text_append(&blocks, result.data, result.length);
    static const uint8_t ZEROS[256];
    assert_in_range(blocks.length, 1, sizeof ZEROS);
    gft_hash_message message = {.data = ZEROS, .bytes = blocks.length};
    memcpy(message.key, key.data, GFT_HASH_BYTES);
    uint8_t expected[GFT_HASH_BYTES];
    reference_ghash(expected, &message);
    message.data = blocks.data;
    assert_hash(ghash, key.data, message, expected);
    text_free(&result);
    text_free(&blocks);
    text_free(&key);
  }
}

static void polyval_matches_rfc_8452(void **state) {
  (void)state;
  for (Vectors row = vectors_open("polyval_rfc8452.txt"); vectors_next(&row);) {
    Text expected = test_unhex(row.columns[2]);
    assert_hex_hash(polyval, row.columns[0], "-", row.columns[1], expected.data);
    text_free(&expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ghash_matches_openssl_at_awkward_lengths),
      cmocka_unit_test(ghash_matches_openssl_with_512_mib_of_additional_data),
      cmocka_unit_test(ghash_matches_openssl_past_4_gib),
      cmocka_unit_test(polyval_matches_its_worked_example),
      cmocka_unit_test(ghash_matches_the_gcm_specification),
      cmocka_unit_test(ghash_matches_nist),
      cmocka_unit_test(ghash_matches_the_vectors_without_lengths),
      cmocka_unit_test(polyval_matches_rfc_8452),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
