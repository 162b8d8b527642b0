#include "runtime/core/choice.h"

#include "runtime/core/operation.h"

#include <stdlib.h>
#include <string.h>

/* Whether two sets of pins name an axis in common. */
static bool overlap(const char *pins, const char *others) {
  for (Setting pin; settings_next(&pins, &pin);) {
    const char *cursor = others;
    for (Setting other; settings_next(&cursor, &other);) {
      if (pin.name_length == other.name_length &&
          memcmp(pin.name, other.name, pin.name_length) == 0) {
        return true;
      }
    }
  }
  return false;
}

/* Whether a variant is of a baseline that neither the pins nor the winner call for. Its search may
 * well have been the only one to try a pinned value. */
static bool is_stray(const Operation *operation, const char *variant, const char *pins,
                     const char *winner) {
  for (size_t i = 0; i < operation->baseline_count; i++) {
    const char *baseline = operation->baselines[i].pins;
    if (settings_keep(variant, baseline) && !settings_keep(winner, baseline) &&
        !overlap(pins, baseline)) {
      return true;
    }
  }
  return false;
}

/* Replaces the winner with the fastest result at its shape that keeps the pins, if there is one. */
static void prefer_pinned(Store *store, const Operation *operation, const Subject *subject,
                          const char *pins, Result *best) {
  Results results = {0};
  if (store_results(store, subject, best->shape, &results, NULL) != GFT_OK) {
    return;
  }
  for (size_t i = 0; i < results.count; i++) {
    const Result *result = &results.items[i];
    if (result->standing == STANDING_CURRENT && settings_keep(result->variant, pins) &&
        !is_stray(operation, result->variant, pins, best->variant)) {
      *best = *result;
      break;
    }
  }
  free(results.items);
}

Choice choice_make(Store *store, const Request *request, const char *pins, const Model *model) {
  Subject subject = request_subject(request, model);
  const char *shape = text_string(&request->shape);
  Choice choice = {.origin = GFT_ORIGIN_MODEL};
  Result best = {0};
  bool found = false;
  /* A store that cannot be read is no reason to refuse a plan. */
  if (pins != NULL &&
      store_pinned_winner(store, &subject, shape, pins, &best, &found, NULL) == GFT_OK && found) {
    choice.origin = GFT_ORIGIN_REQUESTED;
  } else if (store_winner(store, &subject, shape, &best, &found, NULL) == GFT_OK && found) {
    choice.origin = strcmp(best.shape, shape) == 0 ? GFT_ORIGIN_TUNED : GFT_ORIGIN_NEAREST;
    if (pins != NULL) {
      prefer_pinned(store, request->operation, &subject, pins, &best);
    }
  } else if (shipped_winner(&subject, shape, &best)) {
    choice.origin = GFT_ORIGIN_SHIPPED;
  }
  if (choice.origin != GFT_ORIGIN_MODEL) {
    string_copy(choice.variant, sizeof choice.variant, best.variant);
  }
  if (pins != NULL) {
    choice.origin = GFT_ORIGIN_REQUESTED;
  }
  return choice;
}
