/* The hashes' three interfaces and their variants, against the CPU references. */
#include "base/numbers.h"
#include "base/random.h"
#include "runtime/ops/hash/reference.h"
#include "tests/support/plans.h"

#include <stdlib.h>

enum {
  POOL_BYTES = 1 << 20
};

typedef struct Hash {
  const char *name;
  void (*reference)(uint8_t *out, const gft_hash_message *message);
  gft_plan *plan;
} Hash;

static Hash hashes[] = {{"ghash", reference_ghash, NULL}, {"polyval", reference_polyval, NULL}};

/* Messages are cut from this, and from its copy on the device. */
static uint8_t pool[POOL_BYTES];
static uint8_t *device_pool;
static uint8_t *digest;
static void *state_memory;
static Random generator = {1};

static int set_up(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(hashes); i++) {
    gft_plan_options options = GFT_PLAN_OPTIONS;
    options.size = 4; /* so that large batches get teams of one thread, and small ones a warp */
    hashes[i].plan = test_plan(hashes[i].name, options);
  }
  random_fill(&generator, pool, sizeof pool);
  device_pool = test_upload(pool, sizeof pool);
  digest = test_upload(NULL, GFT_HASH_BYTES);
  state_memory = test_upload(NULL, GFT_HASH_STATE_MEMORY);
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  test_release(state_memory);
  test_release(digest);
  test_release(device_pool);
  for (size_t i = 0; i < COUNT_OF(hashes); i++) {
    gft_plan_free(hashes[i].plan);
  }
  return 0;
}

static uint64_t below(uint64_t limit) {
  return random_next(&generator) % limit;
}

static gft_hash_message random_message(uint64_t aad_bytes, uint64_t bytes) {
  gft_hash_message message = {.aad = device_pool + below(POOL_BYTES - aad_bytes),
                              .aad_bytes = aad_bytes,
                              .data = device_pool + below(POOL_BYTES - bytes),
                              .bytes = bytes};
  random_fill(&generator, message.key, sizeof message.key);
  return message;
}

static void expect(const Hash *hash, gft_hash_message message, uint8_t *out) {
  message.aad = pool + ((const uint8_t *)message.aad - device_pool);
  message.data = pool + ((const uint8_t *)message.data - device_pool);
  hash->reference(out, &message);
}

static void assert_batch_right(const Hash *hash, const gft_hash_message *messages, size_t count) {
  uint8_t *expected = calloc(count, GFT_HASH_BYTES);
  assert_non_null(expected);
  for (size_t i = 0; i < count; i++) {
    expect(hash, messages[i], expected + i * GFT_HASH_BYTES);
  }
  void *table = test_upload(messages, count * sizeof *messages);
  void *out = test_upload(NULL, count * GFT_HASH_BYTES);
  gft_launch launch = test_launch(hash->plan, 0);
  ASSERT_OK(gft_hash_batch(hash->plan, out, table, count, &launch, &test_error));
  assert_device_equal(out, expected, count * GFT_HASH_BYTES);
  test_release(launch.scratch);
  test_release(out);
  test_release(table);
  free(expected);
}

/* Each message ends where the pool does, give or take a block, so that a sanitizer sees a load
 * that goes past it. */
static void every_short_length_works_at_every_alignment(void **state) {
  (void)state;
  enum {
    LENGTHS = 150
  };
  static gft_hash_message messages[LENGTHS * GFT_HASH_BYTES];
  for (size_t i = 0; i < COUNT_OF(messages); i++) {
    messages[i] = random_message(i % 3 == 0 ? below(40) : 0, i / GFT_HASH_BYTES);
    messages[i].data = device_pool + POOL_BYTES - messages[i].bytes - i % GFT_HASH_BYTES;
  }
  assert_batch_right(&hashes[0], messages, COUNT_OF(messages));
  assert_batch_right(&hashes[1], messages, COUNT_OF(messages));
}

static void a_batch_takes_very_uneven_lengths(void **state) {
  (void)state;
  gft_hash_message messages[60];
  for (size_t i = 0; i < COUNT_OF(messages); i++) {
    messages[i] = random_message(below(UINT64_C(1) << below(18)), below(UINT64_C(1) << i % 21));
  }
  messages[0] = random_message(0, 131072); /* the longest that a warp takes alone */
  messages[1] = random_message(0, 131073);
  assert_batch_right(&hashes[0], messages, COUNT_OF(messages));
  assert_batch_right(&hashes[1], messages, COUNT_OF(messages));
}

