#include "tests/fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern const FuzzTarget FIELD_TARGET;
extern const FuzzTarget EXPRESSION_TARGET;
extern const FuzzTarget PROGRAM_TARGET;
extern const FuzzTarget VARIANT_TARGET;
extern const FuzzTarget SETTINGS_TARGET;
extern const FuzzTarget COUNT_TARGET;
extern const FuzzTarget COMMAND_LINE_TARGET;
extern const FuzzTarget HEX_TARGET;
extern const FuzzTarget INT_TARGET;
extern const FuzzTarget DEC_TARGET;
extern const FuzzTarget NPY_TARGET;
extern const FuzzTarget SHIPPED_TARGET;
extern const FuzzTarget ENTRIES_TARGET;
extern const FuzzTarget ROWS_TARGET;
extern const FuzzTarget DEFINITION_TARGET;
extern const FuzzTarget REPORT_TARGET;
extern const FuzzTarget FLOCK_PROOF_TARGET;
extern const FuzzTarget R1CS_TARGET;

static const FuzzTarget *const TARGETS[] = {
    &FIELD_TARGET,  &EXPRESSION_TARGET,   &PROGRAM_TARGET, &VARIANT_TARGET, &SETTINGS_TARGET,
    &COUNT_TARGET,  &COMMAND_LINE_TARGET, &HEX_TARGET,     &INT_TARGET,     &DEC_TARGET,
    &NPY_TARGET,    &SHIPPED_TARGET,      &ENTRIES_TARGET, &ROWS_TARGET,    &DEFINITION_TARGET,
    &REPORT_TARGET, &FLOCK_PROOF_TARGET,  &R1CS_TARGET,
};

const Target FUZZ_CARD = {
    {.name = "NVIDIA H200", .capability = 90, .sm_count = 132}, 227 * 1024, NULL};

gft_error fuzz_error;

const FuzzTarget *fuzz_target_at(size_t index) {
  return index < COUNT_OF(TARGETS) ? TARGETS[index] : NULL;
}

void fuzz_run(const FuzzTarget *target, const void *bytes, size_t count) {
  char *text = calloc(count + 1, 1);
  PROMISE(text != NULL);
  if (count > 0) {
    memcpy(text, bytes, count);
  }
  fuzz_error.message[0] = '\0';
  target->run(text, count);
  free(text);
}

_Noreturn void fuzz_fail(const char *promise, const char *file, int line) {
  fprintf(stderr, "%s:%d: broken promise: %s\nthe last error: %s\n", file, line, promise,
          fuzz_error.message);
  abort();
}

bool fuzz_accepted(gft_status status) {
  if (status != GFT_OK) {
    PROMISE(status == GFT_ERROR_ARGUMENT || status == GFT_ERROR_UNSUPPORTED);
    PROMISE(fuzz_error.status == status && fuzz_error.message[0] != '\0');
  }
  return status == GFT_OK;
}

size_t fuzz_lines(const char *text, const char **lines, size_t capacity) {
  static char *copy;
  free(copy);
  copy = strdup(text);
  PROMISE(copy != NULL);
  char *rest = copy;
  size_t count = 0;
  for (size_t i = 0; i < capacity; i++) {
    lines[i] = rest != NULL ? rest : "";
    count += rest != NULL;
    if (i + 1 < capacity) {
      strsep(&rest, "\n");
    }
  }
  return count;
}

const char *fuzz_file(const void *bytes, size_t count) {
  static char path[32];
  static int file = -1;
  if (file < 0) {
    file = memfd_create("input", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  }
  PROMISE(ftruncate(file, 0) == 0 && pwrite(file, bytes, count, 0) == (ssize_t)count);
  return path;
}

Generator *fuzz_generator(void) {
  static Generator *generator;
  if (generator == NULL) {
    PROMISE(generator_open(&generator, &fuzz_error) == GFT_OK);
  }
  return generator;
}

void fuzz_request(const Operation *operation, const gft_plan_options *options) {
  Request *request = NULL;
  if (!fuzz_accepted(request_create(&request, operation, options, &fuzz_error))) {
    return;
  }
  PROMISE(request->shape.length < SHAPE_CAPACITY);
  Workload workload = {0};
  operation->workload(request, &workload);
  for (size_t i = 0; i < workload.buffer_count; i++) {
    PROMISE(workload.buffers[i].bytes < UINT64_C(1) << 63);
  }
  request_free(request);
}
