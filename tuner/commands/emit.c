/* gftune emit: a field's header, or an operation's kernel as source, PTX, a cubin or SASS. It
 * needs no GPU, and source needs no compiler. */
#include "db/upkeep.h"
#include "runtime/core/choice.h"
#include "tuner/card.h"
#include "tuner/cases.h"
#include "tuner/disassembler.h"
#include "tuner/output/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  USUAL_CAPABILITY = 90,
  NEWEST_CAPABILITY = 999
};

typedef struct Emission {
  const Invocation *invocation;
  DeviceInfo device; /* the GPU that is here, or one made up from --arch or --gpu */
  Target target;
  Cases cases;
  Store *store;
  Generator *generator;
  Compiler *compiler; /* not for source */
  Source source;
  Text output;
} Emission;

/* The shared memory that a block can have. An unknown card is given what the smaller ones have. */
static uint32_t shared_bytes_of(int capability) {
  const uint32_t kibibytes = capability < 80                         ? 64
                             : capability == 80                      ? 163
                             : capability >= 90 && capability <= 110 ? 227
                                                                     : 99;
  return kibibytes * 1024;
}

static gft_status parse_architecture(const char *text, int *capability, gft_error *error) {
  const char *digits = strncmp(text, "sm_", 3) == 0 ? text + 3 : text;
  char *end = NULL;
  long number = isdigit((unsigned char)digits[0]) ? strtol(digits, &end, 10) : 0;
  if (number < OLDEST_CAPABILITY || number > NEWEST_CAPABILITY || *end != '\0') {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--arch takes sm_%d or later, such as sm_90, not '%s'",
                OLDEST_CAPABILITY, text);
  }
  *capability = (int)number;
  return GFT_OK;
}

/* Describes the GPU that is here, unless there is none or --arch names another kind. */
static gft_status choose_device(const Invocation *invocation, DeviceInfo *info, gft_error *error) {
  const char *architecture = invocation_flag(invocation, "arch");
  int capability = 0;
  if (architecture != NULL) {
    TRY(parse_architecture(architecture, &capability, error));
  }
  int gpus = 0;
  if (invocation->device != NULL || device_count(&gpus, NULL) == GFT_OK) {
    TRY(device_describe(info, invocation->device != NULL ? invocation->device : "cuda", error));
    if (!info->is_host && (capability == 0 || capability == info->model.capability)) {
      return GFT_OK;
    }
  }
  if (capability == 0) {
    capability = USUAL_CAPABILITY;
    fprintf(stderr, "gftune: no GPU in use, so writing for sm_%d; --arch names another\n",
            capability);
  }
  *info =
      (DeviceInfo){.model.capability = capability, .max_shared_bytes = shared_bytes_of(capability)};
  compiler_architecture(capability, info->model.name);
  return GFT_OK;
}

static bool wants(const Emission *emission, const char *flag) {
  return invocation_flag(emission->invocation, flag) != NULL;
}

/* How many of the forms that need a compiler are asked for. */
static int compiled_forms(const Emission *emission) {
  return wants(emission, "ptx") + wants(emission, "cubin") + wants(emission, "sass");
}

/* Describes the card that --gpu names, as the database knows it if it has been tuned. */
static gft_status choose_card(Emission *emission, gft_error *error) {
  Card card;
  StoredCases stored;
  TRY(card_find(&card, emission->generator, invocation_flag(emission->invocation, "gpu"), error));
  TRY(store_cases(emission->store, &stored, error));
  DeviceInfo *device = &emission->device;
  *device =
      (DeviceInfo){.model = card.target.model, .max_shared_bytes = card.target.max_shared_bytes};
  for (size_t i = 0; i < stored.count; i++) {
    const Model *model = &stored.items[i].subject.model;
    if (card_is_model(&card.target.model, model)) {
      string_copy(device->model.name, sizeof device->model.name, model->name);
    }
  }
  stored_cases_free(&stored);
  return GFT_OK;
}

static gft_status check_usage(const Emission *emission, gft_error *error) {
  const Invocation *invocation = emission->invocation;
  bool compiled = compiled_forms(emission) > 0;
  const char *complaint = NULL;
  if (invocation->operand_count > 1) {
    complaint = "emit takes one operation, or none for a field's header";
  } else if (compiled_forms(emission) > 1) {
    complaint = "give only one of --ptx, --cubin and --sass";
  } else if (wants(emission, "gpu") && (wants(emission, "arch") || invocation->device != NULL)) {
    complaint = "--gpu names the card to write for: leave out --arch and --device";
  } else if (compiled && invocation->operand_count == 0) {
    complaint = "a header has no kernel to compile: name an operation, as in `emit mul --ptx`";
  } else if (wants(emission, "name") && invocation->operand_count == 1) {
    complaint = "--name is for a field's header: leave out the operation";
  } else if (wants(emission, "cubin") && !wants(emission, "output")) {
    complaint = "a cubin is not text: name a file for it with -o";
  } else if (invocation->json) {
    complaint = "emit writes code, not JSON: leave out --json";
  } else if (invocation->options.field != NULL && strcmp(invocation->options.field, "all") == 0) {
    complaint = "emit writes one field at a time";
  }
  return complaint == NULL ? GFT_OK : FAIL(error, GFT_ERROR_ARGUMENT, "%s", complaint);
}

