/* Transforming a step's tile into both its buffer and the codeword. */
#include "templates/commit/steps.cu"
#include "templates/merkle/merkle.cu"

/* Puts a thread's results in the buffer. Past the last lane go the bytes that pad a leaf, so that
 * consumers see only whole message blocks. */
DEVICE void fill_buffer(const CommitArguments *arguments, const Tile *tile, const Element *held,
                        u32 form) {
  Window last = last_window(&arguments->pass, form);
  if (!is_past_edge(&arguments->pass, tile)) {
    write_shared(tile, &last, held);
    return;
  }
  Element padding;
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
    u32 word = tile->thread % 4 * 4 + 2 * i;
    const Hashing *hashing = &arguments->tree.hashing;
    padding.word[i] = join32(leaf_padding(word, hashing), leaf_padding(word + 1, hashing));
  }
  NO_UNROLL
  for (u32 i = 0; i < HELD; i++) {
    *shared_element(tile, &last, tile->thread, i) = padding;
  }
}

/* Each thread loads and stores its own elements. A band's tiles share their twiddles' parts. */
DEVICE void produce_by_threads(const CommitArguments *arguments, Step step, u32 thread, u32 form) {
  const Pass *pass = &arguments->pass;
  Tile tile = tile_of(step, thread, form);
  Element held[HELD];
  LoadedParts parts = {0};
  if (step.across == 0) {
    parts = read_parts(pass, &tile, form);
  }
  read_global(pass, &tile, held);
  if (step.across == 0) {
    write_parts(pass, &tile, &parts, form);
    ASYNC_WAIT(0);
  }
  await_empty(step, form);
  if (is_reversed(&pass->from)) {
    write_reversed(pass, &tile, held);
    TILE_BARRIER();
  }
  transform_tile(pass, &tile, held, is_reversed(&pass->from), form);
  fill_buffer(arguments, &tile, held, form);
  announce_full(step);
  write_global(pass, &tile, held);
}

DEVICE void start_producing(const CommitArguments *arguments, Step step, u32 thread, u32 form) {
  Tile tile = tile_of(step, thread, form);
  start_pass(&arguments->pass, &tile);
}
