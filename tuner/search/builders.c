#include "tuner/search/builders.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "tuner/worker/worker.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A search with a budget lists a whole space only if that is quick. */
enum {
  ENUMERATION_LIMIT = 4000
};

void result_count_registers(Result *result, const Image *image) {
  for (size_t i = 0; i < image->entries.count; i++) {
    const Entry *entry = &image->entries.items[i];
    result->registers = (uint32_t)max_u64(result->registers, entry->registers);
    result->spill_bytes = (uint32_t)max_u64(result->spill_bytes, entry->spill_bytes);
  }
}

/* The template's defaults, and each hint as far as the pins allow. */
static gft_status find_seeds(Generator *generator, const Assignment *assignment, const char *pins,
                             Candidates *seeds, gft_error *error) {
  seeds->items = calloc(1 + MAX_HINTS, sizeof *seeds->items);
  if (seeds->items == NULL) {
    return FAIL_MEMORY(error);
  }
  for (size_t i = 0; i <= MAX_HINTS; i++) {
    const char *hint = i < MAX_HINTS ? assignment->hints[i] : NULL;
    if (hint == NULL || *hint != '\0') {
      TRY(generator_complete(generator, &assignment->job, pins, hint, &seeds->items[seeds->count],
                             error));
      seeds->count++;
    }
  }
  return GFT_OK;
}

static gft_status find_candidates(Generator *generator, const Assignment *assignment,
                                  const Task *task, const char *variant, Candidates *found,
                                  gft_error *error) {
  const char *pins = assignment->frontier.goals[task->goal].pins;
  size_t limit = assignment->frontier.exhaustive ? SIZE_MAX : ENUMERATION_LIMIT;
  switch (task->kind) {
  case TASK_SEED:
    return find_seeds(generator, assignment, pins, found, error);
  case TASK_ENUMERATE:
    return generator_enumerate(generator, &assignment->job, pins, limit, found, error);
  default:
    return generator_neighbours(generator, &assignment->job, pins, variant, found, error);
  }
}

/* A compiler fails in the same way for a bad source as for a full disk or a kill. So a failure is
 * the source's only if the compiler can build a sound and bulky one, and then fails again. */
static gft_status compile_fairly(const gft_context *context, const Source *source, Image *image,
                                 gft_error *error) {
  gft_status status = context->compile(context, source, image, error);
  if (status != GFT_ERROR_COMPILER) {
    return status;
  }
  Source control = {0};
  text_printf(&control.text, "#ifdef __CUDACC__\n__device__\n#endif\nchar bulk[1 << 20] = {1};\n");
  status = compiler_compile(context->compiler, &control, image, error);
  text_free(&control.text);
  text_free(&image->code);
  if (status != GFT_OK) {
    return FAIL(error, GFT_ERROR_IO,
                "the compiler fails even on a sound source: free some memory, or space in TMPDIR, "
                "and tune again. %s",
                error->message);
  }
  return context->compile(context, source, image, error);
}

/* The functions from here on are entered with the lock, and release it around their slow parts. */

static void list_variants(Builder *builder, Assignment *assignment, const Task *task) {
  char variant[VARIANT_CAPACITY];
  string_copy(variant, sizeof variant, task->trial != NULL ? task->trial->result.variant : "");
  Candidates found = {0};
  gft_error error;
  pthread_mutex_unlock(&builder->team->lock);
  gft_status status =
      find_candidates(builder->generator, assignment, task, variant, &found, &error);
  pthread_mutex_lock(&builder->team->lock);
  if (status == GFT_OK) {
    frontier_add(&assignment->frontier, task, &found);
  } else if (task->goal == 0) {
    assignment->error = error;
  } else {
    assignment->frontier.goals[task->goal].failures = UINT16_MAX; /* not for this problem */
  }
  free(found.items);
}

static Program *find_program(const Builders *builders, const Digest *source) {
  Program *program = builders->programs;
  while (program != NULL && strcmp(program->source.hex, source->hex) != 0) {
    program = program->next;
  }
  return program;
}

static Program *add_program(Builders *builders, const Job *job, const Digest *source) {
  Program *program = calloc(1, sizeof *program);
  if (program != NULL) {
    program->source = *source;
    program->template_path = job->template_path;
    program->next = builders->programs;
    builders->programs = program;
  }
  return program;
}

