#include "provers/flock/profile.h"

#include <stdint.h>
#include <string.h>

typedef struct Cell {
  uint8_t rate;
  uint16_t queries;
  uint8_t fold_bits;
} Cell;

/* A row for each m from 22 up, and a cell for each level. These are flock's own numbers, and no
 * simple rule gives them all. */
typedef Cell Cells[MAX_LOG_BITS - MIN_LOG_BITS + 1][MAX_LEVELS];

static const Cells FAST = {
    {{1, 218, 9}, {2, 106, 4}, {4, 53, 1}},
    {{1, 218, 10}, {2, 106, 5}, {3, 71, 2}},
    {{1, 218, 11}, {2, 106, 6}, {3, 71, 3}},
    {{1, 218, 12}, {2, 106, 7}, {3, 71, 4}, {4, 53, 1}},
    {{1, 218, 13}, {2, 106, 8}, {3, 71, 5}, {4, 53, 2}},
    {{1, 218, 14}, {2, 106, 9}, {3, 71, 6}, {4, 53, 3}},
    {{1, 218, 15}, {2, 106, 10}, {3, 71, 7}, {4, 53, 4}, {5, 43, 2}},
    {{1, 218, 16}, {2, 106, 11}, {3, 71, 8}, {4, 53, 5}, {5, 43, 3}},
    {{1, 218, 17}, {2, 106, 12}, {3, 71, 9}, {4, 53, 6}, {5, 43, 4}},
    {{1, 218, 18}, {2, 106, 13}, {3, 71, 10}, {4, 53, 7}, {5, 43, 5}, {6, 36, 3}},
    {{1, 218, 19}, {2, 106, 14}, {3, 71, 11}, {4, 53, 8}, {5, 43, 6}, {6, 36, 4}},
    {{1, 218, 20}, {2, 106, 15}, {3, 71, 12}, {4, 53, 9}, {5, 43, 7}, {6, 36, 5}},
    {{1, 218, 21}, {2, 106, 16}, {3, 71, 13}, {4, 53, 10}, {5, 43, 8}, {6, 36, 6}, {7, 32, 3}},
    {{1, 218, 22}, {2, 106, 17}, {3, 71, 14}, {4, 53, 11}, {5, 43, 9}, {6, 36, 7}, {7, 32, 4}},
};

static const Cells SLIM = {
    {{2, 90, 10}, {3, 60, 4}, {4, 45, 1}},
    {{2, 90, 11}, {3, 60, 5}, {4, 45, 2}},
    {{2, 90, 12}, {3, 60, 6}, {4, 45, 3}},
    {{2, 90, 13}, {3, 60, 7}, {4, 45, 4}, {5, 36, 2}},
    {{2, 90, 14}, {3, 60, 8}, {4, 45, 5}, {5, 36, 3}},
    {{2, 90, 15}, {3, 60, 9}, {4, 45, 6}, {5, 36, 4}},
    {{2, 90, 16}, {3, 60, 10}, {4, 45, 7}, {5, 36, 5}, {6, 31, 3}},
    {{2, 90, 17}, {3, 60, 11}, {4, 45, 8}, {5, 36, 6}, {6, 31, 4}},
    {{2, 90, 18}, {3, 60, 12}, {4, 45, 9}, {5, 36, 7}, {6, 31, 5}},
    {{2, 90, 19}, {3, 60, 13}, {4, 45, 10}, {5, 36, 8}, {6, 31, 6}, {7, 27, 3}},
    {{2, 90, 20}, {3, 60, 14}, {4, 45, 11}, {5, 36, 9}, {6, 31, 7}, {7, 27, 4}},
    {{2, 90, 21}, {3, 60, 15}, {4, 45, 12}, {5, 36, 10}, {6, 31, 8}, {7, 27, 5}},
    {{2, 90, 22}, {3, 60, 16}, {4, 45, 13}, {5, 36, 11}, {6, 31, 9}, {7, 27, 6}, {8, 24, 6}},
    {{2, 90, 23}, {3, 60, 17}, {4, 45, 14}, {5, 36, 12}, {6, 31, 10}, {7, 27, 7}, {8, 24, 7}},
};

static const Cells SECURE = {
    {{1, 298, 0}, {2, 187, 0}, {5, 131, 0}},
    {{1, 294, 1}, {2, 182, 0}, {4, 137, 0}},
    {{1, 292, 2}, {2, 180, 1}, {3, 151, 0}},
    {{1, 291, 3}, {2, 179, 2}, {3, 148, 0}, {5, 131, 0}},
    {{1, 290, 4}, {2, 178, 3}, {3, 147, 1}, {4, 137, 0}},
    {{1, 290, 5}, {2, 178, 4}, {3, 146, 2}, {4, 134, 0}},
    {{1, 290, 6}, {2, 178, 5}, {3, 145, 3}, {4, 133, 1}, {5, 131, 0}},
    {{1, 290, 7}, {2, 178, 6}, {3, 145, 4}, {4, 133, 2}, {5, 128, 0}},
    {{1, 290, 8}, {2, 178, 7}, {3, 145, 5}, {4, 132, 3}, {5, 127, 1}},
    {{1, 290, 9}, {2, 177, 8}, {3, 145, 6}, {4, 132, 4}, {5, 127, 2}, {6, 125, 0}},
    {{1, 290, 10}, {2, 177, 9}, {3, 145, 7}, {4, 132, 5}, {5, 126, 3}, {6, 124, 1}},
    {{1, 290, 11}, {2, 177, 10}, {3, 145, 8}, {4, 132, 6}, {5, 126, 4}, {6, 124, 2}},
    {{1, 290, 12}, {2, 177, 11}, {3, 145, 9}, {4, 132, 7}, {5, 126, 5}, {6, 124, 3}, {7, 123, 1}},
    {{1, 290, 13}, {2, 177, 12}, {3, 145, 10}, {4, 132, 8}, {5, 126, 6}, {6, 123, 4}, {7, 122, 2}},
};

/* In the order of their numbers. */
static const struct {
  const char *name;
  unsigned query_bits;
  unsigned samples;
  const Cells *cells;
} PROFILES[] = {{"fast", 0, 1, &FAST}, {"slim", 16, 1, &SLIM}, {"secure", 0, 0, &SECURE}};

static void fill(Profile *profile, unsigned number, unsigned m) {
  *profile = (Profile){.name = PROFILES[number].name, .number = number};
  unsigned c = m - 7; /* the witness has 2^c elements */
  for (unsigned i = 0; c > MAX_FINAL_LOG; i++) {
    Cell cell = (*PROFILES[number].cells)[m - MIN_LOG_BITS][i];
    unsigned k = i == 0 ? FIRST_LOG_LANES : LATER_LOG_LANES;
    c -= k;
    profile->levels[profile->level_count++] = (Level){
        .k = k,
        .c = c,
        .rate = cell.rate,
        .queries = cell.queries,
        .query_bits = PROFILES[number].query_bits,
        .fold_bits = cell.fold_bits,
        .samples = i == 0 ? 0 : PROFILES[number].samples,
    };
  }
}

bool profile_find(Profile *profile, const char *name, unsigned m) {
  for (unsigned number = 0; number < sizeof PROFILES / sizeof *PROFILES; number++) {
    if (strcmp(name, PROFILES[number].name) == 0 && m >= MIN_LOG_BITS && m <= MAX_LOG_BITS) {
      fill(profile, number, m);
      return true;
    }
  }
  return false;
}
