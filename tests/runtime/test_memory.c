#include "tests/support/plans.h"

static void copies_and_fills_run_in_order_on_a_stream(void **state) {
  (void)state;
  gft_context *context = test_context();
  void *stream = NULL;
  void *pinned = NULL;
  char *memory = test_upload(NULL, 16);
  ASSERT_OK(gft_stream_create(context, &stream, &test_error));
  ASSERT_OK(gft_alloc_pinned(context, &pinned, 16, &test_error));
  memcpy(pinned, "abc", 4);
  ASSERT_OK(gft_fill(context, memory, '-', 16, stream, &test_error));
  ASSERT_OK(gft_copy(context, memory + 1, pinned, 3, stream, &test_error));
  ASSERT_OK(gft_copy(context, memory + 8, memory, 5, stream, &test_error));
  ASSERT_OK(gft_copy(context, pinned, memory, 16, stream, &test_error));
  ASSERT_OK(gft_synchronize(context, stream, &test_error));
  assert_memory_equal(pinned, "-abc-----abc----", 16);
  gft_free_pinned(context, pinned);
  gft_stream_free(context, stream);
  test_release(memory);
}

static void bad_copies_and_fills_are_refused(void **state) {
  (void)state;
  gft_context *context = test_context();
  char *memory = test_upload(NULL, 16);
  ASSERT_OK(gft_copy(context, NULL, NULL, 0, NULL, &test_error));
  ASSERT_OK(gft_fill(context, NULL, 0, 0, NULL, &test_error));
  ASSERT_REFUSED(gft_copy(context, memory, memory + 7, 8, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "overlaps");
  ASSERT_REFUSED(gft_copy(context, memory, NULL, 8, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "source must not be NULL");
  ASSERT_REFUSED(gft_fill(context, memory, 256, 8, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "one byte");
  test_release(memory);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_and_fills_run_in_order_on_a_stream),
      cmocka_unit_test(bad_copies_and_fills_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