static void a_batch_may_be_larger_than_the_plan_expects(void **state) {
  (void)state;
  static gft_hash_message messages[(1 << 16) + 40];
  for (size_t i = 0; i < COUNT_OF(messages); i++) {
    messages[i] = random_message(0, i % 8193 == 0 || i + 1 == COUNT_OF(messages) ? 140000 : i % 19);
  }
  assert_batch_right(&hashes[0], messages, COUNT_OF(messages));
}

typedef gft_status Update(gft_hash_state *state, const void *data, uint64_t bytes,
                          const gft_launch *launch, gft_error *error);

static void feed(Update *update, gft_hash_state *state, const uint8_t *data, uint64_t bytes,
                 uint64_t longest_piece) {
  for (uint64_t offset = 0; offset < bytes;) {
    uint64_t count = min_u64(below(longest_piece + 1), bytes - offset);
    ASSERT_OK(update(state, data + offset, count, NULL, &test_error));
    offset += count;
  }
}

static void assert_stream_right(const Hash *hash, gft_hash_message message, uint64_t piece) {
  gft_hash_state stream;
  ASSERT_OK(gft_hash_begin(&stream, hash->plan, message.key, state_memory, &test_error));
  feed(gft_hash_update_aad, &stream, message.aad, message.aad_bytes, piece);
  feed(gft_hash_update, &stream, message.data, message.bytes, piece);
  ASSERT_OK(gft_hash_finish(&stream, digest, NULL, &test_error));
  uint8_t expected[GFT_HASH_BYTES];
  expect(hash, message, expected);
  assert_device_equal(digest, expected, sizeof expected);
}

static void pieces_may_split_blocks(void **state) {
  (void)state;
  static const uint64_t CASES[][3] = {
      /* additional data, data, the longest piece */
      {0, 0, 1},    {0, 1, 1},     {1, 0, 1},        {31, 33, 1},
      {33, 237, 7}, {16, 237, 40}, {237, 4096, 300}, {100001, 900001, 200000},
  };
  for (size_t i = 0; i < COUNT_OF(CASES) * COUNT_OF(hashes); i++) {
    const uint64_t *lengths = CASES[i / COUNT_OF(hashes)];
    assert_stream_right(&hashes[i % COUNT_OF(hashes)], random_message(lengths[0], lengths[1]),
                        lengths[2]);
  }
}

static void keys_of_zero_and_one_are_keys_like_any_other(void **state) {
  (void)state;
  static const uint8_t KEYS[][GFT_HASH_BYTES] = {{0}, {0x80}, {1}, {1, [15] = 0xc2}};
  gft_hash_message messages[COUNT_OF(KEYS)];
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    messages[i] = random_message(5, 9000);
    memcpy(messages[i].key, KEYS[i], GFT_HASH_BYTES);
  }
  assert_batch_right(&hashes[0], messages, COUNT_OF(messages));
  assert_batch_right(&hashes[1], messages, COUNT_OF(messages));
}

