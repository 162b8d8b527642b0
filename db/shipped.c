#include "db/shipped.h"

#include "base/embedded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char FOLDER[] = "db/shipped/";
static const double NANOSECOND = 1e-9;
static const double SPREAD_UNIT = 1e-4;

/* Each `take` reads the column at *cursor and moves to the next, but never past the line's end. */
static size_t take(const char **cursor) {
  size_t length = strcspn(*cursor, "\t\r\n");
  *cursor += length + ((*cursor)[length] == '\t');
  return length;
}

static bool take_equal(const char **cursor, const char *expected) {
  const char *start = *cursor;
  size_t length = take(cursor);
  return length == strlen(expected) && memcmp(start, expected, length) == 0;
}

static void take_text(const char **cursor, char *text, size_t capacity) {
  const char *start = *cursor;
  size_t length = take(cursor);
  string_copy(text, length < capacity ? length + 1 : capacity, start);
}

static uint64_t take_number(const char **cursor) {
  char digits[24];
  take_text(cursor, digits, sizeof digits);
  return strtoull(digits, NULL, 10);
}

static const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
  return end + (*end == '\n');
}

bool shipped_model(const char *text, Model *model) {
  if (!take_equal(&text, "model")) {
    return false;
  }
  *model = (Model){0};
  take_text(&text, model->name, sizeof model->name);
  model->capability = (int)take_number(&text);
  model->sm_count = (int)take_number(&text);
  return true;
}

const char *shipped_text_at(size_t index, Model *model) {
  for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
    const EmbeddedFile *file = &EMBEDDED_FILES[i];
    if (strncmp(file->path, FOLDER, strlen(FOLDER)) == 0 && shipped_model(file->text, model) &&
        index-- == 0) {
      return file->text;
    }
  }
  return NULL;
}

/* The line after the nearest case of this problem, or NULL. */
static const char *find_case(const char *text, const char *operation, const char *problem,
                             const char *shape, char nearest_shape[SHAPE_CAPACITY]) {
  const char *found = NULL;
  double nearest = INFINITY;
  for (const char *line = text; *line != '\0'; line = next_line(line)) {
    const char *cursor = line;
    if (!take_equal(&cursor, "case") || !take_equal(&cursor, operation) ||
        !take_equal(&cursor, problem)) {
      continue;
    }
    char measured[SHAPE_CAPACITY];
    take_text(&cursor, measured, sizeof measured);
    double distance = shape_distance(shape, measured);
    if (distance < nearest) {
      nearest = distance;
      found = next_line(line);
      string_copy(nearest_shape, SHAPE_CAPACITY, measured);
    }
  }
  return found;
}

/* Reads a result's line, if `line` is one, into all of `result` but its shape. */
static bool read_result(const char *line, Result *result) {
  if (line == NULL || *line < '0' || *line > '9') {
    return false;
  }
  result->seconds = (double)take_number(&line) * NANOSECOND;
  result->spread = (double)take_number(&line) * SPREAD_UNIT;
  result->registers = (uint32_t)take_number(&line);
  result->spill_bytes = (uint32_t)take_number(&line);
  take_text(&line, result->variant, sizeof result->variant);
  return true;
}

gft_status shipped_results(const char *text, const char *operation, const char *problem,
                           const char *shape, Results *results, gft_error *error) {
  Result result = {0};
  Text items = {0};
  const char *line = find_case(text, operation, problem, shape, result.shape);
  for (; read_result(line, &result); line = next_line(line)) {
    text_append(&items, &result, sizeof result);
  }
  if (items.failed) {
    text_free(&items);
    return FAIL_MEMORY(error);
  }
  *results = (Results){.items = (Result *)items.data, .count = items.length / sizeof result};
  return GFT_OK;
}

/* The first number in a model's name. */
static unsigned long model_number(const Model *model) {
  return strtoul(model->name + strcspn(model->name, "0123456789"), NULL, 10);
}

Kinship shipped_kinship(const Model *shipped, const Model *wanted) {
  if (shipped->capability == wanted->capability && strcmp(shipped->name, wanted->name) == 0) {
    return KIN_SAME;
  }
  if (model_is_narrow(shipped) != model_is_narrow(wanted)) {
    return KIN_NONE;
  }
  if (model_is_imitated(shipped)) {
    const int first_with_clmad = 80;
    return wanted->capability >= first_with_clmad ? KIN_IMITATED : KIN_NONE;
  }
  if (shipped->capability != wanted->capability) {
    return KIN_NONE;
  }
  return model_number(shipped) == model_number(wanted) ? KIN_NAMESAKE : KIN_SIBLING;
}

/* How well a shipped winner suits a plan. */
typedef struct Fit {
  Kinship kin;
  double distance;
} Fit;

/* Real cards come before imitations, then the nearer shape, then the nearer kin. */
static bool fits_better(Fit a, Fit b) {
  if (a.kin < KIN_IMITATED && b.kin < KIN_IMITATED && a.distance != b.distance) {
    return a.distance < b.distance;
  }
  return a.kin < b.kin;
}

/* An imitation's winner serves only its own shape, since the defaults come from the imitations too,
 * and follow the shape. */
bool shipped_choose(const Subject *subject, const char *shape, Result *winner, Model *measured_on) {
  Fit best = {.kin = KIN_NONE};
  Model model;
  const char *text = NULL;
  for (size_t i = 0; (text = shipped_text_at(i, &model)) != NULL; i++) {
    Kinship kin = shipped_kinship(&model, &subject->model);
    Result found = {0};
    if (kin == KIN_NONE ||
        !read_result(find_case(text, subject->operation, subject->problem, shape, found.shape),
                     &found)) {
      continue;
    }
    Fit fit = {kin, shape_distance(shape, found.shape)};
    bool serves = !model_is_imitated(&model) || strcmp(shape, found.shape) == 0;
    if (serves && fits_better(fit, best)) {
      best = fit;
      *winner = found;
      *measured_on = model;
    }
  }
  return best.kin != KIN_NONE;
}

bool shipped_winner(const Subject *subject, const char *shape, Result *winner) {
  Model measured_on;
  return shipped_choose(subject, shape, winner, &measured_on);
}

void shipped_write_model(Text *text, const Model *model) {
  text_printf(text, "model\t%s\t%d\t%d\n", model->name, model->capability, model->sm_count);
  text_printf(text,
              "# Written by `gftune db export --format shipped`. Under each case, best first:\n"
              "# nanoseconds, spread in hundredths of a percent, registers, spilled bytes, "
              "variant.\n");
  if (model_is_imitated(model)) {
    text_printf(text, "# The times are estimates from `gftune tune --imitate`.\n");
  }
}

void shipped_write_case(Text *text, const Subject *subject, const char *shape) {
  text_printf(text, "case\t%s\t%s\t%s\n", subject->operation, subject->problem, shape);
}

void shipped_write_result(Text *text, const Result *result) {
  text_printf(text, "%lld\t%lld\t%u\t%u\t%s\n", llround(result->seconds / NANOSECOND),
              llround(result->spread / SPREAD_UNIT), result->registers, result->spill_bytes,
              result->variant);
}
