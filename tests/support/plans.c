#include "tests/support/plans.h"

#include "runtime/core/expectation.h"
#include "runtime/core/verify.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  MOST_VARIANTS = 200000
};

static gft_context *context;
static Expectation *references;

static void close_context(void) {
  verify_free_cache(references);
  gft_context_close(context);
}

const char *test_device_name(void) {
  const char *name = getenv("GFTUNE_TEST_DEVICE");
  int count = 0;
  if (name != NULL) {
    return name;
  }
  return device_count(&count, NULL) == GFT_OK && count > 0 ? "cuda:0" : "host";
}

bool test_on_gpu(void) {
  return strcmp(test_device_name(), "host") != 0;
}

gft_context *test_open_context(const char *database) {
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = test_device_name();
  options.database = database;
  gft_context *opened = NULL;
  ASSERT_OK(gft_context_open(&opened, &options, &test_error));
  return opened;
}

gft_context *test_context(void) {
  if (context == NULL) {
    context = test_open_context(":memory:");
    atexit(close_context);
  }
  return context;
}

gft_plan *test_plan(const char *operation, gft_plan_options options) {
  options.struct_size = sizeof options;
  gft_plan *plan = NULL;
  ASSERT_OK(gft_plan_create(&plan, test_context(), operation, &options, &test_error));
  return plan;
}

void *test_upload(const void *bytes, size_t count) {
  void *memory = NULL;
  ASSERT_OK(gft_alloc(test_context(), &memory, count, &test_error));
  if (bytes != NULL) {
    ASSERT_OK(gft_upload(context, memory, bytes, count, NULL, &test_error));
  } else if (count > 0) {
    ASSERT_OK(device_fill(context->device, memory, POISON, count, NULL, &test_error));
    ASSERT_OK(gft_synchronize(context, NULL, &test_error));
  }
  return memory;
}

void test_release(void *memory) {
  gft_free(test_context(), memory);
}

void assert_device_equal(const void *memory, const void *expected, size_t count) {
  uint8_t *actual = malloc(count + 1);
  assert_non_null(actual);
  ASSERT_OK(gft_download(test_context(), actual, memory, count, NULL, &test_error));
  size_t place = 0;
  while (place < count && actual[place] == ((const uint8_t *)expected)[place]) {
    place++;
  }
  free(actual);
  if (place < count) {
    fail_msg("device memory differs at byte %zu of %zu", place, count);
  }
}

gft_launch test_launch(const gft_plan *plan, uint64_t size) {
  uint64_t bytes = gft_plan_scratch_bytes(plan, size);
  return (gft_launch){.scratch = test_upload(NULL, bytes), .scratch_bytes = bytes};
}

void assert_variant_right(const char *operation, gft_plan_options options, const char *pins) {
  options.variant = pins;
  gft_plan *plan = test_plan(operation, options);
  ASSERT_OK(verify_with_cache(plan, &references, &test_error));
  gft_plan_free(plan);
}

static Candidates enumerate(const char *name, const gft_plan_options *options, const char *pins) {
  const Operation *operation = NULL;
  Request *request = NULL;
  Target target;
  ASSERT_OK(operation_find(&operation, name, &test_error));
  ASSERT_OK(request_create(&request, operation, options, &test_error));
  ASSERT_OK(context_toolchain(test_context(), &target, &test_error));
  Job job = request_job(request, &target);
  Candidates candidates;
  ASSERT_OK(
      generator_enumerate(context->generator, &job, pins, MOST_VARIANTS, &candidates, &test_error));
  request_free(request);
  assert_true(candidates.count > 0);
  return candidates;
}

void assert_every_variant_right(const char *operation, gft_plan_options options, const char *pins) {
  Candidates candidates = enumerate(operation, &options, pins);
  for (size_t i = 0; i < candidates.count; i++) {
    assert_variant_right(operation, options, candidates.items[i].variant);
  }
  free(candidates.items);
}

/* The settings met so far, numbered, and which pairs of them a checked variant has held. */
enum {
  MOST_SETTINGS = 256
};

typedef struct Coverage {
  Setting settings[MOST_SETTINGS];
  size_t count;
  bool held[MOST_SETTINGS][MOST_SETTINGS];
} Coverage;

typedef struct Numbered {
  uint8_t numbers[32];
  size_t count;
} Numbered;

static size_t setting_length(const Setting *setting) {
  return setting->name_length + 1 + setting->value_length;
}

static Numbered number_settings(Coverage *coverage, const char *variant) {
  Numbered numbered = {0};
  Setting setting;
  while (settings_next(&variant, &setting)) {
    size_t number = 0;
    while (number < coverage->count &&
           (setting_length(&coverage->settings[number]) != setting_length(&setting) ||
            memcmp(coverage->settings[number].name, setting.name, setting_length(&setting)) != 0)) {
      number++;
    }
    assert_true(number < MOST_SETTINGS && numbered.count < COUNT_OF(numbered.numbers));
    coverage->settings[number] = setting;
    coverage->count += number == coverage->count;
    numbered.numbers[numbered.count++] = (uint8_t)number;
  }
  return numbered;
}

/* Counts a variant's values, or pairs of values, that none has held yet, and may mark them. */
static size_t count_new(Coverage *coverage, const Numbered *variant, int strength, bool mark) {
  size_t count = 0;
  for (size_t i = 0; i < variant->count; i++) {
    for (size_t j = strength == 1 ? i : 0; j <= i; j++) {
      bool *held = &coverage->held[variant->numbers[i]][variant->numbers[j]];
      count += !*held;
      *held |= mark;
    }
  }
  return count;
}

void assert_covering_variants_right(const char *operation, gft_plan_options options,
                                    const char *pins, int strength) {
  Candidates candidates = enumerate(operation, &options, pins);
  Coverage *coverage = calloc(1, sizeof *coverage);
  Numbered *numbered = calloc(candidates.count + 1, sizeof *numbered);
  assert_true(coverage != NULL && numbered != NULL);
  for (size_t i = 0; i < candidates.count; i++) {
    numbered[i] = number_settings(coverage, candidates.items[i].variant);
  }
  for (;;) {
    size_t best = 0;
    size_t most = 0;
    for (size_t i = 0; i < candidates.count; i++) {
      size_t gain = count_new(coverage, &numbered[i], strength, false);
      best = gain > most ? i : best;
      most = gain > most ? gain : most;
    }
    if (most == 0) {
      break;
    }
    count_new(coverage, &numbered[best], strength, true);
    assert_variant_right(operation, options, candidates.items[best].variant);
  }
  free(numbered);
  free(coverage);
  free(candidates.items);
}
