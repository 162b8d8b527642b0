#include "tuner/run/runner.h"

#include "base/numbers.h"
#include "tuner/cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  DOWNLOAD_BYTES = 1 << 24
};

typedef enum HeldKind {
  HELD_INPUT,
  HELD_PLAN,
  HELD_PIPELINE,
  HELD_HOST_MEMORY,
  HELD_DEVICE_MEMORY
} HeldKind;

typedef struct Held {
  struct Held *older;
  HeldKind kind;
  void *object;
} Held;

typedef struct Holdings {
  gft_context *context;
  Writer output;
  Held *newest;
} Holdings;

static void release(const Holdings *holdings, HeldKind kind, void *object) {
  switch (kind) {
  case HELD_INPUT:
    input_close(object);
    break;
  case HELD_PLAN:
    gft_plan_free(object);
    break;
  case HELD_PIPELINE:
    gft_pipeline_free(object);
    break;
  case HELD_HOST_MEMORY:
    free(object);
    break;
  case HELD_DEVICE_MEMORY:
    gft_free(holdings->context, object);
    break;
  }
}

/* Keeps an object until the run ends, or releases it now if it cannot. */
static gft_status hold(Run *run, HeldKind kind, void *object, gft_error *error) {
  Held *held = malloc(sizeof *held);
  if (held == NULL) {
    release(run->holdings, kind, object);
    return FAIL_MEMORY(error);
  }
  *held = (Held){run->holdings->newest, kind, object};
  run->holdings->newest = held;
  return GFT_OK;
}

static void release_all(Holdings *holdings) {
  while (holdings->newest != NULL) {
    Held *held = holdings->newest;
    holdings->newest = held->older;
    release(holdings, held->kind, held->object);
    free(held);
  }
  writer_close(&holdings->output);
  gft_context_close(holdings->context);
}

gft_status runner_execute(const Runner *runner, const Operation *operation,
                          const Invocation *invocation, gft_error *error) {
  Holdings holdings = {0};
  Run run = {.invocation = invocation,
             .operation = operation,
             .paths = invocation->operands + 1,
             .path_count = invocation->operand_count - 1,
             .options = invocation->options,
             .holdings = &holdings};
  TRY(field_parse(&run.field, run.options.field, error));
  TRY(format_parse(&run.format, invocation_flag(invocation, "format"), error));
  TRY(output_open(&holdings.output.file, invocation_flag(invocation, "output"), error));
  bool is_binary = run.format == FORMAT_RAW || run.format == FORMAT_NPY;
  holdings.output.format =
      is_binary && output_is_terminal(holdings.output.file) ? FORMAT_HEX : run.format;
  gft_status status = runner->run(&run, error);
  if (status == GFT_OK) {
    status = writer_commit(&holdings.output, error);
  }
  release_all(&holdings);
  return status;
}

gft_status run_require(const Run *run, const char *flag, const char **value, gft_error *error) {
  *value = invocation_flag(run->invocation, flag);
  if (*value == NULL) {
    const char *name = run->operation->name;
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s needs --%s: gftune run %s %s", name, flag, name,
                runner_find(name)->usage);
  }
  return GFT_OK;
}

gft_status run_open(Run *run, const char *path, Unit unit, Input **input, gft_error *error) {
  TRY(input_open(input, path, run->format, unit, error));
  return hold(run, HELD_INPUT, *input, error);
}

gft_status run_read(Run *run, const char *path, Unit unit, Data *data, gft_error *error) {
  Input *input = NULL;
  TRY(run_open(run, path, unit, &input, error));
  Text units = {0};
  gft_status status = input_read_all(input, &units, error);
  if (status != GFT_OK) {
    text_free(&units);
    return status;
  }
  *data = (Data){input_name(input), units.data, units.length, units.length / unit.bytes};
  return hold(run, HELD_HOST_MEMORY, units.data, error);
}

