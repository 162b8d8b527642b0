/* The device interface, on `host` and on a GPU alike. */
#include "base/random.h"
#include "runtime/device/monitor.h"
#include "tests/support/kernels.h"
#include "tests/support/plans.h"

static const char KERNELS[] =
    KERNEL_TEXT(typedef u32 * Arguments;

                DEVICE void count(const Arguments *arguments) { atomic_add32(*arguments, 1); });

static const Entry ENTRIES[] = {{.name = "count", .block = 64}, {.name = ""}};

static Device *device;

static int open_device(void **state) {
  (void)state;
  ASSERT_OK(device_open(&device, test_device_name(), NULL, &test_error));
  return 0;
}

static int close_device(void **state) {
  (void)state;
  device_close(device);
  return 0;
}

static void bad_names_are_refused(void **state) {
  (void)state;
  const char *const names[] = {"",        "gpu",   "cuda:",           "cuda:-1",
                               "cuda:0x", "cuda0", "cuda:12345678901"};
  Device *opened = NULL;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    ASSERT_REFUSED(device_open(&opened, names[i], NULL, &test_error), GFT_ERROR_ARGUMENT,
                   "use cuda:N or host");
  }
  ASSERT_REFUSED(device_open(&opened, "host", &opened, &test_error), GFT_ERROR_ARGUMENT, "context");
  assert_int_equal(device_open(&opened, "cuda:999", NULL, &test_error), GFT_ERROR_DEVICE);
  assert_null(opened);
}

static void the_device_describes_itself(void **state) {
  (void)state;
  const DeviceInfo *info = device_info(device);
  assert_int_equal(info->is_host, !test_on_gpu());
  assert_int_equal(info->model.capability == 0, info->is_host);
  assert_int_equal(strncmp(info->model.name, "host: ", 6) == 0, info->is_host);
  assert_true(info->model.sm_count > 0 && info->model.sm_threads >= 1024 && info->l2_bytes > 0);
  assert_in_range(info->max_shared_bytes, 48 << 10, info->model.sm_shared_bytes);
  uint64_t free_bytes = 0;
  ASSERT_OK(device_free_bytes(device, &free_bytes, &test_error));
  assert_in_range(free_bytes, 1, info->memory_bytes);
}

static void copies_and_fills_go_in_every_direction(void **state) {
  (void)state;
  uint8_t sent[1000];
  uint8_t received[sizeof sent];
  random_fill(&(Random){2}, sent, sizeof sent);
  void *first = NULL;
  void *second = NULL;
  ASSERT_OK(device_alloc(device, &first, sizeof sent, &test_error));
  ASSERT_OK(device_alloc(device, &second, sizeof sent, &test_error));
  assert_int_equal((uintptr_t)second % 256, 0);
  ASSERT_OK(device_copy(device, first, sent, sizeof sent, NULL, &test_error));
  ASSERT_OK(device_copy(device, second, first, sizeof sent, NULL, &test_error));
  ASSERT_OK(device_fill(device, (char *)second + 3, 7, 50, NULL, &test_error));
  ASSERT_OK(device_copy(device, NULL, NULL, 0, NULL, &test_error));
  ASSERT_OK(device_copy(device, received, second, sizeof sent, NULL, &test_error));
  ASSERT_OK(device_synchronize(device, NULL, &test_error));
  memset(sent + 3, 7, 50);
  assert_memory_equal(received, sent, sizeof sent);
  device_free(device, first);
  device_free(device, second);
}

static void a_size_past_free_memory_is_refused(void **state) {
  (void)state;
  const uint64_t sizes[] = {device_info(device)->memory_bytes, UINT64_C(1) << 50, UINT64_MAX};
  void *memory = NULL;
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    ASSERT_REFUSED(device_alloc(device, &memory, sizes[i], &test_error), GFT_ERROR_MEMORY,
                   "MiB are free");
    assert_null(memory);
  }
  ASSERT_REFUSED(device_alloc_pinned(device, &memory, UINT64_MAX, &test_error), GFT_ERROR_MEMORY,
                 "MiB are free");
  ASSERT_OK(device_alloc(device, &memory, 0, &test_error));
  device_free(device, memory);
}

static void pinned_memory_is_told_from_other_memory(void **state) {
  (void)state;
  void *pinned = NULL;
  void *ordinary = NULL;
  ASSERT_OK(device_alloc_pinned(device, &pinned, 100, &test_error));
  ASSERT_OK(device_alloc(device, &ordinary, 100, &test_error));
  assert_true(device_is_pinned(device, pinned));
  assert_true(device_is_pinned(device, (char *)pinned + 99));
  assert_false(device_is_pinned(device, ordinary));
  assert_false(device_is_pinned(device, &pinned));
  device_free_pinned(device, pinned);
  assert_false(device_is_pinned(device, pinned));
  device_free(device, ordinary);
}

