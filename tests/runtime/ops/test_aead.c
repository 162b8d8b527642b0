#include "base/numbers.h"
#include "base/random.h"
#include "runtime/ops/aead/reference.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <endian.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  TAG = GFT_TAG_BYTES,
  UNTOUCHED = 0x5a
};

/* Bytes in host memory. */
typedef struct Bytes {
  const void *data;
  size_t length;
} Bytes;

typedef struct Example {
  Bytes key, iv, aad, plain, sealed;
} Example;

typedef struct Mode {
  const char *name;
  const char *vectors;
  __typeof__(gft_gcm) *launch;
  void (*reference)(const AesKey *key, const AeadMessage *message);
  gft_plan *plans[2]; /* to seal and to open */
} Mode;

static Mode modes[] = {
    {"gcm", "aes_gcm_wycheproof.txt", gft_gcm, .reference = reference_gcm},
    {"gcm-siv", "aes_gcm_siv_wycheproof.txt", gft_gcm_siv, .reference = reference_gcm_siv},
};
static const Mode *const GCM = &modes[0];
static const Mode *const SIV = &modes[1];

static int make_plans(void **state) {
  (void)state;
  for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
    modes[i / 2].plans[i % 2] = test_plan(modes[i / 2].name, (gft_plan_options){.decrypt = i % 2});
  }
  return 0;
}

static int free_plans(void **state) {
  (void)state;
  for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
    gft_plan_free(modes[i / 2].plans[i % 2]);
  }
  return 0;
}

/* How a message is handed over. */
typedef struct Way {
  bool in_batch;
  bool in_place;
  size_t skew;
} Way;

static const Way WAYS[] = {
    {false, false, 0}, {true, false, 0}, {false, true, 3}, {true, true, 8}, {false, true, 0}};

static gft_status launch_batch_of_one(const gft_plan *plan, Bytes key, gft_aead_message message) {
  void *iv = test_upload(message.iv, message.iv_bytes);
  message.iv = iv;
  void *list = test_upload(&message, sizeof message);
  uint32_t status = UINT32_MAX;
  void *statuses = test_upload(&status, sizeof status);
  ASSERT_OK(gft_aead_batch(plan, statuses, key.data, key.length, list, 1, NULL, &test_error));
  ASSERT_OK(gft_download(test_context(), &status, statuses, sizeof status, NULL, &test_error));
  test_release(iv);
  test_release(list);
  test_release(statuses);
  return (gft_status)status;
}

/* Checks the status, the output and the bytes around it. */
static void assert_launch(const Mode *mode, const Example *example, bool opens, Way way,
                          gft_status expected) {
  Bytes input = opens ? example->sealed : example->plain;
  Bytes output = opens ? example->plain : example->sealed;
  size_t room = round_up(example->sealed.length + way.skew + 1, 16);
  size_t out_at = way.skew + (way.in_place ? 0 : room);
  uint8_t *image = malloc(2 * room);
  assert_non_null(image);
  memset(image, UNTOUCHED, 2 * room);
  memcpy(image + way.skew, input.data, input.length);
  uint8_t *memory = test_upload(image, 2 * room);
  void *aad = test_upload(example->aad.data, example->aad.length);
  const gft_plan *plan = mode->plans[opens];
  gft_launch launch = test_launch(plan, input.length);
  gft_aead_message message = {memory + out_at,     example->iv.data,  example->iv.length, aad,
                              example->aad.length, memory + way.skew, input.length};
  gft_status status = way.in_batch
                          ? launch_batch_of_one(plan, example->key, message)
                          : mode->launch(plan, message.out, example->key.data, example->key.length,
                                         message.iv, message.iv_bytes, aad, message.aad_bytes,
                                         message.data, message.bytes, &launch, &test_error);
  assert_int_equal(status, expected);
  if (status == GFT_OK) {
    memcpy(image + out_at, output.data, output.length);
  } else if (status == GFT_ERROR_VERIFICATION && !way.in_place) {
    memset(image + out_at, 0, input.length - TAG);
  }
  assert_device_equal(memory, image, 2 * room);
  if (!way.in_batch && status != GFT_ERROR_ARGUMENT) {
    assert_device_equal(launch.scratch, (uint8_t[TAG]){0}, TAG);
  }
  test_release(launch.scratch);
  test_release(aad);
  test_release(memory);
  free(image);
}

