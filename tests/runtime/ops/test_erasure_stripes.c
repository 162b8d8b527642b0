/* Shards in separate buffers and in many stripes, on the device and from the host. */
#include "base/random.h"
#include "runtime/ops/erasure/reference.h"
#include "runtime/pipeline/pipeline.h"
#include "tests/support/plans.h"

#include <stdlib.h>

enum {
  MOST_SHARDS = 32,
  STRIPES = 3
};

/* The shards lie in an arena in reverse order, with gaps that nothing may write. */
typedef struct Fixture {
  gft_plan *encoder, *decoder;
  const Code *code;
  uint64_t bytes, pitch, arena_bytes;
  uint8_t *whole; /* with the right parity */
  uint8_t *work;
  void *addresses[MOST_SHARDS];
  gft_pipeline *pipeline;
} Fixture;

static gft_stripes stripes_in(Fixture *fixture, uint8_t *arena) {
  uint32_t count = fixture->code->shards;
  for (uint32_t i = 0; i < count; i++) {
    fixture->addresses[i] = arena + (count - 1 - i) * fixture->pitch;
  }
  return (gft_stripes){fixture->addresses, fixture->bytes, STRIPES, count * fixture->pitch};
}

static void fixture_open(Fixture *fixture, gft_plan_options options, uint64_t bytes,
                         uint64_t pitch) {
  *fixture = (Fixture){test_plan("erasure", options), test_plan("reconstruct", options),
                       .bytes = bytes, .pitch = pitch};
  const Code *code = fixture->code = plan_code(fixture->encoder);
  fixture->arena_bytes = pitch * code->shards * STRIPES;
  fixture->whole = malloc(2 * fixture->arena_bytes);
  assert_non_null(fixture->whole);
  fixture->work = fixture->whole + fixture->arena_bytes;
  random_fill(&(Random){1}, fixture->whole, fixture->arena_bytes);
  gft_stripes stripes = stripes_in(fixture, fixture->whole);
  Coding coding = {{.list = stripes.shards, .stride = stripes.stride},
                   {.list = stripes.shards + code->data, .stride = stripes.stride},
                   bytes,
                   STRIPES,
                   NULL};
  ASSERT_OK(reference_coding(code, &coding, &test_error));
  gft_pipeline_options narrow = GFT_PIPELINE_OPTIONS;
  narrow.chunk_bytes = 3000;
  ASSERT_OK(gft_pipeline_create(&fixture->pipeline, test_context(), &narrow, &test_error));
}

static void fixture_close(Fixture *fixture) {
  gft_pipeline_free(fixture->pipeline);
  gft_plan_free(fixture->encoder);
  gft_plan_free(fixture->decoder);
  free(fixture->whole);
}

/* Makes `work` the whole arena, but for zeros in these shards. */
static gft_stripes damage(Fixture *fixture, const uint32_t *shards, uint32_t count) {
  gft_stripes stripes =
      stripes_in(fixture, memcpy(fixture->work, fixture->whole, fixture->arena_bytes));
  for (uint32_t i = 0; i < count * STRIPES; i++) {
    memset((uint8_t *)stripes.shards[shards[i / STRIPES]] + i % STRIPES * stripes.stride, 0,
           fixture->bytes);
  }
  return stripes;
}

static gft_launch lend(uint64_t bytes) {
  return (gft_launch){NULL, test_upload(NULL, bytes + 1), bytes};
}

static void check_encoding(Fixture *fixture) {
  const uint32_t parity[] = {fixture->code->data, fixture->code->shards - 1};
  gft_stripes stripes = damage(fixture, parity, COUNT_OF(parity));
  uint8_t *arena = test_upload(fixture->work, fixture->arena_bytes);
  ASSERT_OK(gft_pipeline_erasure(fixture->pipeline, fixture->encoder, &stripes, &test_error));
  assert_memory_equal(fixture->work, fixture->whole, fixture->arena_bytes);
  stripes = stripes_in(fixture, arena);
  gft_launch launch = lend(gft_stripes_scratch_bytes(fixture->encoder, &stripes));
  ASSERT_OK(gft_stripes_encode(fixture->encoder, &stripes, &launch, &test_error));
  assert_device_equal(arena, fixture->whole, fixture->arena_bytes);
  test_release(launch.scratch);
  test_release(arena);
}

