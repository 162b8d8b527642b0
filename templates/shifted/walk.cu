/* A thread's way through its warp's run. The text that includes this first defines what an entry
 * gives, a `Term`, and what those add up to, a `Sum`:
 *
 *   Term load_term(const ShiftedArguments *, u32 entry)
 *   Sum add_term(Sum, Term)
 */

typedef struct Walk {
  SliceRun run; /* what is left of it, from the thread's own lane on */
  u32 owner;    /* of the last piece */
} Walk;

/* A warp past the last run gets no slices. */
DEVICE Walk start_walk(const ShiftedArguments *arguments) {
  u32 warp = block_index() * (BLOCK / WARP) + thread_index() / WARP;
  Walk walk = {{0}};
  if (warp < arguments->slices.run_count) {
    walk.run = arguments->slices.runs[warp];
  }
  walk.run.first_entry += thread_index() % WARP;
  walk.run.first_piece += thread_index() % WARP;
  return walk;
}

/* Adds `count` entries. All their loads start before any is waited for. */
DEVICE Sum add_entries(const ShiftedArguments *arguments, Walk *walk, Sum sum, u32 count) {
  Term terms[ITEMS];
  UNROLL
  for (u32 i = 0; i < count; i++) {
    terms[i] = load_term(arguments, walk->run.first_entry + i * WARP);
  }
  walk->run.first_entry += count * WARP;
  UNROLL
  for (u32 i = 0; i < count; i++) {
    sum = add_term(sum, terms[i]);
  }
  return sum;
}

/* Adds the thread's next piece to `sum`, and sets the walk's owner. */
DEVICE Sum add_piece(const ShiftedArguments *arguments, Walk *walk, Sum sum) {
  walk->owner = load_streaming32(arguments->slices.owners + walk->run.first_piece);
  walk->run.first_piece += WARP;
  walk->run.slices--;
  u32 left = walk->run.length;
  NO_UNROLL
  for (; left >= ITEMS; left -= ITEMS) {
    sum = add_entries(arguments, walk, sum, ITEMS);
  }
  UNROLL
  for (u32 count = ITEMS / 2; count > 0; count /= 2) {
    if (left & count) {
      sum = add_entries(arguments, walk, sum, count);
    }
  }
  return sum;
}