static void assert_round_trip(const Mode *mode, const Example *example, Way way) {
  assert_launch(mode, example, false, way, GFT_OK);
  assert_launch(mode, example, true, way, GFT_OK);
}

static void seal_by_reference(const Mode *mode, const Example *example, void *out) {
  AesKey key;
  aes_expand(&key, example->key.data, example->key.length);
  AeadMessage message = {out,
                         example->iv.data,
                         example->iv.length,
                         example->aad.data,
                         example->aad.length,
                         example->plain.data,
                         example->plain.length};
  mode->reference(&key, &message);
}

static Bytes bytes_of(const Text *text) {
  return (Bytes){text_string(text), text->length};
}

static void check_row(const Mode *mode, const Vectors *rows) {
  Text parts[6]; /* key, IV, additional data, message, ciphertext, tag */
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    parts[i] = test_unhex(rows->columns[3 + i]);
  }
  text_append(&parts[4], parts[5].data, TAG);
  Example example = {bytes_of(&parts[0]), bytes_of(&parts[1]), bytes_of(&parts[2]),
                     bytes_of(&parts[3]), bytes_of(&parts[4])};
  bool is_valid = strcmp(rows->columns[1], "valid") == 0;
  for (size_t i = 0; i < 2; i++) {
    Way way = WAYS[i + rows->rows % 2 * 2];
    if (is_valid) {
      assert_round_trip(mode, &example, way);
    } else {
      assert_launch(mode, &example, true, way,
                    example.iv.length == 0 ? GFT_ERROR_ARGUMENT : GFT_ERROR_VERIFICATION);
    }
  }
  if (is_valid) {
    uint8_t sealed[1024];
    assert_true(example.sealed.length <= sizeof sealed);
    seal_by_reference(mode, &example, sealed);
    assert_memory_equal(sealed, example.sealed.data, example.sealed.length);
  }
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    text_free(&parts[i]);
  }
}

static void every_wycheproof_row_passes_alone_and_in_a_batch(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(modes); i++) {
    Vectors rows = vectors_open(modes[i].vectors);
    while (vectors_next(&rows)) {
      check_row(&modes[i], &rows);
    }
  }
}

static EVP_CIPHER_CTX *openssl_begin(Bytes key, Bytes iv, Bytes aad) {
  const EVP_CIPHER *ciphers[] = {EVP_aes_128_gcm(), EVP_aes_192_gcm(), EVP_aes_256_gcm()};
  EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
  int written = 0;
  assert_true(EVP_EncryptInit(cipher, ciphers[key.length / 8 - 2], NULL, NULL) &&
              EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_IVLEN, (int)iv.length, NULL) &&
              EVP_EncryptInit(cipher, NULL, key.data, iv.data) &&
              EVP_EncryptUpdate(cipher, NULL, &written, aad.data, (int)aad.length));
  return cipher;
}

static void openssl_encrypt(EVP_CIPHER_CTX *cipher, void *out, Bytes plain) {
  int written = 0;
  assert_true(EVP_EncryptUpdate(cipher, out, &written, plain.data, (int)plain.length));
}

static void openssl_finish(EVP_CIPHER_CTX *cipher, uint8_t *tag) {
  int written = 0;
  assert_true(EVP_EncryptFinal(cipher, tag, &written) &&
              EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG, tag));
  EVP_CIPHER_CTX_free(cipher);
}

enum {
  LONG_BYTES = 200003
};

static uint8_t noise[LONG_BYTES];
static uint8_t long_sealed[LONG_BYTES + TAG];

static Example long_example(size_t key_bytes, size_t aad_bytes) {
  random_fill(&(Random){key_bytes}, noise, sizeof noise);
  return (Example){{noise + 1, key_bytes},
                   {noise + 40, 12},
                   {noise + 7, aad_bytes},
                   {noise, sizeof noise},
                   {long_sealed, sizeof long_sealed}};
}

/* A flipped bit in the middle must keep back the start as well. */
static void assert_every_way(const Mode *mode, const Example *example) {
  for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
    assert_round_trip(mode, example, WAYS[i]);
    long_sealed[LONG_BYTES / 2] ^= 1;
    assert_launch(mode, example, true, WAYS[i], GFT_ERROR_VERIFICATION);
    long_sealed[LONG_BYTES / 2] ^= 1;
  }
}

static void assert_matches_openssl(const Example *example) {
  EVP_CIPHER_CTX *cipher = openssl_begin(example->key, example->iv, example->aad);
  openssl_encrypt(cipher, long_sealed, example->plain);
  openssl_finish(cipher, long_sealed + LONG_BYTES);
  assert_every_way(GCM, example);
}

