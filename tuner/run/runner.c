#include "tuner/run/runner.h"

#include "base/numbers.h"
#include "tuner/cases.h"
#include "tuner/flags.h"
#include "tuner/run/hooks.h"
#include "tuner/run/pipes.h"
#include "tuner/run/sources.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  DOWNLOAD_BYTES = 1 << 24,
  READ_AHEAD_BYTES = 1 << 27 /* of an input that streams: several chunks, even as text */
};

typedef struct Allocation {
  void *memory;
  bool on_host;
} Allocation;

typedef struct Holdings {
  gft_context *context;
  gft_pipeline *pipeline;
  Writer output;
  char flags[MAX_BUFFERS][2 + FLAG_NAME_CAPACITY]; /* as messages write them: "--key" */
  Allocation allocations[2 * MAX_BUFFERS];
  size_t allocation_count;
} Holdings;

static void release_all(Run *run) {
  Holdings *holdings = run->holdings;
  for (size_t i = 0; i < MAX_BUFFERS; i++) {
    input_close(run->inputs[i]);
    if (run->contents[i].data != NULL && call_operand(&run->call, i)->file_flag != NULL) {
      explicit_bzero(run->contents[i].data, run->contents[i].length);
    }
    text_free(&run->contents[i]);
  }
  for (size_t i = 0; i < holdings->allocation_count; i++) {
    if (holdings->allocations[i].on_host) {
      free(holdings->allocations[i].memory);
    } else {
      gft_free(holdings->context, holdings->allocations[i].memory);
    }
  }
  pipes_close();
  gft_pipeline_free(holdings->pipeline);
  gft_plan_free(run->plan);
  expr_free(run->draft.expr);
  writer_close(&holdings->output);
  gft_context_close(holdings->context);
}

const char *run_secret_path(const Run *run, size_t index) {
  const char *flag = call_operand(&run->call, index)->file_flag;
  return flag != NULL ? invocation_flag(run->invocation, flag) : NULL;
}

static gft_status open_pipes(const Run *run, gft_error *error) {
  const char *paths[MAX_BUFFERS];
  for (size_t i = 0; i < run->call.count; i++) {
    paths[i] = call_operand(&run->call, i)->literal ? run_secret_path(run, i) : run->sources[i];
  }
  bool streams = run->operation->streams != STREAMS_NOT || hooks_of(run->operation)->apply != NULL;
  return pipes_open(paths, run->call.count, streams ? READ_AHEAD_BYTES : SIZE_MAX, error);
}

static gft_status apply(Run *run, gft_error *error) {
  Holdings *holdings = run->holdings;
  TRY(format_parse(&run->format, invocation_flag(run->invocation, "format"), error));
  TRY(run_find_sources(run, error));
  run->call.names = run->names;
  Writer *output = &holdings->output;
  TRY(output_open(&output->file, invocation_flag(run->invocation, "output"), error));
  bool is_binary = run->format == FORMAT_RAW || run->format == FORMAT_NPY;
  output->format = is_binary && output_is_terminal(output->file) ? FORMAT_HEX : run->format;
  TRY(open_pipes(run, error));
  Step *own = hooks_of(run->operation)->apply;
  TRY((own != NULL ? own : run_apply)(run, error));
  return writer_commit(output, error);
}

gft_status run_execute(const Operation *operation, const Invocation *invocation, gft_error *error) {
  Holdings holdings = {0};
  Run run = {.invocation = invocation,
             .operation = operation,
             .draft = {.operation = operation, .options = invocation->options},
             .holdings = &holdings};
  gft_status status = apply(&run, error);
  release_all(&run);
  return status;
}

void run_set_option(Run *run, Member member, uint64_t value) {
  option_set_number(&run->draft.options, member, value);
  call_make_rules(&run->draft);
}

/* Keeps the name of a flag that is to do with an argument. */
static const char *spell_flag(const Run *run, size_t index, const char *name) {
  snprintf(run->holdings->flags[index], sizeof run->holdings->flags[index], "--%s", name);
  return run->holdings->flags[index];
}

Unit run_unit(const Run *run, size_t index) {
  const Operand *operand = call_operand(&run->call, index);
  if (operand_content(operand, &run->draft.options) == HOLDS_ELEMENTS) {
    return unit_element(&run->draft.field);
  }
  Unit unit = unit_bytes(operand_noun(operand).one, call_unit_bytes(&run->call, index));
  unit.integer = operand->holds == HOLDS_INDICES ||
                 (operand->holds == HOLDS_BITS && unit.bytes <= sizeof(Element));
  unit.any_file =
      hooks_of(run->operation)->any_file && (operand->optional || !run->draft.options.decrypt);
  const Parameter *width = parameter_find(run->operation, operand->width_from);
  if (width != NULL && !operand->literal && run_takes(run->operation, width)) {
    unit.sized_by = spell_flag(run, index, flag_of_parameter(width).name);
  }
  return unit;
}

