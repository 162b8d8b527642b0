/* Good and bad arguments, for every operation that gft_plan_launch takes. */
#include "runtime/core/call.h"
#include "tests/support/workloads.h"

#include <stdlib.h>

enum {
  ANY_COUNT = 48, /* for an operand whose length no option stands for */
  MARGIN = 256    /* after each array, so that a misplaced one still lies in its memory */
};

/* Operands that a plan accepts. All zeros are valid in any field. */
typedef struct Fixture {
  gft_plan *plan;
  Call call;
  Argument arguments[MAX_BUFFERS];
  gft_operand operands[MAX_BUFFERS];
  gft_launch launch;
} Fixture;

static void allocate(Fixture *fixture, size_t index) {
  const Operand *operand = call_operand(&fixture->call, index);
  uint64_t bytes = fixture->call.bytes[index];
  void *memory = calloc(bytes + MARGIN, 1);
  assert_non_null(memory);
  if (operand->structure != NULL) {
    operand->structure(fixture->plan->request, memory, fixture->arguments[index].count);
  }
  fixture->operands[index] = (gft_operand){memory, bytes, 0};
  if (!operand->on_host) {
    fixture->operands[index].memory = test_upload(memory, bytes + MARGIN);
    free(memory);
  }
}

static void fixture_open(Fixture *fixture, const Operation *operation) {
  *fixture = (Fixture){.plan = test_plan(operation->name, test_small_options(operation, 0))};
  Call *call = &fixture->call;
  call_start_usual(call, fixture->plan->request, fixture->arguments);
  for (size_t i = 0; i < call->count; i++) {
    const Operand *operand = call_operand(call, i);
    if (operand->gives == 0 && fixture->arguments[i].count == 0 && operand->holds != HOLDS_NUMBER) {
      fixture->arguments[i].count = ANY_COUNT;
    }
  }
  ASSERT_OK(call_measure(call, &test_error));
  for (size_t i = 0; i < call->count; i++) {
    if (call->bytes[i] > 0) {
      allocate(fixture, i);
    } else {
      fixture->operands[i].number = fixture->arguments[i].count;
    }
  }
  uint64_t bytes = call_scratch_bytes(call, fixture->plan);
  fixture->launch = (gft_launch){NULL, test_upload(NULL, bytes + MARGIN), bytes};
}

static void fixture_close(Fixture *fixture) {
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  for (size_t i = 0; i < fixture->call.count; i++) {
    (call_operand(&fixture->call, i)->on_host ? free : test_release)(fixture->operands[i].memory);
  }
  test_release(fixture->launch.scratch);
  gft_plan_free(fixture->plan);
}

static void for_each_operation(void (*check)(const Fixture *fixture)) {
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    if (operation_at(i)->access == ACCESS_PUBLIC) {
      Fixture fixture;
      fixture_open(&fixture, operation_at(i));
      check(&fixture);
      fixture_close(&fixture);
    }
  }
}

static void assert_refused(const Fixture *changed, const char *part) {
  gft_status status = gft_plan_launch(changed->plan, changed->operands, changed->call.count,
                                      &changed->launch, &test_error);
  if (status != GFT_ERROR_ARGUMENT || strstr(test_error.message, part) == NULL) {
    fail_msg("%s should refuse with \"%s\", but gave %d: %s",
             changed->plan->request->operation->name, part, status,
             status != GFT_OK ? test_error.message : "");
  }
}

static void assert_refused_with(const Fixture *fixture, size_t index, void *memory, uint64_t bytes,
                                const char *part) {
  Fixture changed = *fixture;
  changed.operands[index] = (gft_operand){memory, bytes, 0};
  assert_refused(&changed, part);
}

static bool is_device_array(const Fixture *fixture, size_t index) {
  return fixture->call.bytes[index] > 0 && !call_operand(&fixture->call, index)->on_host;
}

static void check_measuring(const Fixture *fixture) {
  Fixture measured = *fixture;
  size_t count = fixture->call.count;
  for (size_t i = 0; i < count; i++) {
    const Operand *operand = call_operand(&fixture->call, i);
    assert_string_equal(gft_plan_operand_name(fixture->plan, i), call_name(&fixture->call, i));
    if (!operand_is_given(operand) && !operand->optional) {
      measured.operands[i] = (gft_operand){0};
    }
  }
  assert_null(gft_plan_operand_name(fixture->plan, count));
  uint64_t scratch_bytes = 0;
  ASSERT_OK(gft_plan_measure(fixture->plan, measured.operands, count, &scratch_bytes, &test_error));
  assert_int_equal(scratch_bytes, fixture->launch.scratch_bytes);
  for (size_t i = 0; i < count; i++) {
    assert_int_equal(measured.operands[i].bytes, fixture->operands[i].bytes);
  }
  ASSERT_OK(
      gft_plan_launch(fixture->plan, fixture->operands, count, &fixture->launch, &test_error));
  measured.call.count--;
  assert_refused(&measured, "operands, not");
}

static void measured_operands_are_launched(void **state) {
  (void)state;
  for_each_operation(check_measuring);
}

static void check_each_array(const Fixture *fixture) {
  for (size_t i = 0; i < fixture->call.count; i++) {
    const Operand *operand = call_operand(&fixture->call, i);
    char *memory = fixture->operands[i].memory;
    uint64_t bytes = fixture->operands[i].bytes;
    if (bytes == 0) {
      continue;
    }
    assert_refused_with(fixture, i, NULL, bytes, "must not be NULL");
    assert_refused_with(fixture, i, memory, UINT64_MAX, "");
    if (!operand_is_given(operand) || call_unit_bytes(&fixture->call, i) > 1) {
      assert_refused_with(fixture, i, memory, bytes - 1, call_name(&fixture->call, i));
    }
    bool has_words =
        operand->holds == HOLDS_ELEMENTS && fixture->plan->request->field.bytes % 2 == 0;
    if (!operand->on_host && (has_words || operand->alignment > 1)) {
      assert_refused_with(fixture, i, memory + 1, bytes, "must be aligned");
    }
  }
}

