#include "tests/support/tuning.h"

#include "runtime/device/device.h"
#include "tests/support/results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *write_text(const char *name, const char *suffix, const char *text) {
  char file[128];
  snprintf(file, sizeof file, "%s%s", name, suffix);
  return test_text_file(file, text);
}

const char *test_kernel_files(const char *name, const char *script, const char *kernel) {
  write_text(name, ".cu", kernel);
  return write_text(name, ".lua", script);
}

const char *test_small_kernel(const char *name, const char *axes, const char *more,
                              const char *kernel) {
  Text script = {0};
  text_printf(
      &script,
      "return {\n"
      "  field = 'gf8', size = 256, check_sizes = { 33 },\n"
      "  buffers = { { name = 'out', role = 'output' }, { name = 'in', role = 'input' } },\n"
      "  axes = { { name = 'block', values = { 32 } }, { name = 'items', values = { 1 } },\n"
      "    %s },\n"
      "  forbid = function(v) return v.clmul ~= 'clmad' or v.reduce ~= 'shift' end,\n"
      "  %s\n"
      "}\n",
      axes, more);
  const char *path = test_kernel_files(name, script.data, kernel);
  text_free(&script);
  return path;
}

Results test_kernel_results(const char *name, uint64_t size) {
  char operation[128];
  char shape[SHAPE_CAPACITY];
  snprintf(operation, sizeof operation, "kernel:%s", name);
  snprintf(shape, sizeof shape, "size=%" PRIu64, size);
  Device *device = NULL;
  ASSERT_OK(device_open(&device, "host", NULL, &test_error));
  Subject subject = {device_info(device)->model, operation, "field=gf8"};
  device_close(device);
  Store *store = test_store(test_path("command.db"), STORE_READ);
  Results results = {0};
  ASSERT_OK(store_results(store, &subject, shape, &results, &test_error));
  store_close(store);
  return results;
}

const Result *test_find_result(const Results *results, const char *pins) {
  for (size_t i = 0; i < results->count; i++) {
    if (settings_keep(results->items[i].variant, pins)) {
      return &results->items[i];
    }
  }
  return NULL;
}

void assert_report_fits(const char *report) {
  while (*report != '\0') {
    size_t length = strcspn(report, "\n");
    assert_in_range(length, 0, 100);
    report += length + (report[length] == '\n');
  }
}

int test_confine_temporaries(void **state) {
  (void)state;
  return setenv("TMPDIR", test_path(""), 1);
}
