/* What an untuned plan gets on cards that no test runs on, by NVRTC's count of its registers. */
#include "base/numbers.h"
#include "db/store.h"
#include "runtime/core/operation.h"
#include "tests/support/kernels.h"
#include "tuner/card.h"

#include <string.h>

enum {
  SM_REGISTERS = 65536,
  RESERVED_SHARED_BYTES = 1024,
  ENOUGH_THREADS = 384 /* three warps for each scheduler */
};

static Generator *generator;

static int open_generator(void **state) {
  (void)state;
  ASSERT_OK(generator_open(&generator, &test_error));
  return 0;
}

static int close_generator(void **state) {
  (void)state;
  generator_close(generator);
  return 0;
}

/* An SM is full if it has enough threads, or as many blocks as its registers allow, or nine tenths
 * of its shared memory in use. */
static bool fills_an_sm(const Entry *entry, const Model *card) {
  uint64_t bytes = entry->shared_bytes + RESERVED_SHARED_BYTES;
  uint64_t blocks = card->sm_shared_bytes / bytes;
  return blocks * entry->block >= ENOUGH_THREADS ||
         blocks >= SM_REGISTERS / (round_up(entry->registers, 8) * entry->block) ||
         10 * blocks * bytes >= 9 * (uint64_t)card->sm_shared_bytes;
}

static Source write_default(const Job *job, const char *hint) {
  Candidate candidate;
  Source source = {0};
  ASSERT_OK(generator_complete(generator, job, NULL, hint, &candidate, &test_error));
  ASSERT_OK(generator_write(generator, job, candidate.variant, &source, &test_error));
  return source;
}

static size_t count_misfits(const Compiler *compiler, const Job *job, const Source *source) {
  Image image = {0};
  ASSERT_OK(compiler_compile(compiler, source, &image, &test_error));
  size_t misfits = 0;
  for (size_t i = 0; i < image.entries.count; i++) {
    const Entry *entry = &image.entries.items[i];
    if (entry->spill_bytes > 0 || !fills_an_sm(entry, &job->target.model)) {
      print_error("%s, %s: %s spills %u bytes; a block has %u threads and %u shared bytes\n",
                  job->template_path, job->problem, entry->name, entry->spill_bytes, entry->block,
                  entry->shared_bytes);
      misfits++;
    }
  }
  text_free(&image.code);
  return misfits;
}

/* Those of the defaults and of any shipped winner, unless `seen` has their sources. */
static size_t count_case_misfits(const Compiler *compiler, const Card *card,
                                 const Operation *operation, const gft_plan_options *options,
                                 Text *seen) {
  Request *request = NULL;
  ASSERT_OK(request_create(&request, operation, options, &test_error));
  Job job = request_job(request, &card->target);
  Subject subject = request_subject(request, &card->target.model);
  Result shipped;
  bool ships = shipped_winner(&subject, job.shape, &shipped);
  size_t misfits = 0;
  for (int hinted = 0; hinted <= ships; hinted++) {
    Source source = write_default(&job, hinted ? shipped.variant : NULL);
    if (strstr(text_string(seen), source.hash.hex) == NULL) {
      text_printf(seen, "%s ", source.hash.hex);
      misfits += count_misfits(compiler, &job, &source);
    }
    text_free(&source.text);
  }
  request_free(request);
  return misfits;
}

static void defaults_spill_nothing_and_fill_an_sm(void **state) {
  static const char *const TOWERS[][2] = {
      {"sumcheck", "tower128"}, {"mul", "tower128"}, {"dot", "tower32"}};
  Card card;
  ASSERT_OK(card_find(&card, generator, *state, &test_error));
  Compiler *compiler = test_nvrtc(card.target.model.capability);
  if (compiler_clmad_obstacle(compiler) != NULL) {
    compiler_close(compiler);
    skip();
  }
  size_t misfits = 0;
  Text seen = {0};
  const Operation *operation = NULL;
  for (size_t i = 0; (operation = operation_at(i)) != NULL; i++) {
    for (size_t k = 0; k < operation->case_count; k++) {
      misfits +=
          count_case_misfits(compiler, &card, operation, &operation->cases[k].options, &seen);
    }
  }
  for (size_t i = 0; i < COUNT_OF(TOWERS); i++) {
    ASSERT_OK(operation_find(&operation, TOWERS[i][0], &test_error));
    gft_plan_options options = operation->cases[0].options;
    options.field = TOWERS[i][1];
    misfits += count_case_misfits(compiler, &card, operation, &options, &seen);
  }
  text_free(&seen);
  compiler_close(compiler);
  assert_int_equal(misfits, 0);
}

static void narrow_cards_do_not_transform_with_hoppers_arithmetic(void **state) {
  (void)state;
  static const char *const CARDS[] = {"H200", "H20", "B300", "RTX 3090", "RTX 5090"};
  static const char *const OPERATIONS[] = {"ntt", "encode", "commit"};
  for (size_t i = 0; i < COUNT_OF(CARDS) * COUNT_OF(OPERATIONS); i++) {
    Card card;
    const Operation *operation = NULL;
    Request *request = NULL;
    ASSERT_OK(card_find(&card, generator, CARDS[i / COUNT_OF(OPERATIONS)], &test_error));
    ASSERT_OK(operation_find(&operation, OPERATIONS[i % COUNT_OF(OPERATIONS)], &test_error));
    ASSERT_OK(request_create(&request, operation, &operation->cases[0].options, &test_error));
    Job job = request_job(request, &card.target);
    Candidate usual;
    ASSERT_OK(generator_complete(generator, &job, NULL, NULL, &usual, &test_error));
    assert_int_equal(settings_keep(usual.variant, "clmul=clmad,karatsuba=0,reduce=fold"),
                     !model_is_narrow(&card.target.model));
    request_free(request);
  }
}

static void the_drivers_ratio_and_a_measured_rate_reach_the_generator(void **state) {
  (void)state;
  const Operation *ntt = NULL;
  Request *request = NULL;
  ASSERT_OK(operation_find(&ntt, "ntt", &test_error));
  ASSERT_OK(request_create(&request, ntt, &ntt->cases[0].options, &test_error));
  const Model models[] = {
      {.name = "New", .capability = 90, .fp64_ratio = 2},
      {.name = "New", .capability = 90, .fp64_ratio = 64},
      {.name = "New", .capability = 90, .fp64_ratio = 2, .clmad_rate = 2},
  };
  for (size_t i = 0; i < COUNT_OF(models); i++) {
    Job job = request_job(request, &(Target){.model = models[i], .max_shared_bytes = 227 << 10});
    Candidate usual;
    ASSERT_OK(generator_complete(generator, &job, NULL, NULL, &usual, &test_error));
    assert_int_equal(settings_keep(usual.variant, "reduce=fold"), i == 0);
  }
  request_free(request);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(defaults_spill_nothing_and_fill_an_sm, "B200"),
      cmocka_unit_test_prestate(defaults_spill_nothing_and_fill_an_sm, "RTX 5090"),
      cmocka_unit_test(narrow_cards_do_not_transform_with_hoppers_arithmetic),
      cmocka_unit_test(the_drivers_ratio_and_a_measured_rate_reach_the_generator),
  };
  return cmocka_run_group_tests(tests, open_generator, close_generator);
}