static void long_messages_match_openssl(void **state) {
  (void)state;
  static const size_t AAD_BYTES[] = {0, 21, 90001};
  for (size_t i = 0; i < COUNT_OF(AAD_BYTES); i++) {
    Example example = long_example(16 + 8 * i, AAD_BYTES[i]);
    assert_matches_openssl(&example);
  }
}

static void a_long_message_matches_openssl_across_the_counters_wrap(void **state) {
  (void)state;
  /* Found by trying IVs in turn. */
  static const uint64_t IV = 340869;
  Example example = long_example(16, 5);
  example.iv = (Bytes){&IV, sizeof IV};
  AesKey key;
  aes_expand(&key, example.key.data, example.key.length);
  uint32_t blocks_before_wrap = ~be32toh(gcm_first_counter(&key, &IV, sizeof IV).word[3]);
  assert_in_range(blocks_before_wrap, 1000, LONG_BYTES / 16 - 1000);
  assert_matches_openssl(&example);
}

/* OpenSSL has had GCM-SIV only since 3.2. */
static void long_siv_messages_match_the_reference(void **state) {
  (void)state;
  for (size_t key_bytes = 16; key_bytes <= 32; key_bytes += 16) {
    Example example = long_example(key_bytes, key_bytes == 16 ? 0 : 90001);
    seal_by_reference(SIV, &example, long_sealed);
    assert_every_way(SIV, &example);
  }
}

/* Compares each piece of a huge message, which repeats `piece`, or its ciphertext. */
static void assert_pieces(const uint8_t *memory, uint64_t bytes, Bytes piece,
                          EVP_CIPHER_CTX *cipher) {
  uint8_t *encrypted = malloc(piece.length);
  assert_non_null(encrypted);
  for (uint64_t done = 0; done < bytes; done += piece.length) {
    if (cipher != NULL) {
      openssl_encrypt(cipher, encrypted, piece);
    }
    assert_device_equal(memory + done, cipher != NULL ? encrypted : piece.data, piece.length);
  }
  free(encrypted);
}

static void a_message_past_4_gib_matches_openssl_and_opens(void **state) {
  (void)state;
  if (!test_on_gpu()) {
    skip();
  }
  static uint8_t repeated[(1 << 24) + 5];
  const Bytes piece = {repeated, sizeof repeated};
  const uint64_t bytes = 257 * piece.length;
  random_fill(&(Random){1}, repeated, sizeof repeated);
  void *memory = NULL;
  ASSERT_OK(gft_alloc(test_context(), &memory, bytes + TAG, &test_error));
  uint8_t *data = memory;
  for (uint64_t done = 0; done < bytes; done += piece.length) {
    ASSERT_OK(gft_upload(test_context(), data + done, repeated, piece.length, NULL, &test_error));
  }
  Example example = long_example(32, 0);
  gft_launch launch = test_launch(GCM->plans[0], bytes);
  for (size_t step = 0; step < 2 * COUNT_OF(modes); step++) {
    const Mode *mode = &modes[step / 2];
    ASSERT_OK(mode->launch(mode->plans[step % 2], data, example.key.data, 32, example.iv.data, 12,
                           NULL, 0, data, bytes + step % 2 * TAG, &launch, &test_error));
    if (step == 0) {
      uint8_t tag[TAG];
      EVP_CIPHER_CTX *cipher = openssl_begin(example.key, example.iv, example.aad);
      assert_pieces(data, bytes, piece, cipher);
      openssl_finish(cipher, tag);
      assert_device_equal(data + bytes, tag, TAG);
    }
  }
  assert_pieces(data, bytes, piece, NULL);
  test_release(launch.scratch);
  gft_free(test_context(), memory);
}