/* The machine's failures end the whole tune, since no later case would fare better. */
static void finish_program(Assignment *assignment, Program *program, gft_status status,
                           const gft_error *error) {
  program->finished = true;
  if (is_machine_failure(status)) {
    error_set(&program->error, GFT_ERROR_IO, "%s", error->message);
    assignment->error = program->error;
  } else if (status != GFT_OK) {
    program->error = *error;
  }
}

static void compile_program(Builders *builders, Assignment *assignment, Program *program,
                            const Source *source, double start) {
  gft_error error;
  pthread_mutex_unlock(&builders->lock);
  gft_status status = compile_fairly(builders->context, source, &program->image, &error);
  pthread_mutex_lock(&builders->lock);
  finish_program(assignment, program, status, &error);
  double *mean = &assignment->build_seconds;
  *mean += (clock_seconds() - start - *mean) * (*mean == 0 ? 1 : 0.2);
}

static bool recall(const Assignment *assignment, const Trial *trial, const Digest *source,
                   Result *result) {
  for (size_t i = 0; i < assignment->earlier.count; i++) {
    const Result *earlier = &assignment->earlier.items[i];
    if (strcmp(earlier->variant, trial->result.variant) == 0 &&
        strcmp(earlier->source.hex, source->hex) == 0) {
      *result = *earlier;
      return true;
    }
  }
  return false;
}

static void build(Builder *builder, Assignment *assignment, Trial *trial) {
  Builders *builders = builder->team;
  char variant[VARIANT_CAPACITY];
  string_copy(variant, sizeof variant, trial->result.variant);
  double start = clock_seconds();
  Source source = {0};
  gft_error error;
  pthread_mutex_unlock(&builders->lock);
  gft_status status =
      generator_write(builder->generator, &assignment->job, variant, &source, &error);
  pthread_mutex_lock(&builders->lock);

  Result earlier;
  Program *known = status == GFT_OK ? find_program(builders, &source.hash) : NULL;
  if (!trial->measured && status == GFT_OK && recall(assignment, trial, &source.hash, &earlier)) {
    frontier_record(&assignment->frontier, trial, &earlier, 0);
    trial->unsaved = true;
  }
  if (trial->measured && !trial->required) {
    trial->stage = STAGE_WAITING;
  } else {
    Program *program =
        known != NULL ? known : add_program(builders, &assignment->job, &source.hash);
    assignment->frontier.out_of_memory |= program == NULL;
    trial->program = program;
    trial->stage = program != NULL ? STAGE_WRITTEN : STAGE_WRITING;
    if (program != NULL && status != GFT_OK) {
      finish_program(assignment, program, status, &error);
    } else if (program != known) {
      compile_program(builders, assignment, program, &source, start);
    }
  }
  text_free(&source.text);
}

static bool take_in_phase(Assignment *rehearsal, Phase phase, Task *task) {
  rehearsal->frontier.phase = phase;
  return frontier_take_task(&rehearsal->frontier, task);
}

static size_t count_rehearsing(const Builders *builders) {
  size_t count = 0;
  for (const Assignment *later = builders->rehearsals; later != NULL; later = later->next) {
    count += later->busy;
  }
  return count;
}

/* The present case comes first. Once it has begun its last build, the next one's search starts.
 * Otherwise later cases get only what they must build however short their time, and from a third of
 * the builders, since a builder cannot be called back. */
static Assignment *take_task(Builders *builders, Task *task) {
  Assignment *present = builders->assignment;
  if (present == NULL || frontier_take_task(&present->frontier, task)) {
    return present;
  }
  Assignment *later = builders->rehearsals;
  if (later != NULL && present->frontier.phase != PHASE_OPEN &&
      take_in_phase(later, PHASE_OPEN, task)) {
    return later;
  }
  if (count_rehearsing(builders) >= builders->count / 3) {
    return NULL;
  }
  while (later != NULL && !take_in_phase(later, PHASE_OVERTIME, task)) {
    later = later->next;
  }
  return later;
}

