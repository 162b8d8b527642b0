#include "runtime/core/operation.h"
#include "tests/support/support.h"
#include "tuner/search/builders.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t compiles;

static gft_status count_compile(const gft_context *context, const Source *source, Image *image,
                                gft_error *error) {
  (void)context, (void)source, (void)image, (void)error;
  compiles++;
  return GFT_OK;
}

static Request *usual_request(const char *name) {
  const Operation *operation = NULL;
  Request *request = NULL;
  ASSERT_OK(operation_find(&operation, name, &test_error));
  ASSERT_OK(request_create(&request, operation, &operation->cases[0].options, &test_error));
  return request;
}

/* A case that wants one variant and nothing else. */
static Assignment *single(const Request *request, size_t number) {
  Assignment *assignment = calloc(1, sizeof *assignment);
  assert_non_null(assignment);
  assignment->job = request_job(request, &(Target){.model.name = "host"});
  assignment->number = number;
  frontier_trial(&assignment->frontier, "clmul=clmad")->required = true;
  return assignment;
}

static void await(Builders *builders, const Assignment *assignment) {
  while (!trial_is_built(assignment->frontier.trials)) {
    builders_wait(builders, 1);
  }
}

static void later_cases_find_their_programs_made(void **state) {
  (void)state;
  Request *requests[] = {usual_request("mul"), usual_request("square"), usual_request("mulchain")};
  Builders builders;
  const gft_context context = {.compile = count_compile};
  ASSERT_OK(builders_start(&builders, &context, 3, &test_error));
  pthread_mutex_lock(&builders.lock);
  builders_rehearse(&builders, single(requests[1], 1));
  builders_rehearse(&builders, single(requests[2], 2));
  size_t counts[COUNT_OF(requests)];
  for (size_t i = 0; i < COUNT_OF(requests); i++) {
    Assignment *assignment = single(requests[i], i);
    builders_assign(&builders, assignment);
    await(&builders, assignment);
    for (const Assignment *later = builders.rehearsals; later != NULL; later = later->next) {
      await(&builders, later);
    }
    counts[i] = compiles;
    builders_retire(&builders, assignment);
  }
  bool only_the_last_is_kept = builders.programs != NULL && builders.programs->next == NULL;
  pthread_mutex_unlock(&builders.lock);
  builders_stop(&builders);
  assert_true(only_the_last_is_kept);
  for (size_t i = 0; i < COUNT_OF(requests); i++) {
    assert_int_equal(counts[i], COUNT_OF(requests));
    request_free(requests[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(later_cases_find_their_programs_made)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
