/* A server makes and frees plans for as long as it runs. */
#include "tests/support/workloads.h"

#include <dirent.h>
#include <malloc.h>

typedef struct Usage {
  uint64_t heap_bytes;
  uint64_t device_bytes;
  size_t files;
  size_t mappings;
} Usage;

static size_t count_open_files(void) {
  DIR *folder = opendir("/proc/self/fd");
  assert_non_null(folder);
  size_t count = 0;
  while (readdir(folder) != NULL) {
    count++;
  }
  closedir(folder);
  return count;
}

static size_t count_mappings(void) {
  Text maps = {0};
  ASSERT_OK(text_read_file(&maps, "/proc/self/maps", &test_error));
  size_t count = 0;
  for (size_t i = 0; i < maps.length; i++) {
    count += maps.data[i] == '\n';
  }
  text_free(&maps);
  return count;
}

/* Lua's heap swings by megabytes between collections, which would hide a leak or pass for one. */
static void collect_garbage(void) {
  Generator *generator = test_context()->generator;
  Text result = {0};
  if (generator != NULL) {
    ASSERT_OK(generator_call(generator, "_G", "collectgarbage", NULL, NULL, &result, &test_error));
  }
  text_free(&result);
}

static Usage measure(void) {
  collect_garbage();
  Usage usage = {.files = count_open_files(), .mappings = count_mappings()};
  struct mallinfo2 heap = mallinfo2();
  usage.heap_bytes = heap.uordblks + heap.hblkhd;
  if (test_on_gpu()) {
    Device *device = test_context()->device;
    uint64_t free_bytes = 0;
    ASSERT_OK(device_free_bytes(device, &free_bytes, &test_error));
    usage.device_bytes = device_info(device)->memory_bytes - free_bytes;
  }
  return usage;
}

static void make_and_free(size_t count, const char *variant) {
  for (size_t i = 0; i < count; i++) {
    gft_plan_free(test_plan("mul", (gft_plan_options){.size = 1000 + i, .variant = variant}));
  }
}

/* Device memory is counted for the whole card, where other tests come and go. A leak of ours grows
 * in every round, and their use does not. */
static void assert_no_growth(const char *variant, size_t count) {
  /* The smallest leak, one allocation a plan, would pass this. */
  const uint64_t heap_allowance = 64 << 10;
  const int rounds = 12;
  make_and_free(200, variant);
  for (int round = 0; round < rounds; round++) {
    Usage before = measure();
    make_and_free(count, variant);
    Usage after = measure();
    assert_in_range(after.heap_bytes, 0, before.heap_bytes + heap_allowance);
    assert_in_range(after.mappings, 1, before.mappings + 100);
    assert_int_equal(after.files, before.files);
    if (after.device_bytes <= before.device_bytes + (2 << 20)) {
      return;
    }
  }
  fail_msg("device memory grew in each of %d rounds", rounds);
}

static void ten_thousand_stored_plans_leave_nothing_behind(void **state) {
  (void)state;
  gft_plan *first = test_plan("mul", (gft_plan_options){0});
  assert_no_growth(gft_plan_variant(first), 10000);
  gft_plan_free(first);
}

static void plans_that_consult_the_generator_leave_only_garbage(void **state) {
  (void)state;
  assert_no_growth("block=128", 3000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ten_thousand_stored_plans_leave_nothing_behind),
      cmocka_unit_test(plans_that_consult_the_generator_leave_only_garbage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