static void events_order_streams_and_time_them(void **state) {
  (void)state;
  Module *module = test_module(device, KERNELS, ENTRIES);
  const Kernel *kernel = module_kernel(module, "count");
  assert_true(kernel->resident_blocks >= (uint64_t)device_info(device)->model.sm_count);
  assert_null(module_kernel(module, "absent"));
  void *counter = NULL;
  void *streams[2];
  Event *events[2];
  ASSERT_OK(device_alloc_pinned(device, &counter, sizeof(uint32_t), &test_error));
  *(uint32_t *)counter = 0;
  for (size_t i = 0; i < 2; i++) {
    ASSERT_OK(device_stream_create(device, &streams[i], &test_error));
    ASSERT_OK(device_event_create(device, &events[i], &test_error));
  }
  ASSERT_OK(device_event_record(device, events[0], streams[0], &test_error));
  ASSERT_OK(device_launch(device, kernel, 100, &counter, streams[0], &test_error));
  ASSERT_OK(device_launch(device, kernel, 0, &counter, streams[0], &test_error));
  ASSERT_REFUSED(device_launch(device, kernel, UINT64_C(1) << 32, &counter, NULL, &test_error),
                 GFT_ERROR_UNSUPPORTED, "more than a grid holds");
  ASSERT_OK(device_event_record(device, events[1], streams[0], &test_error));
  ASSERT_OK(device_stream_wait(device, streams[1], events[1], &test_error));
  for (bool idle = false; !idle;) {
    ASSERT_OK(device_stream_idle(device, streams[1], &idle, &test_error));
  }
  assert_int_equal(*(uint32_t *)counter, 6400);
  double seconds = 0;
  ASSERT_OK(device_event_seconds(device, events[0], events[1], &seconds, &test_error));
  assert_true(seconds > 0);
  for (size_t i = 0; i < 2; i++) {
    device_stream_free(device, streams[i]);
    device_event_free(device, events[i]);
  }
  device_free_pinned(device, counter);
  device_unload(device, module);
}

static void bad_images_are_refused(void **state) {
  (void)state;
  Image image = test_image(device, KERNELS, ENTRIES);
  Entry *entry = &image.entries.items[0];
  Module *module = NULL;
  entry->shared_bytes = 1 << 20;
  ASSERT_REFUSED(device_load(device, &image, &module, &test_error), GFT_ERROR_UNSUPPORTED,
                 "shared memory");
  *entry = (Entry){.name = "count", .block = 2048};
  ASSERT_REFUSED(device_load(device, &image, &module, &test_error), GFT_ERROR_UNSUPPORTED, "1024");
  *entry = (Entry){.name = "absent", .block = 64};
  assert_int_equal(device_load(device, &image, &module, &test_error), GFT_ERROR_DEVICE);
  *entry = ENTRIES[0];
  memset(image.code.data, 'x', 64);
  assert_int_equal(device_load(device, &image, &module, &test_error), GFT_ERROR_DEVICE);
  assert_null(module);
  text_free(&image.code);
}

static void the_monitor_reads_a_gpu_alone(void **state) {
  (void)state;
  Monitor *monitor = NULL;
  if (monitor_open(&monitor, device_info(device), &test_error) != GFT_OK) {
    ASSERT_CONTAINS(test_error.message, test_on_gpu() ? "NVML" : "only from a GPU");
    assert_int_equal(monitor_read(monitor).sm_mhz, 0);
    return;
  }
  Reading reading = monitor_read(monitor);
  assert_in_range(reading.sm_mhz, 50, 5000);
  assert_in_range(reading.celsius, 1, 120);
  monitor_close(monitor);
}

static void throttle_reasons_have_names(void **state) {
  (void)state;
  char names[THROTTLE_NAMES_CAPACITY];
  throttle_names(0, names);
  assert_string_equal(names, "none");
  throttle_names(0x24, names);
  assert_string_equal(names, "power-cap+thermal");
  throttle_names(UINT64_MAX, names);
  ASSERT_CONTAINS(names, "+display-clocks+other");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bad_names_are_refused),
      cmocka_unit_test(the_device_describes_itself),
      cmocka_unit_test(copies_and_fills_go_in_every_direction),
      cmocka_unit_test(a_size_past_free_memory_is_refused),
      cmocka_unit_test(pinned_memory_is_told_from_other_memory),
      cmocka_unit_test(events_order_streams_and_time_them),
      cmocka_unit_test(bad_images_are_refused),
      cmocka_unit_test(the_monitor_reads_a_gpu_alone),
      cmocka_unit_test(throttle_reasons_have_names),
  };
  return cmocka_run_group_tests(tests, open_device, close_device);
}