/* The first of the lost shards is not wanted. */
static void check_decoding(Fixture *fixture, const uint32_t *lost, uint32_t count) {
  gft_stripes stripes = damage(fixture, lost, count);
  uint8_t *arena = test_upload(fixture->work, fixture->arena_bytes);
  ASSERT_OK(gft_pipeline_reconstruct(fixture->pipeline, fixture->decoder, &stripes, lost, count,
                                     &test_error));
  assert_memory_equal(fixture->work, fixture->whole, fixture->arena_bytes);
  damage(fixture, lost, 1);
  stripes = stripes_in(fixture, arena);
  fixture->addresses[lost[0]] = NULL;
  gft_launch launch = lend(gft_stripes_scratch_bytes(fixture->decoder, &stripes));
  ASSERT_OK(gft_stripes_reconstruct(fixture->decoder, &stripes, lost, count, &launch, &test_error));
  assert_device_equal(arena, fixture->work, fixture->arena_bytes);
  test_release(launch.scratch);
  test_release(arena);
}

static void check_verifying(Fixture *fixture) {
  gft_stripes stripes = damage(fixture, NULL, 0);
  ((uint8_t *)stripes.shards[fixture->code->shards - 1])[fixture->bytes - 1] ^= 1;
  ((uint8_t *)stripes.shards[0])[2 * stripes.stride] ^= 0x80;
  uint8_t *arena = test_upload(fixture->work, fixture->arena_bytes);
  uint32_t *wrong = test_upload(NULL, STRIPES * sizeof *wrong);
  stripes = stripes_in(fixture, arena);
  gft_launch launch = lend(gft_stripes_verify_scratch_bytes(fixture->encoder, &stripes));
  ASSERT_OK(gft_stripes_verify(fixture->encoder, wrong, &stripes, &launch, &test_error));
  assert_device_equal(wrong, (const uint32_t[]){1, 0, 1}, STRIPES * sizeof *wrong);
  assert_device_equal(arena, fixture->work, fixture->arena_bytes);
  test_release(launch.scratch);
  test_release(wrong);
  test_release(arena);
}

/* The parity is of a stripe whose shard 1 held zeros, and then of the whole one. */
static void check_updating(Fixture *fixture) {
  gft_stripes stripes = damage(fixture, (const uint32_t[]){1}, 1);
  ASSERT_OK(gft_pipeline_erasure(fixture->pipeline, fixture->encoder, &stripes, &test_error));
  uint64_t offset = (uint64_t)((uint8_t *)stripes.shards[1] - fixture->work);
  uint8_t *arena = test_upload(fixture->work, fixture->arena_bytes);
  uint8_t *whole = test_upload(fixture->whole, fixture->arena_bytes);
  stripes = stripes_in(fixture, whole);
  fixture->addresses[0] = NULL;
  fixture->addresses[1] = arena + offset;
  ASSERT_OK(gft_stripes_update(fixture->encoder, &stripes, 1, whole + offset, NULL, &test_error));
  assert_device_equal(whole, fixture->work, offset);
  fixture->addresses[1] = whole + offset;
  ASSERT_OK(gft_stripes_update(fixture->encoder, &stripes, 1, NULL, NULL, &test_error));
  assert_device_equal(whole, fixture->whole, fixture->arena_bytes);
  test_release(arena);
  test_release(whole);
}

static void check_everything(gft_plan_options options, uint64_t bytes, uint64_t pitch) {
  Fixture fixture;
  fixture_open(&fixture, options, bytes, pitch);
  const uint32_t lost[] = {2, fixture.code->data + 1, 0};
  check_encoding(&fixture);
  check_decoding(&fixture, lost, 2);
  check_decoding(&fixture, lost, 3);
  check_verifying(&fixture);
  if (fixture.code->bits == 8) {
    check_updating(&fixture);
  }
  fixture_close(&fixture);
}

static void a_matrix_code_takes_any_length_and_address(void **state) {
  (void)state;
  check_everything((gft_plan_options){.code = "klauspost", .shards = "5+3"}, 1001, 1003);
  check_everything((gft_plan_options){.code = "klauspost", .shards = "5+3"}, 1001, 1008);
}

static void leopard_takes_separate_buffers(void **state) {
  (void)state;
  gft_plan_options options = {
      .code = "leopard", .shards = "19+9", .variant = "method=transform,layers=2"};
  check_everything(options, 192, 208);
  options.symbol_bits = 16;
  check_everything(options, 192, 208);
}