static void *work(void *state) {
  Builder *builder = state;
  Builders *builders = builder->team;
  /* On Linux this is the thread's own priority. The worker must never wait for a processor. */
  const int courtesy = 5;
  setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + courtesy);
  gft_error error;
  gft_status status = generator_open(&builder->generator, &error);
  pthread_mutex_lock(&builders->lock);
  while (!builders->stopping) {
    Task task;
    Assignment *assignment = take_task(builders, &task);
    if (assignment == NULL) {
      pthread_cond_wait(&builders->changed, &builders->lock);
      continue;
    }
    assignment->busy++;
    if (status != GFT_OK) {
      assignment->error = error;
    } else if (task.kind == TASK_BUILD) {
      build(builder, assignment, task.trial);
    } else {
      list_variants(builder, assignment, &task);
    }
    assignment->busy--;
    pthread_cond_broadcast(&builders->changed);
  }
  pthread_mutex_unlock(&builders->lock);
  generator_close(builder->generator);
  return NULL;
}

gft_status builders_start(Builders *builders, const gft_context *context, size_t count,
                          gft_error *error) {
  *builders = (Builders){.context = context};
  pthread_mutex_init(&builders->lock, NULL);
  pthread_cond_init(&builders->changed, NULL);
  while (builders->count < min_u64(count, MAX_BUILDERS)) {
    Builder *builder = &builders->members[builders->count];
    builder->team = builders;
    int failure = pthread_create(&builder->thread, NULL, work, builder);
    if (failure != 0) {
      return FAIL(error, GFT_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    builders->count++;
  }
  return GFT_OK;
}

void builders_wait(Builders *builders, double seconds) {
  double end = clock_seconds() + seconds;
  struct timespec until = {.tv_sec = (time_t)end};
  until.tv_nsec = (long)(1e9 * (end - (double)until.tv_sec));
  pthread_cond_clockwait(&builders->changed, &builders->lock, CLOCK_MONOTONIC, &until);
}

static void release_retired(Builders *builders) {
  for (Assignment **link = &builders->retired; *link != NULL;) {
    Assignment *assignment = *link;
    if (assignment->busy == 0) {
      *link = assignment->next;
      frontier_free(&assignment->frontier);
      free(assignment->earlier.items);
      free(assignment);
    } else {
      link = &assignment->next;
    }
  }
}

void builders_retire(Builders *builders, Assignment *assignment) {
  if (builders->assignment == assignment) {
    builders->assignment = NULL;
  }
  assignment->next = builders->retired;
  builders->retired = assignment;
  release_retired(builders);
}

void builders_rehearse(Builders *builders, Assignment *assignment) {
  Assignment **link = &builders->rehearsals;
  while (*link != NULL) {
    link = &(*link)->next;
  }
  *link = assignment;
  pthread_cond_broadcast(&builders->changed);
}

static void end_first_rehearsal(Builders *builders) {
  Assignment *first = builders->rehearsals;
  builders->rehearsals = first->next;
  builders_retire(builders, first);
}

static bool any_has_template(const Assignment *list, const char *template_path) {
  while (list != NULL && strcmp(list->job.template_path, template_path) != 0) {
    list = list->next;
  }
  return list != NULL;
}

static void forget_programs(Builders *builders) {
  for (Program **link = &builders->programs; *link != NULL;) {
    Program *program = *link;
    if (program->finished && !any_has_template(builders->assignment, program->template_path) &&
        !any_has_template(builders->rehearsals, program->template_path)) {
      *link = program->next;
      text_free(&program->image.code);
      free(program);
    } else {
      link = &program->next;
    }
  }
}

void builders_assign(Builders *builders, Assignment *assignment) {
  while (builders->rehearsals != NULL && builders->rehearsals->number <= assignment->number) {
    assignment->build_seconds = builders->rehearsals->build_seconds;
    end_first_rehearsal(builders);
  }
  builders->assignment = assignment;
  forget_programs(builders);
  pthread_cond_broadcast(&builders->changed);
}

void builders_stop(Builders *builders) {
  pthread_mutex_lock(&builders->lock);
  builders->stopping = true;
  builders->assignment = NULL;
  pthread_cond_broadcast(&builders->changed);
  pthread_mutex_unlock(&builders->lock);
  for (size_t i = 0; i < builders->count; i++) {
    pthread_join(builders->members[i].thread, NULL);
  }
  while (builders->rehearsals != NULL) {
    end_first_rehearsal(builders);
  }
  release_retired(builders);
  forget_programs(builders);
  pthread_cond_destroy(&builders->changed);
  pthread_mutex_destroy(&builders->lock);
}