gft_status run_hex_flag(const Run *run, const char *flag, void *bytes, size_t count,
                        gft_error *error) {
  const char *text = NULL;
  TRY(run_require(run, flag, &text, error));
  Text name = {0};
  Text value = {0};
  Input *input = NULL;
  text_printf(&name, "--%s", flag);
  gft_status status =
      input_open_text(&input, text_string(&name), text, unit_bytes("byte", 1), error);
  if (status == GFT_OK) {
    status = input_read_all(input, &value, error);
  }
  if (status == GFT_OK && value.length != count) {
    status = FAIL(error, GFT_ERROR_ARGUMENT, "--%s takes %zu hexadecimal digits, not %zu", flag,
                  2 * count, 2 * value.length);
  }
  if (status == GFT_OK) {
    memcpy(bytes, value.data, count);
  }
  input_close(input);
  text_free(&value);
  text_free(&name);
  return status;
}

gft_status run_expect_variables(const Run *run, gft_error *error) {
  const char *text = NULL;
  TRY(run_require(run, "expr", &text, error));
  Expr *expr = NULL;
  TRY(expr_parse(&expr, text, &run->field, error));
  unsigned count = expr_variable_count(expr);
  gft_status status = GFT_OK;
  if (count == 0) {
    status = FAIL(error, GFT_ERROR_ARGUMENT, "the expression needs a variable, such as a");
  } else if (count != run->path_count) {
    Text names = {0};
    for (unsigned i = 0; i < count; i++) {
      text_printf(&names, "%s%s", i > 0 ? ", " : "", expr_variable_name(expr, i));
    }
    status = FAIL(error, GFT_ERROR_ARGUMENT,
                  "name one input for each variable, in the order %s: that is %u, not %zu",
                  text_string(&names), count, run->path_count);
    text_free(&names);
  }
  expr_free(expr);
  Text note = {0};
  expr_write_note(text, run->options.field, &note);
  if (status == GFT_OK && note.length > 0) {
    fprintf(stderr, "gftune: %s\n", note.data);
  }
  text_free(&note);
  return status;
}

/* The context is opened on first use, so that bad input is reported before the device starts. */
static gft_status run_context(Run *run, gft_context **context, gft_error *error) {
  if (run->holdings->context == NULL) {
    TRY(invocation_open(run->invocation, &run->holdings->context, error));
  }
  *context = run->holdings->context;
  return GFT_OK;
}

gft_status run_plan(Run *run, uint64_t size, gft_plan **plan, gft_launch *launch,
                    gft_error *error) {
  gft_context *context = NULL;
  TRY(run_context(run, &context, error));
  gft_plan_options options = run->options;
  options.size = size;
  TRY(gft_plan_create(plan, context, run->operation->name, &options, error));
  TRY(hold(run, HELD_PLAN, *plan, error));
  note_missing_clmad(context);
  const char *trouble = store_trouble(context->store);
  if (trouble != NULL) {
    fprintf(stderr, "gftune: going on without the database: %s\n", trouble);
  }
  if (launch == NULL) {
    return GFT_OK;
  }
  *launch = (gft_launch){.scratch_bytes = gft_plan_scratch_bytes(*plan, size)};
  return run_alloc(run, launch->scratch_bytes, &launch->scratch, error);
}

gft_status run_alloc_host(Run *run, uint64_t bytes, void **memory, gft_error *error) {
  *memory = malloc(max_u64(bytes, 1));
  if (*memory == NULL) {
    return FAIL_MEMORY(error);
  }
  return hold(run, HELD_HOST_MEMORY, *memory, error);
}

gft_status run_alloc(Run *run, uint64_t bytes, void **memory, gft_error *error) {
  gft_context *context = NULL;
  TRY(run_context(run, &context, error));
  TRY(gft_alloc(context, memory, bytes, error));
  return hold(run, HELD_DEVICE_MEMORY, *memory, error);
}

gft_status run_upload(Run *run, const Data *data, void **memory, gft_error *error) {
  TRY(run_alloc(run, data->length, memory, error));
  return gft_upload(run->holdings->context, *memory, data->bytes, data->length, NULL, error);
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
  gft_context *context = NULL;
  TRY(run_context(run, &context, error));
  TRY(gft_pipeline_create(pipeline, context, NULL, error));
  return hold(run, HELD_PIPELINE, *pipeline, error);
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

static gft_status write_sink(void *user, const void *buffer, uint64_t count, gft_error *error) {
  Run *run = user;
  return run_write(run, unit_element(&run->field), buffer, count / run->field.bytes, error);
}

gft_sink run_sink(Run *run) {
  return (gft_sink){.write = write_sink, .user = run};
}
