/* The encoder's last pass, with its leaves hashed from shared memory. Producers transform a tile
 * into a buffer, and consumers hash it. pass.cu comes last, since steps.cu chooses the barrier
 * that the transform uses. */
#include "templates/commit/consumer.cu"
#include "templates/commit/producer.cu"
#include "templates/ntt/pass.cu"

#if BULK_COPIES
#include "templates/commit/bulk.cu"
#endif

DEVICE void produce(const CommitArguments *arguments, Step step, u32 thread, u32 form) {
#if BULK_COPIES
  if (moves_in_bulk(form)) {
    produce_in_bulk(arguments, step, thread, form);
    return;
  }
#endif
  produce_by_threads(arguments, step, thread, form);
}

#if SPECIALISED

DEVICE void run_producer(const CommitArguments *arguments, u32 thread, u32 form) {
  const Pass *pass = &arguments->pass;
  Step step = first_step(arguments);
  start_producing(arguments, step, thread, form);
  NO_UNROLL
  for (; step_exists(step); step = step_after(pass, step, form)) {
    produce(arguments, step, thread, form);
  }
}

DEVICE void run_consumer(const CommitArguments *arguments, u32 thread, u32 form) {
  const Pass *pass = &arguments->pass;
  Leaves leaves;
  start_consuming(&leaves, pass, thread, form);
  NO_UNROLL
  for (Step step = first_step(arguments); step_exists(step); step = step_after(pass, step, form)) {
    consume(arguments, step, thread, &leaves, form);
  }
}

/* Producer warps load the clmad pipe while consumer warps load the logic pipe. The shuffle shows
 * the compiler that a warp stays together, so that it uses uniform registers. */
DEVICE void run_steps(const CommitArguments *arguments, u32 form) {
  if (shuffle32(thread_index(), 0) >= CONSUMERS) {
    run_producer(arguments, thread_index() - CONSUMERS, form);
  } else {
    run_consumer(arguments, thread_index(), form);
  }
}

#else

/* The pipes overlap only between the blocks of an SM. */
DEVICE void run_steps(const CommitArguments *arguments, u32 form) {
  const Pass *pass = &arguments->pass;
  Step step = first_step(arguments);
  Leaves leaves;
  start_producing(arguments, step, thread_index(), form);
  start_consuming(&leaves, pass, thread_index(), form);
  NO_UNROLL
  for (; step_exists(step); step = step_after(pass, step, form)) {
    produce(arguments, step, thread_index(), form);
    consume(arguments, step, thread_index(), &leaves, form);
  }
}

#endif

#define HASHING_PASS_OF_FORM(name, form)                                                           \
  DEVICE void name(const CommitArguments *arguments) {                                             \
    run_steps(arguments, form);                                                                    \
  }

HASHING_PASS_OF_FORM(hashing_pass_any, FORM_ANY)
HASHING_PASS_OF_FORM(hashing_pass_4, 2 * FORM_COLUMN_BIT)
HASHING_PASS_OF_FORM(hashing_pass_8, 3 * FORM_COLUMN_BIT)
HASHING_PASS_OF_FORM(hashing_pass_4_short, 2 * FORM_COLUMN_BIT + FORM_SHORT)
HASHING_PASS_OF_FORM(hashing_pass_8_short, 3 * FORM_COLUMN_BIT + FORM_SHORT)