static void calls_out_of_order_are_refused_and_lose_nothing(void **state) {
  (void)state;
  gft_hash_message message = random_message(0, 33);
  const uint8_t *data = message.data;
  gft_hash_state stream = {{0}};
  ASSERT_REFUSED(gft_hash_update(&stream, data, 1, NULL, &test_error), GFT_ERROR_STATE,
                 "gft_hash_begin");
  ASSERT_OK(gft_hash_begin(&stream, hashes[0].plan, message.key, state_memory, &test_error));
  ASSERT_OK(gft_hash_update(&stream, data, 5, NULL, &test_error));
  ASSERT_REFUSED(gft_hash_update_aad(&stream, data, 1, NULL, &test_error), GFT_ERROR_STATE,
                 "the data has begun");
  ASSERT_REFUSED(gft_hash_update(&stream, data, (UINT64_C(1) << 61) - 5, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "too long");
  ASSERT_OK(gft_hash_update(&stream, data + 5, 28, NULL, &test_error));
  ASSERT_REFUSED(gft_hash_finish(&stream, NULL, NULL, &test_error), GFT_ERROR_ARGUMENT, "NULL");
  ASSERT_OK(gft_hash_finish(&stream, digest, NULL, &test_error));
  uint8_t expected[GFT_HASH_BYTES];
  expect(&hashes[0], message, expected);
  assert_device_equal(digest, expected, sizeof expected);

  assert_memory_equal(&stream, &(gft_hash_state){{0}}, sizeof stream);
  ASSERT_REFUSED(gft_hash_finish(&stream, digest, NULL, &test_error), GFT_ERROR_STATE,
                 "gft_hash_begin");
}

static void bad_arguments_are_refused(void **state) {
  (void)state;
  const gft_plan *plan = hashes[0].plan;
  const uint8_t *key = pool;
  const void *data = device_pool;
  gft_error *error = &test_error;
  ASSERT_REFUSED(gft_polyval(plan, digest, key, data, 16, NULL, error), GFT_ERROR_ARGUMENT,
                 "ghash");
  ASSERT_REFUSED(gft_ghash(plan, digest + 8, key, NULL, 0, data, 1, NULL, error),
                 GFT_ERROR_ARGUMENT, "out must be aligned to 16");
  ASSERT_REFUSED(gft_ghash(plan, digest, NULL, NULL, 0, data, 1, NULL, error), GFT_ERROR_ARGUMENT,
                 "key must not be NULL");
  ASSERT_REFUSED(gft_ghash(plan, digest, key, NULL, 1, data, 1, NULL, error), GFT_ERROR_ARGUMENT,
                 "aad must not be NULL");
  ASSERT_REFUSED(gft_ghash(plan, digest, key, NULL, 0, data, UINT64_MAX, NULL, error),
                 GFT_ERROR_ARGUMENT, "data is too long");
  ASSERT_REFUSED(gft_ghash(plan, device_pool + 16, key, data, 17, NULL, 0, NULL, error),
                 GFT_ERROR_ARGUMENT, "out overlaps aad");
  ASSERT_REFUSED(gft_ghash(plan, device_pool, key, NULL, 0, device_pool + 15, 1, NULL, error),
                 GFT_ERROR_ARGUMENT, "out overlaps data");
  ASSERT_REFUSED(gft_hash_batch(plan, device_pool + 32, data, 1, NULL, error), GFT_ERROR_ARGUMENT,
                 "overlaps `messages`");
  ASSERT_REFUSED(gft_hash_batch(plan, digest, data, 1, NULL, error), GFT_ERROR_ARGUMENT, "scratch");
  gft_launch over_digest = {NULL, digest, gft_plan_scratch_bytes(plan, 0)};
  ASSERT_REFUSED(gft_hash_batch(plan, digest, data, 1, &over_digest, error), GFT_ERROR_ARGUMENT,
                 "the scratch overlaps out");
  ASSERT_REFUSED(gft_hash_batch(plan, digest, NULL, 1, NULL, error), GFT_ERROR_ARGUMENT,
                 "`messages` is NULL");
  ASSERT_REFUSED(gft_hash_batch(plan, digest, data, UINT64_MAX / 2, NULL, error),
                 GFT_ERROR_ARGUMENT, "`count`");
  ASSERT_OK(gft_hash_batch(plan, NULL, NULL, 0, NULL, error));

  gft_hash_state stream;
  ASSERT_REFUSED(gft_hash_begin(&stream, NULL, key, state_memory, error), GFT_ERROR_ARGUMENT,
                 "plan");
  ASSERT_REFUSED(gft_hash_begin(&stream, plan, key, NULL, error), GFT_ERROR_ARGUMENT, "`memory`");

  gft_plan *huge = NULL;
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.size = options.batch = UINT64_C(1) << 32;
  ASSERT_REFUSED(gft_plan_create(&huge, test_context(), "ghash", &options, error),
                 GFT_ERROR_ARGUMENT, "ask for fewer");
}

static void variants_agree_with_the_reference(void **state) {
  (void)state;
  assert_variant_right("polyval", GFT_PLAN_OPTIONS, NULL);
  if (!test_on_gpu()) {
    assert_covering_variants_right("ghash", GFT_PLAN_OPTIONS, NULL, 1);
    return;
  }
  assert_every_variant_right("ghash", GFT_PLAN_OPTIONS,
                             "clmul=clmad,items=4,registers=64,block=128");
  assert_variant_right("ghash", GFT_PLAN_OPTIONS, "clmul=imad");
  assert_variant_right("polyval", GFT_PLAN_OPTIONS, "clmul=lop3");
  assert_covering_variants_right("ghash", GFT_PLAN_OPTIONS, "clmul=clmad,karatsuba=1,reduce=fold",
                                 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_short_length_works_at_every_alignment),
      cmocka_unit_test(a_batch_takes_very_uneven_lengths),
      cmocka_unit_test(a_batch_may_be_larger_than_the_plan_expects),
      cmocka_unit_test(pieces_may_split_blocks),
      cmocka_unit_test(keys_of_zero_and_one_are_keys_like_any_other),
      cmocka_unit_test(calls_out_of_order_are_refused_and_lose_nothing),
      cmocka_unit_test(bad_arguments_are_refused),
      cmocka_unit_test(variants_agree_with_the_reference),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