static void arrays_that_are_null_misaligned_or_of_the_wrong_length_are_refused(void **state) {
  (void)state;
  for_each_operation(check_each_array);
}

static void check_overlaps(const Fixture *fixture) {
  const Call *call = &fixture->call;
  for (size_t i = 0; i < call->count; i++) {
    const Operand *operand = call_operand(call, i);
    Sharing sharing = operand->sharing != NULL ? operand->sharing(call) : SHARES_NOTHING;
    if (operand->role == BUFFER_INPUT || !is_device_array(fixture, i) ||
        sharing == SHARES_ANYTHING) {
      continue;
    }
    for (size_t other = 0; other < call->count; other++) {
      uint64_t shift = sharing == SHARES_START ? 16 : 0;
      if (other != i && is_device_array(fixture, other) && call->bytes[other] > shift) {
        assert_refused_with(fixture, i, (char *)fixture->operands[other].memory + shift,
                            call->bytes[i], "overlaps");
      }
    }
  }
}

static void an_output_that_overlaps_another_operand_is_refused(void **state) {
  (void)state;
  for_each_operation(check_overlaps);
}

static size_t plans_with_scratch;

static void check_scratch(const Fixture *fixture) {
  if (fixture->launch.scratch_bytes == 0) {
    return;
  }
  plans_with_scratch++;
  Fixture changed = *fixture;
  changed.launch.scratch_bytes--;
  assert_refused(&changed, "bytes of scratch");
  changed.launch = fixture->launch;
  changed.launch.scratch = (char *)fixture->launch.scratch + 8;
  assert_refused(&changed, "scratch must be aligned");
  for (size_t i = 0; i < fixture->call.count; i++) {
    if (is_device_array(fixture, i)) {
      changed.launch.scratch = fixture->operands[i].memory;
      assert_refused(&changed, "the scratch overlaps");
    }
  }
}

static void scratch_that_is_short_or_overlaps_an_operand_is_refused(void **state) {
  (void)state;
  for_each_operation(check_scratch);
  assert_true(plans_with_scratch >= 3);
}

static void check_against_workload(const Fixture *fixture) {
  if (fixture->plan->request->operation->execute != workload_execute) {
    return;
  }
  Execution expected = execution_open(fixture->plan);
  Execution actual = execution_open(fixture->plan);
  gft_operand operands[MAX_BUFFERS];
  for (size_t i = 0; i < fixture->call.count; i++) {
    uint64_t bytes = actual.workload.buffers[i].bytes;
    operands[i] =
        (gft_operand){bytes > 0 ? actual.buffers[i] : NULL, bytes, fixture->operands[i].number};
  }
  ASSERT_OK(execution_run(&expected, &test_error));
  ASSERT_OK(
      gft_plan_launch(fixture->plan, operands, fixture->call.count, &actual.launch, &test_error));
  assert_string_equal(execution_digest(&actual).hex, execution_digest(&expected).hex);
  execution_close(&expected);
  execution_close(&actual);
}

static void a_generic_launch_gives_the_verified_bytes(void **state) {
  (void)state;
  for_each_operation(check_against_workload);
}

static void a_plan_tells_its_field_and_variables(void **state) {
  (void)state;
  gft_plan *plan =
      test_plan("map", (gft_plan_options){.field = "x^8+x^4+x^3+x+1", .expr = "y*x10+x2"});
  assert_string_equal(gft_plan_field(plan), "gf8");
  assert_string_equal(gft_plan_variable_name(plan, 0), "x10");
  assert_string_equal(gft_plan_variable_name(plan, 2), "y");
  assert_null(gft_plan_variable_name(plan, 3));
  assert_string_equal(gft_plan_operand_name(plan, MAP_OPERATION.operand_count), "x2");
  gft_plan_free(plan);
}

static void getters_take_the_null_of_a_failed_create(void **state) {
  (void)state;
  assert_string_equal(gft_context_device_name(NULL), "");
  assert_int_equal(gft_plan_origin(NULL), GFT_ORIGIN_MODEL);
  assert_string_equal(gft_plan_variant(NULL), "");
  assert_string_equal(gft_plan_field(NULL), "");
  assert_null(gft_plan_variable_name(NULL, 0));
  assert_null(gft_plan_operand_name(NULL, 0));
  assert_int_equal(gft_plan_element_bytes(NULL), 0);
  assert_int_equal(gft_plan_scratch_bytes(NULL, 1), 0);
  assert_int_equal(gft_merkle_opening_bytes(NULL, 1), 0);
  assert_int_equal(gft_sumcheck_degree(NULL), 0);
  assert_int_equal(gft_sumcheck_table_count(NULL), 0);
  ASSERT_REFUSED(gft_plan_launch(NULL, NULL, 0, NULL, &test_error), GFT_ERROR_ARGUMENT, "plan");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(measured_operands_are_launched),
      cmocka_unit_test(arrays_that_are_null_misaligned_or_of_the_wrong_length_are_refused),
      cmocka_unit_test(an_output_that_overlaps_another_operand_is_refused),
      cmocka_unit_test(scratch_that_is_short_or_overlaps_an_operand_is_refused),
      cmocka_unit_test(a_generic_launch_gives_the_verified_bytes),
      cmocka_unit_test(a_plan_tells_its_field_and_variables),
      cmocka_unit_test(getters_take_the_null_of_a_failed_create),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