static void lengths_outside_the_standards_are_refused(void **state) {
  (void)state;
  const uint64_t most = UINT64_C(1) << 36;
  const struct {
    const Mode *mode;
    bool opens;
    uint64_t iv_bytes, aad_bytes, bytes;
    const char *part;
  } rows[] = {
      {GCM, false, 0, 0, 0, "at least one"},
      {GCM, false, 12, 0, most - 31, "allows 68719476704"},
      {GCM, true, 12, 0, most - 15, "allows 68719476720"},
      {GCM, false, 12, UINT64_C(1) << 61, 0, "too long"},
      {GCM, true, 12, 0, 15, "too few"},
      {SIV, false, 16, 0, 0, "takes 12"},
      {SIV, false, 12, 0, most + 1, "allows 68719476736"},
      {SIV, false, 12, most + 1, 0, "allows 68719476736"},
  };
  void *memory = test_upload(NULL, 64);
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    const gft_plan *plan = rows[i].mode->plans[rows[i].opens];
    ASSERT_REFUSED(rows[i].mode->launch(plan, memory, noise, 16, noise, rows[i].iv_bytes, memory,
                                        rows[i].aad_bytes, memory, rows[i].bytes, NULL,
                                        &test_error),
                   GFT_ERROR_ARGUMENT, rows[i].part);
    gft_aead_message message = {memory, noise,        rows[i].iv_bytes, memory, rows[i].aad_bytes,
                                memory, rows[i].bytes};
    assert_int_equal(launch_batch_of_one(plan, (Bytes){noise, 16}, message), GFT_ERROR_ARGUMENT);
  }
  ASSERT_REFUSED(gft_aead_batch(SIV->plans[0], memory, noise, 24, memory, 1, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "takes 16 or 32");
  ASSERT_REFUSED(gft_aead_batch(GCM->plans[0], memory, noise, 24, memory, 1, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "overlap");
  ASSERT_REFUSED(
      gft_gcm(GCM->plans[0], memory, noise, 16, noise, 12, memory, 1, memory, 1, NULL, &test_error),
      GFT_ERROR_ARGUMENT, "out overlaps aad");
  test_release(memory);
}

static void variants_match_the_reference(void **state) {
  (void)state;
  assert_variant_right("gcm", (gft_plan_options){0}, "tables=2,block=384,run=32");
  assert_variant_right("gcm-siv", (gft_plan_options){0}, "tables=4,block=768,run=512");
}

#define KEY_HEX "feffe9928665731c6d6a8f9467308308"
#define RUN_GCM(...)                                                                               \
  GFTUNE("run", "gcm", "--device", test_device_name(), "--iv", "cafebabefacedbaddecaf888",         \
         __VA_ARGS__)

static void the_command_seals_opens_and_keeps_back_a_forgery(void **state) {
  (void)state;
  const char *key = test_text_file("key", "\xef\xbb\xbf" KEY_HEX "\r\n");
  const char *aad = test_text_file("aad", "a header that is longer than the message");
  const char *plain = test_text_file("plain", "hello");
  const char *sealed = test_path("sealed");
  assert_exit(RUN_GCM("--key", KEY_HEX, "--aad", aad, plain, "-o", sealed), 0);
  CommandResult result = RUN_GCM("--key-file", key, "--aad", aad, "--decrypt", sealed);
  assert_string_equal(assert_exit(result, 0).out, "hello");

  result = RUN_GCM("--key-file", key, "--decrypt", sealed);
  assert_command_fails(result, 1, "the tag is wrong");
  assert_int_equal(result.out_length, 0);
  assert_exit(RUN_GCM("--key-file", key, "--decrypt", sealed, "-o", test_path("opened")), 1);
  assert_int_not_equal(access(test_path("opened"), F_OK), 0);

  assert_command_fails(RUN_GCM("--key-file", key, "--key", KEY_HEX, plain), 2, "not both");
  assert_command_fails(RUN_GCM("--key-file", key, plain, "-o", key), 2, "lose the key");
  assert_command_fails(RUN_GCM("--key-file", aad, plain), 2, "must hold hexadecimal text");
  assert_command_fails(RUN_GCM("--key", "0011", plain), 2, "the key has 2 bytes");
  assert_command_fails(RUN_GCM("--key", "", plain), 2, "key");
  assert_command_fails(RUN_GCM("--key", KEY_HEX, "--decrypt", plain), 2, "too few");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_wycheproof_row_passes_alone_and_in_a_batch),
      cmocka_unit_test(long_messages_match_openssl),
      cmocka_unit_test(a_long_message_matches_openssl_across_the_counters_wrap),
      cmocka_unit_test(long_siv_messages_match_the_reference),
      cmocka_unit_test(a_message_past_4_gib_matches_openssl_and_opens),
      cmocka_unit_test(lengths_outside_the_standards_are_refused),
      cmocka_unit_test(variants_match_the_reference),
      cmocka_unit_test(the_command_seals_opens_and_keeps_back_a_forgery),
  };
  return cmocka_run_group_tests(tests, make_plans, free_plans);
}
