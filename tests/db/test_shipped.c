/* The files in db/shipped/ against this build. After an axis changes, they must be made again. */
#include "db/shipped.h"
#include "gen/generator.h"
#include "runtime/core/operation.h"
#include "tests/support/support.h"
#include "tuner/card.h"

/* Returns whether a winner ships for the case. */
static bool check_winner(Generator *generator, const Model *model, const Operation *operation,
                         const Case *usual) {
  Request *request = NULL;
  ASSERT_OK(request_create(&request, operation, &usual->options, &test_error));
  Subject subject = request_subject(request, model);
  Result winner;
  bool ships = shipped_winner(&subject, text_string(&request->shape), &winner);
  if (ships) {
    Card card;
    ASSERT_OK(card_find(&card, generator, model->name, &test_error));
    Job job = request_job(request, &card.target);
    Candidate offered;
    ASSERT_OK(generator_complete(generator, &job, NULL, winner.variant, &offered, &test_error));
    assert_string_equal(offered.variant, winner.variant);
  }
  request_free(request);
  return ships;
}

static void every_shipped_winner_is_still_offered(void **state) {
  (void)state;
  Model model;
  if (shipped_text_at(0, &model) == NULL) {
    skip();
  }
  Generator *generator = NULL;
  ASSERT_OK(generator_open(&generator, &test_error));
  for (size_t file = 0; shipped_text_at(file, &model) != NULL; file++) {
    size_t winners = 0;
    const Operation *operation = NULL;
    for (size_t i = 0; (operation = operation_at(i)) != NULL; i++) {
      for (size_t k = 0; k < operation->case_count; k++) {
        winners += check_winner(generator, &model, operation, &operation->cases[k]);
      }
    }
    assert_true(winners > 0);
  }
  generator_close(generator);
}

static void winners_go_only_to_cards_with_the_same_kind_of_pipe(void **state) {
  (void)state;
  const Model h200 = {.name = "NVIDIA H200", .capability = 90};
  const Model imitated = {.name = "imitated RTX 5090", .capability = 120};
  static const struct {
    Model model;
    Kinship of_h200;
    Kinship of_imitated;
  } CARDS[] = {
      {{.name = "NVIDIA H200", .capability = 90, .fp64_ratio = 2}, KIN_SAME, KIN_NONE},
      {{.name = "NVIDIA GH200 480GB", .capability = 90}, KIN_NAMESAKE, KIN_NONE},
      {{.name = "NVIDIA H100 PCIe", .capability = 90}, KIN_SIBLING, KIN_NONE},
      {{.name = "NVIDIA H20-3e", .capability = 90, .fp64_ratio = 2}, KIN_NONE, KIN_IMITATED},
      {{.name = "A cut-down card", .capability = 90, .fp64_ratio = 64}, KIN_NONE, KIN_IMITATED},
      {{.name = "NVIDIA B200", .capability = 100}, KIN_NONE, KIN_NONE},
      {{.name = "NVIDIA B300", .capability = 103}, KIN_NONE, KIN_IMITATED},
      {{.name = "NVIDIA GeForce RTX 3090", .capability = 86}, KIN_NONE, KIN_IMITATED},
      {{.name = "NVIDIA L40S", .capability = 89, .fp64_ratio = 64}, KIN_NONE, KIN_IMITATED},
      {{.name = "NVIDIA GeForce RTX 5090", .capability = 120}, KIN_NONE, KIN_IMITATED},
      {{.name = "Tesla T4", .capability = 75, .fp64_ratio = 32}, KIN_NONE, KIN_NONE},
      {{.name = "host: a CPU"}, KIN_NONE, KIN_NONE},
  };
  for (size_t i = 0; i < COUNT_OF(CARDS); i++) {
    assert_int_equal(shipped_kinship(&h200, &CARDS[i].model), CARDS[i].of_h200);
    assert_int_equal(shipped_kinship(&imitated, &CARDS[i].model), CARDS[i].of_imitated);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shipped_winner_is_still_offered),
      cmocka_unit_test(winners_go_only_to_cards_with_the_same_kind_of_pipe),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
