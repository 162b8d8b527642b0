/* Where a prover's tables lie in its one piece of device memory. */
#include "provers/flock/prover/prover.h"

typedef struct Arena {
  uint8_t *start; /* NULL while it is only being measured */
  uint64_t used;
} Arena;

static void *take(Arena *arena, uint64_t bytes) {
  const uint64_t alignment = 256;
  void *place = arena->start != NULL ? arena->start + arena->used : NULL;
  arena->used += (bytes + alignment - 1) / alignment * alignment;
  return place;
}

static Gf128 *take_elements(Arena *arena, unsigned log_count) {
  return take(arena, sizeof(Gf128) << log_count);
}

uint64_t tables_place(Tables *tables, const Statement *statement, uint8_t *start) {
  Arena arena = {start, 0};
  const Profile *profile = &statement->profile;
  tables->a = take(&arena, table_bytes(statement));
  tables->b = take(&arena, table_bytes(statement));
  tables->z = take(&arena, table_bytes(statement));
  for (unsigned i = 0; i < profile->level_count; i++) {
    const Level *level = &profile->levels[i];
    tables->codewords[i] = take_elements(&arena, level->c + level->rate + level->k);
    tables->trees[i] = take(&arena, gft_merkle_tree_bytes(UINT64_C(1) << (level->c + level->rate)));
  }

  tables->e = take_elements(&arena, statement->k + 1);
  tables->u = take_elements(&arena, statement->k);
  tables->v = take_elements(&arena, statement->k);
  tables->wide_sums = take_elements(&arena, LOG_WIDE_ROW + 1);
  tables->g = take_elements(&arena, LOG_WIDE_ROW + 1);
  tables->h = take_elements(&arena, LOG_WIDE_ROW + 2);
  tables->weights = take_elements(&arena, LOG_ELEMENT_BITS + 1);

  const Level *first = &profile->levels[0];
  tables->f = take_elements(&arena, first->c);
  tables->w = take_elements(&arena, first->c);
  tables->y = take_elements(&arena, first->c);
  tables->folded = take_elements(&arena, first->c);
  tables->queried = take_elements(&arena, first->c + first->rate);
  return arena.used;
}
