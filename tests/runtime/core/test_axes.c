/* C reads only axes that the templates have. A misspelt one would silently take its fallback, and
 * the tuner would time noise. This program has its own copy of the functions that read settings,
 * which notes who asks for what. Code that operations share may read an axis that only some have.
 */
#define settings_is read_word
#define settings_number read_number
#include "base/settings.c" // NOLINT(bugprone-suspicious-include)
#undef settings_is
#undef settings_number

#include "tests/support/workloads.h"

#include <stdio.h>

enum {
  MOST_READS = 512
};

/* A place in the code that reads an axis. */
typedef struct Read {
  const void *caller;
  const char *axis;
  const char *operation; /* the first that reached it */
  bool reached;          /* by the plan that is watched */
  bool valid;
} Read;

static const gft_plan *watched;
static Read reads[MOST_READS];
static size_t read_count;

bool settings_is(const char *settings, const char *name, const char *value);
uint64_t settings_number(const char *settings, const char *name, uint64_t fallback);

static void note(const void *caller, const char *settings, const char *axis) {
  if (watched == NULL || strcmp(settings, watched->variant) != 0) {
    return;
  }
  size_t index = 0;
  while (index < read_count && (reads[index].caller != caller || reads[index].axis != axis)) {
    index++;
  }
  assert_true(index < MOST_READS);
  if (index == read_count) {
    reads[read_count++] = (Read){caller, axis, .operation = watched->request->operation->name};
  }
  reads[index].reached = true;
}

bool settings_is(const char *settings, const char *name, const char *value) {
  note(__builtin_return_address(0), settings, name);
  return read_word(settings, name, value);
}

uint64_t settings_number(const char *settings, const char *name, uint64_t fallback) {
  note(__builtin_return_address(0), settings, name);
  return read_number(settings, name, fallback);
}

/* An axis need not be in every variant, so the generator is asked, with a value that none has. */
static bool is_axis(const Request *request, const char *name) {
  Target target;
  ASSERT_OK(context_generator(test_context(), &target, &test_error));
  Job job = request_job(request, &target);
  char pin[64];
  snprintf(pin, sizeof pin, "%s=nonsense", name);
  Candidate candidate;
  gft_status status =
      generator_complete(test_context()->generator, &job, pin, NULL, &candidate, &test_error);
  return status != GFT_OK && strstr(test_error.message, "has no value 'nonsense'") != NULL;
}

static void watch_variant(const Operation *operation, const char *pins) {
  gft_plan_options options = test_small_options(operation, 0);
  options.variant = pins;
  gft_plan *plan = test_plan(operation->name, options);
  gft_plan *prepared = NULL;
  watched = plan;
  ASSERT_OK(plan_reshape(&prepared, plan, &plan->request->options, &test_error));
  Execution execution = execution_open(prepared);
  ASSERT_OK(execution_run(&execution, &test_error));
  execution_digest(&execution);
  execution_close(&execution);
  watched = NULL;
  for (size_t i = 0; i < read_count; i++) {
    reads[i].valid = reads[i].valid || (reads[i].reached && is_axis(plan->request, reads[i].axis));
    reads[i].reached = false;
  }
  gft_plan_free(prepared);
  gft_plan_free(plan);
}

/* Baselines that pin a strategy take other paths through the C. */
static void every_axis_that_c_reads_is_the_templates(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    const Operation *operation = operation_at(i);
    watch_variant(operation, NULL);
    for (size_t k = 0; k < operation->baseline_count; k++) {
      if (strstr(operation->baselines[k].pins, "strategy=") != NULL) {
        watch_variant(operation, operation->baselines[k].pins);
      }
    }
  }
  assert_true(read_count > 20);
  for (size_t i = 0; i < read_count; i++) {
    if (!reads[i].valid) {
      fail_msg("%s reads the axis '%s', which its template lacks", reads[i].operation,
               reads[i].axis);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_axis_that_c_reads_is_the_templates)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
