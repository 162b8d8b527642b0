/* Registers and spills for a card that is not here, from NVRTC alone, on every processor. */
#include "tuner/explore/exploration.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "gen/compiler.h"
#include "tuner/processors.h"
#include "tuner/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  MAX_THREADS = 64
};

typedef struct Batch {
  const Compiler *compiler;
  Job job;
  double deadline;
  Candidates wanted;
  Result *found; /* one for each that is wanted */
  atomic_size_t next;
} Batch;

/* A variant that does not compile is just left without registers. */
static void compile_one(const Batch *batch, Generator *generator, size_t index) {
  Result *result = &batch->found[index];
  Source source = {0};
  Image image = {0};
  if (generator_write(generator, &batch->job, result->variant, &source, NULL) == GFT_OK &&
      compiler_compile(batch->compiler, &source, &image, NULL) == GFT_OK) {
    result_count_registers(result, &image);
  }
  text_free(&source.text);
  text_free(&image.code);
}

static void compile_share(Batch *batch, Generator *generator, Progress *progress) {
  size_t count = batch->wanted.count;
  for (size_t i; clock_seconds() < batch->deadline && (i = batch->next++) < count;) {
    if (progress != NULL) {
      progress_show(progress, (double)i / (double)count, "compiling, to count registers");
    }
    compile_one(batch, generator, i);
  }
}

static void *help(void *batch) {
  Generator *generator = NULL;
  if (generator_open(&generator, NULL) == GFT_OK) {
    compile_share(batch, generator, NULL);
    generator_close(generator);
  }
  return NULL;
}

static gft_status compile_batch(Exploration *exploration, Batch *batch, gft_error *error) {
  Results *findings = &exploration->findings;
  Result *items = realloc(findings->items, (findings->count + batch->wanted.count) * sizeof *items);
  if (items == NULL) {
    return FAIL_MEMORY(error);
  }
  findings->items = items;
  batch->found = items + findings->count;
  for (size_t i = 0; i < batch->wanted.count; i++) {
    batch->found[i] = (Result){0};
    string_copy(batch->found[i].variant, VARIANT_CAPACITY, batch->wanted.items[i].variant);
  }
  findings->count += batch->wanted.count;

  pthread_t helpers[MAX_THREADS];
  size_t count = 0;
  while (count + 1 < min_u64(min_u64(processor_count(), MAX_THREADS), batch->wanted.count) &&
         pthread_create(&helpers[count], NULL, help, batch) == 0) {
    count++;
  }
  Progress progress = {0};
  compile_share(batch, exploration->generator, &progress);
  while (count > 0) {
    pthread_join(helpers[--count], NULL);
  }
  progress_clear(&progress);
  if (batch->next < batch->wanted.count) {
    fprintf(stderr, "gftune: some registers are left out; a larger --budget would count them\n");
  }
  return GFT_OK;
}

/* Without a compiler that has the card's clmad, the report goes on without registers. */
static gft_status compile_if_able(Exploration *exploration, Batch *batch, gft_error *error) {
  CompilerOptions options = {.capability = exploration->target.model.capability};
  Compiler *compiler = NULL;
  gft_error absence;
  bool opened = compiler_open(&compiler, &options, &absence) == GFT_OK;
  const char *obstacle = opened ? NULL : absence.message;
  if (opened && exploration->target.clmad_obstacle == NULL) {
    obstacle = compiler_clmad_obstacle(compiler);
  }
  gft_status status = GFT_OK;
  if (obstacle != NULL) {
    fprintf(stderr, "gftune: registers and spills are left out: %s\n", obstacle);
  } else {
    fprintf(stderr, "gftune: compiling, to count registers; variants to go: %zu\n",
            batch->wanted.count);
    batch->compiler = compiler;
    status = compile_batch(exploration, batch, error);
  }
  compiler_close(compiler);
  return status;
}

gft_status exploration_compile(Exploration *exploration, gft_error *error) {
  Batch batch = {.job = request_job(exploration->cases.items[0], &exploration->target),
                 .deadline = exploration->deadline};
  gft_status status = exploration_ask_variants(exploration, "uncompiled", &batch.wanted, error);
  if (status == GFT_OK && batch.wanted.count > 0) {
    status = compile_if_able(exploration, &batch, error);
  }
  free(batch.wanted.items);
  return status;
}