static void shards_longer_than_a_slice_come_out_whole(void **state) {
  (void)state;
  Fixture fixture;
  gft_plan_options options = {
      .code = "leopard", .shards = "19+9", .variant = "method=transform,layers=2,slice=16"};
  fixture_open(&fixture, options, 30016, 30016);
  gft_pipeline_free(fixture.pipeline);
  ASSERT_OK(gft_pipeline_create(&fixture.pipeline, test_context(), NULL, &test_error));
  check_decoding(&fixture, (const uint32_t[]){1, 4, 20}, 3);
  fixture_close(&fixture);
}

/* Only gathering gives a link its pinned pieces. */
static void long_pinned_shards_are_not_gathered(void **state) {
  (void)state;
  Fixture fixture;
  fixture_open(&fixture, (gft_plan_options){.code = "cauchy", .shards = "3+2"}, 140001, 140007);
  gft_pipeline_free(fixture.pipeline);
  ASSERT_OK(gft_pipeline_create(&fixture.pipeline, test_context(), NULL, &test_error));
  void *pinned = NULL;
  ASSERT_OK(gft_alloc_pinned(test_context(), &pinned, fixture.arena_bytes, &test_error));
  fixture.work = pinned;
  check_encoding(&fixture);
  check_decoding(&fixture, (const uint32_t[]){3, 1}, 2);
  assert_null(fixture.pipeline->up.pieces[0].memory);
  assert_null(fixture.pipeline->down.pieces[0].memory);
  gft_free_pinned(test_context(), pinned);
  fixture_close(&fixture);
}

static void bad_shards_are_refused_and_nothing_is_written(void **state) {
  (void)state;
  Fixture fixture;
  fixture_open(&fixture, (gft_plan_options){.code = "rs", .shards = "6+5"}, 20, 32);
  const uint32_t lost[] = {0, 2, 5, 7, 8, 9};
  damage(&fixture, lost, 5);
  uint8_t *arena = test_upload(fixture.work, fixture.arena_bytes);
  gft_stripes stripes = stripes_in(&fixture, arena);
  const gft_status bad = GFT_ERROR_ARGUMENT;
  ASSERT_REFUSED(gft_stripes_reconstruct(fixture.decoder, &stripes, lost, 5, NULL, &test_error),
                 bad, "cannot recover");
  ASSERT_REFUSED(gft_stripes_reconstruct(fixture.decoder, &stripes, lost, 6, NULL, &test_error),
                 bad, "too many");
  ASSERT_REFUSED(gft_stripes_encode(fixture.decoder, &stripes, NULL, &test_error), bad,
                 "made for erasure");
  ASSERT_REFUSED(gft_stripes_update(fixture.encoder, &stripes, 6, NULL, NULL, &test_error), bad,
                 "no data shard 6");
  ASSERT_REFUSED(
      gft_stripes_verify(fixture.encoder, (uint32_t *)arena, &stripes, NULL, &test_error), bad,
      "wrong overlaps shard 10");
  uint32_t *wrong = test_upload(NULL, STRIPES * sizeof *wrong);
  ASSERT_REFUSED(gft_stripes_verify(fixture.encoder, wrong, &stripes, NULL, &test_error), bad,
                 "scratch");
  test_release(wrong);
  fixture.addresses[7] = (uint8_t *)fixture.addresses[1] + 19;
  ASSERT_REFUSED(gft_stripes_encode(fixture.encoder, &stripes, NULL, &test_error), bad,
                 "shard 1 overlaps shard 7");
  fixture.addresses[7] = NULL;
  ASSERT_REFUSED(gft_stripes_encode(fixture.encoder, &stripes, NULL, &test_error), bad,
                 "shard 7 is missing");
  stripes.stride = 19;
  ASSERT_REFUSED(gft_stripes_encode(fixture.encoder, &stripes, NULL, &test_error), bad,
                 "the stripes overlap");
  assert_device_equal(arena, fixture.work, fixture.arena_bytes);
  test_release(arena);
  fixture_close(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_matrix_code_takes_any_length_and_address),
      cmocka_unit_test(leopard_takes_separate_buffers),
      cmocka_unit_test(shards_longer_than_a_slice_come_out_whole),
      cmocka_unit_test(long_pinned_shards_are_not_gathered),
      cmocka_unit_test(bad_shards_are_refused_and_nothing_is_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