static gft_status open_compiler(Emission *emission, gft_error *error) {
  const DeviceInfo *device = &emission->device;
  emission->target = (Target){device->model, device->max_shared_bytes, NULL};
  if (compiled_forms(emission) > 0) {
    CompilerOptions options = {.capability = device->model.capability};
    TRY(compiler_open(&emission->compiler, &options, error));
    emission->target.clmad_obstacle = compiler_clmad_obstacle(emission->compiler);
  } else if (emission->invocation->operand_count == 1 && device->model.capability < 80) {
    emission->target.clmad_obstacle = "clmad needs a card of sm_80 or later";
  }
  return GFT_OK;
}

static bool is_identifier(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') {
    length++;
  }
  return length > 0 && text[length] == '\0' && !isdigit((unsigned char)text[0]);
}

static gft_status write_header(Emission *emission, const Job *job, const char *hint,
                               gft_error *error) {
  const char *name = invocation_flag(emission->invocation, "name");
  if (name != NULL && !is_identifier(name)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--name takes a C++ identifier, not '%s'", name);
  }
  name = name != NULL ? name : emission->cases.items[0]->field.name;
  Text argument = {0};
  text_printf(&argument, "%s%s %s;%s", isdigit((unsigned char)name[0]) ? "field_" : "", name,
              text_string(&emission->cases.pins), hint);
  gft_status status = text_check(&argument, error);
  if (status == GFT_OK) {
    status = generator_call(emission->generator, "gen.header", "write", job, argument.data,
                            &emission->output, error);
  }
  text_free(&argument);
  return status;
}

static gft_status write_kernel(Emission *emission, const Job *job, const char *hint,
                               gft_error *error) {
  Candidate candidate;
  Source *source = &emission->source;
  TRY(generator_complete(emission->generator, job, cases_pins(&emission->cases), hint, &candidate,
                         error));
  if (job->target.clmad_obstacle != NULL) {
    fprintf(stderr, "gftune: writing without clmad: %s\n", job->target.clmad_obstacle);
  }
  TRY(generator_write(emission->generator, job, candidate.variant, source, error));
  if (wants(emission, "ptx")) {
    return compiler_ptx(emission->compiler, source, &emission->output, error);
  }
  if (compiled_forms(emission) > 0) {
    Image image = {0};
    gft_status status = compiler_compile(emission->compiler, source, &image, error);
    if (status == GFT_OK && wants(emission, "sass")) {
      status = disassemble(&image.code, &emission->output, error);
      text_free(&image.code);
    } else {
      emission->output = image.code;
    }
    return status;
  }
  text_append(&emission->output, source->text.data, source->text.length);
  return GFT_OK;
}

static gft_status emit(Emission *emission, gft_error *error) {
  TRY(check_usage(emission, error));
  TRY(store_open(&emission->store, emission->invocation->database, STORE_SERVE, error));
  TRY(generator_open(&emission->generator, error));
  TRY(wants(emission, "gpu") ? choose_card(emission, error)
                             : choose_device(emission->invocation, &emission->device, error));
  /* A header takes the arithmetic that wins with nothing else beside it. */
  static const char *const arithmetic_alone[] = {"mulchain"};
  Invocation asked = *emission->invocation;
  bool header = asked.operand_count == 0;
  asked.operands = header ? arithmetic_alone : asked.operands;
  asked.operand_count = 1;
  TRY(cases_select(&emission->cases, &asked, &emission->device, error));
  TRY(open_compiler(emission, error));

  const Request *request = emission->cases.items[0];
  Choice choice =
      choice_make(emission->store, request, cases_pins(&emission->cases), &emission->device.model);
  Job job = request_job(request, &emission->target);
  TRY((header ? write_header : write_kernel)(emission, &job, choice.variant, error));
  return output_text(invocation_flag(emission->invocation, "output"), &emission->output, error);
}

static gft_status run(const Invocation *invocation, gft_error *error) {
  Emission emission = {.invocation = invocation};
  gft_status status = emit(&emission, error);
  text_free(&emission.output);
  text_free(&emission.source.text);
  compiler_close(emission.compiler);
  generator_close(emission.generator);
  store_close(emission.store);
  cases_free(&emission.cases);
  return status;
}

static const Flag FLAGS[] = {
    {"arch", "sm_NN", "the kind of GPU to write for; the default is this one, or else sm_90"},
    {"gpu", "MODEL", "a card to write for, such as the H200 or RTX 5090"},
    {"ptx", NULL, "write the kernel's PTX"},
    {"cubin", NULL, "write the compiled kernel, for cuobjdump and nvdisasm"},
    {"sass", NULL, "write the kernel's machine instructions, through nvdisasm"},
    {"name", "NAME", "the header's namespace; the default is the field's name"},
    {"output", "FILE", "where to write; the default is standard output"},
};

const Command EMIT_COMMAND = {
    .name = "emit",
    .operands = "[OP]",
    .summary = "write a field's header of device functions, or an operation's kernel",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .takes_plan_options = true,
    .run = run,
};
