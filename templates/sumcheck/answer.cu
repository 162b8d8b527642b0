/* Adds up the threads' sums, and sends the grid to the host. */
#include "templates/common/sum.cu"
#include "templates/sumcheck/grid.cu"

/* Adds the block's sums to the totals. They go through shared memory so that the atomics of a warp
 * touch adjacent words. */
DEVICE void add_to_totals(Pass pass, const Sum *sums, Element *shared, Totals *totals) {
  UNROLL
  for (u32 point = 0; point < pass.points; point++) {
    Element sum = gf_warp_leave(warp_sum(gf_reduce_add(sums[point].products, sums[point].others)));
    if (thread_index() % WARP == 0) {
      shared[thread_index() / WARP * pass.points + point] = sum;
    }
  }
  block_barrier();
  u32 warps = pass.slice_threads / WARP;
  for (u32 word = thread_index(); word < pass.slices * pass.points * ELEMENT_WORDS;
       word += pass_threads(pass)) {
    u32 point = word / ELEMENT_WORDS;
    const Element *first = shared + point / pass.points * warps * pass.points;
    u64 total = 0;
    for (u32 warp = 0; warp < warps; warp++) {
      total ^= first[warp * pass.points + point % pass.points].word[word % ELEMENT_WORDS];
    }
    atomic_xor64(&totals->words[word], total);
  }
}

/* Tells the host, which is polling, that the block has written the answer. */
DEVICE void send_receipt(const PassArguments *arguments) {
  block_barrier();
  if (thread_index() == 0) {
    fence_system();
    *(volatile u64 *)arguments->receipt = arguments->ticket;
  }
}

/* Whether every other block has added to the totals. `shared` is a word that nothing else uses. */
DEVICE bool finishes_last(Totals *totals, u32 *shared) {
  block_barrier();
  if (thread_index() == 0) {
    fence_device();
    *shared = atomic_add32(&totals->finished_blocks, 1);
    fence_device();
  }
  block_barrier();
  return *shared == block_count() - 1;
}

/* Moves the totals to the host, and leaves zeros for the next pass. */
DEVICE void send_totals(Pass pass, const PassArguments *arguments) {
  Totals *totals = arguments->totals;
  for (u32 word = thread_index(); word < pass.slices * pass.points * ELEMENT_WORDS;
       word += pass_threads(pass)) {
    ((u64 *)arguments->answer)[word] = load_coherent64(&totals->words[word]);
    totals->words[word] = 0;
  }
  if (thread_index() == 0) {
    totals->finished_blocks = 0;
  }
  send_receipt(arguments);
}

/* Every thread ends a pass with this. It takes over the shared memory, so a barrier comes first. */
DEVICE void answer(Pass pass, const PassArguments *arguments, const Sum *sums) {
  add_to_totals(pass, sums, (Element *)((u8 *)shared_memory() + WEIGHTS_BYTES), arguments->totals);
  if (finishes_last(arguments->totals, (u32 *)shared_memory())) {
    send_totals(pass, arguments);
  }
}