static gft_status read_list(Run *run, size_t index, gft_error *error) {
  const char *list = run->sources[index];
  void *memory = NULL;
  uint64_t count = 0;
  TRY(run_alloc_host(run, (strlen(list) + 1) * sizeof(uint64_t), &memory, error));
  const uint64_t *numbers = memory;
  bool valid = parse_counts(list, memory, &count);
  for (uint64_t i = 0; valid && i < count; i++) {
    valid = numbers[i] <= UINT32_MAX;
    text_append(&run->contents[index], &(uint32_t){(uint32_t)numbers[i]}, sizeof(uint32_t));
  }
  if (!valid) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s takes numbers below 2^32 separated by commas, such as 0,5,17, not '%s'",
                run->names[index], list);
  }
  return text_check(&run->contents[index], error);
}

gft_status run_open(Run *run, size_t index, Unit unit, gft_error *error) {
  const Operand *operand = call_operand(&run->call, index);
  const char *source = run->sources[index];
  if (unit.bytes == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a %s of %s would be empty: check the other inputs",
                unit.name, source);
  }
  if (operand->literal && run_secret_path(run, index) == NULL) {
    run->names[index] = spell_flag(run, index, operand->flag);
    return operand->holds == HOLDS_INDICES
               ? read_list(run, index, error)
               : input_open_text(&run->inputs[index], run->names[index], source, unit, error);
  }
  Format format = operand->literal ? FORMAT_HEX : run->format;
  TRY(input_open(&run->inputs[index], source, format, unit, error));
  run->names[index] = input_name(run->inputs[index]);
  return GFT_OK;
}

/* Reading to the end leaves the contents allocated, even if they are empty. */
gft_status run_read(Run *run, size_t index, gft_error *error) {
  Text *contents = &run->contents[index];
  gft_status status =
      contents->data == NULL ? input_read_all(run->inputs[index], contents, error) : GFT_OK;
  /* The usual message might quote the secret, or advise a --format, which does not apply. */
  if (status == GFT_ERROR_ARGUMENT && run_secret_path(run, index) != NULL) {
    return FAIL(error, status,
                "%s must hold hexadecimal text, two digits a byte; `xxd -p` converts raw bytes",
                run->names[index]);
  }
  return status;
}

gft_status run_plan(Run *run, uint64_t size, gft_error *error) {
  TRY(invocation_open(run->invocation, &run->holdings->context, error));
  gft_context *context = run->holdings->context;
  gft_plan_options options = run->draft.options;
  options.size = size;
  TRY(gft_plan_create(&run->plan, context, run->operation->name, &options, error));
  note_missing_clmad(context);
  const char *trouble = store_trouble(context->store);
  if (trouble != NULL) {
    fprintf(stderr, "gftune: going on without the database: %s\n", trouble);
  }
  return GFT_OK;
}

static void hold(Holdings *holdings, Allocation allocation) {
  assert(holdings->allocation_count < COUNT_OF(holdings->allocations));
  holdings->allocations[holdings->allocation_count++] = allocation;
}

gft_status run_alloc_host(Run *run, uint64_t bytes, void **memory, gft_error *error) {
  *memory = malloc(max_u64(bytes, 1));
  hold(run->holdings, (Allocation){*memory, .on_host = true});
  return *memory != NULL ? GFT_OK : FAIL_MEMORY(error);
}

gft_status run_alloc(Run *run, uint64_t bytes, void **memory, gft_error *error) {
  TRY(gft_alloc(run->holdings->context, memory, bytes, error));
  hold(run->holdings, (Allocation){*memory, .on_host = false});
  return GFT_OK;
}

gft_status run_write(Run *run, Unit unit, const void *units, uint64_t count, gft_error *error) {
  return writer_write(&run->holdings->output, unit, units, count, error);
}

gft_status run_write_device(Run *run, Unit unit, const void *memory, uint64_t count,
                            gft_error *error) {
  uint64_t capacity = min_u64(count, divide_up(DOWNLOAD_BYTES, unit.bytes));
  void *piece = malloc(max_u64(capacity * unit.bytes, 1));
  gft_status status = piece != NULL ? GFT_OK : FAIL_MEMORY(error);
  for (uint64_t done = 0; done < count && status == GFT_OK; done += capacity) {
    uint64_t units = min_u64(capacity, count - done);
    status = gft_download(run->holdings->context, piece, (const char *)memory + done * unit.bytes,
                          units * unit.bytes, NULL, error);
    if (status == GFT_OK) {
      status = run_write(run, unit, piece, units, error);
    }
  }
  free(piece);
  return status;
}

gft_status run_pipeline(Run *run, gft_pipeline **pipeline, gft_error *error) {
  TRY(gft_pipeline_create(pipeline, run->holdings->context, NULL, error));
  run->holdings->pipeline = *pipeline;
  return GFT_OK;
}

static gft_status read_source(void *input, void *buffer, uint64_t capacity, uint64_t *count,
                              gft_error *error) {
  uint64_t unit_length = input_unit(input).bytes;
  TRY(input_read(input, buffer, capacity / unit_length, count, error));
  *count *= unit_length;
  return GFT_OK;
}

gft_source run_source(Input *input) {
  return (gft_source){.read = read_source, .user = input};
}
