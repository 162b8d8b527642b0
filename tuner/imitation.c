#include "tuner/imitation.h"

#include "base/embedded.h"
#include "base/numbers.h"
#include "tuner/output/wrap.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  HOPPER = 90,
  HOPPER_THREADS = 2048,
  HOPPER_SHARED_BYTES = 228 << 10,
  RESERVED_SHARED_BYTES = 1024, /* by the driver, for each block */
  SHARED_UNIT = 128,
  SM_REGISTERS = 65536
};

/* The prelude ends with the line that starts so. */
static const char PRELUDE_END[] = "\n#define OPAQUE_TABLE ";

/* Of variants that memory bounds alike, the one with the most time to spare is the safest choice.
 * So this share of its time is added to that of the traffic. */
static const double TIE_BREAK = 1e-3;

static uint64_t resident_blocks(const Entry *entry, uint32_t sm_threads, uint32_t sm_shared_bytes) {
  uint64_t by_registers = SM_REGISTERS / (round_up(max_u64(entry->registers, 1), 8) * entry->block);
  uint64_t by_memory = sm_shared_bytes / (entry->shared_bytes + RESERVED_SHARED_BYTES);
  return max_u64(1, min_u64(min_u64(by_registers, by_memory), sm_threads / entry->block));
}

/* Has a kernel ask for just so much shared memory that no more of its blocks fit on Hopper's SM
 * than on the card's. */
static void limit_residence(Entry *entry, const Model *card) {
  uint64_t there = resident_blocks(entry, card->sm_threads, card->sm_shared_bytes);
  if (there < resident_blocks(entry, HOPPER_THREADS, HOPPER_SHARED_BYTES)) {
    uint64_t too_much = round_up(HOPPER_SHARED_BYTES / (there + 1) + 1, SHARED_UNIT);
    entry->shared_bytes = (uint32_t)(too_much - RESERVED_SHARED_BYTES);
  }
}

static gft_status compile_imitated(const gft_context *context, const Source *source, Image *image,
                                   gft_error *error) {
  const char *text = text_string(&source->text);
  const char *last_line = strstr(text, PRELUDE_END);
  if (last_line == NULL) {
    return FAIL(error, GFT_ERROR_INTERNAL, "a source to be imitated has no prelude");
  }
  const char *rest = strchrnul(last_line + 1, '\n');
  Source imitated = {.hash = source->hash, .entries = source->entries};
  text_printf(&imitated.text, "%.*s\n%s%s", (int)(rest - text), text,
              embedded_find("templates/tuner/imitation.cu")->text, rest);
  gft_status status = text_check(&imitated.text, error);
  if (status == GFT_OK) {
    status = compiler_compile(context->compiler, &imitated, image, error);
  }
  text_free(&imitated.text);
  for (size_t i = 0; status == GFT_OK && i < image->entries.count; i++) {
    limit_residence(&image->entries.items[i], &context->target.model);
  }
  return status;
}

static double clocks(const Model *model) {
  return model->sm_count * fmax(model->sm_mhz, 1);
}

gft_status imitation_prepare(Imitation *imitation, Generator *generator, const Target *actual,
                             const char *name, gft_error *error) {
  *imitation = (Imitation){.actual = *actual};
  TRY(card_find(&imitation->card, generator, name, error));
  Model *model = &imitation->card.target.model;
  const Model card = *model;
  if (!model_is_narrow(&card) || imitation->card.target.clmad_obstacle != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--imitate is for a card with a slow clmad, such as the RTX 5090, and the %s is "
                "none: `gftune explore --gpu` predicts for any card",
                card.name);
  }
  bool on_host = actual->model.capability == 0;
  if (!on_host && (actual->model.capability != HOPPER || model_is_narrow(&actual->model))) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "--imitate needs an H100, H200 or GH200, and this is the %s: leave it out to tune "
                "for this card",
                actual->model.name);
  }
  snprintf(model->name, sizeof model->name, IMITATED "%.32s%s", card.name,
           on_host ? " on host" : "");
  model->capability = on_host ? 0 : card.capability;
  imitation->scale = clocks(&actual->model) / clocks(&card);
  return GFT_OK;
}

gft_status imitation_open(Imitation *imitation, const Invocation *invocation, gft_context **context,
                          gft_error *error) {
  const char *name = invocation_flag(invocation, "imitate");
  TRY(invocation_open(invocation, context, error));
  if (name == NULL) {
    return GFT_OK;
  }
  Target actual;
  TRY(context_toolchain(*context, &actual, error));
  TRY(imitation_prepare(imitation, (*context)->generator, &actual, name, error));
  if (actual.clmad_obstacle != NULL) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED, "--imitate needs clmad: %s", actual.clmad_obstacle);
  }
  imitation_disguise(imitation, *context);
  return GFT_OK;
}

/* Plans look for code under their device's architecture, so they never find what is stored here. */
void imitation_disguise(const Imitation *imitation, gft_context *context) {
  if (!imitation_is_on(imitation)) {
    return;
  }
  char actual[ARCHITECTURE_CAPACITY];
  compiler_architecture(imitation->actual.model.capability, actual);
  context->target = imitation->card.target;
  context->compile = compile_imitated;
  snprintf(context->architecture, sizeof context->architecture, "%.29s: %.32s",
           context->target.model.name, actual);
}

gft_status imitation_estimate(const Imitation *imitation, Generator *generator,
                              const Request *request, Result *result, gft_error *error) {
  if (!imitation_is_on(imitation) || result->outcome != OUTCOME_OK) {
    return GFT_OK;
  }
  Job job = request_job(request, &imitation->card.target);
  double traffic = 0;
  TRY(card_traffic_seconds(&imitation->card, generator, &job, result->variant, &traffic, error));
  double scaled = result->seconds * imitation->scale;
  result->seconds = scaled >= traffic ? scaled : traffic + TIE_BREAK * scaled;
  result->sm_mhz = result->memory_mhz = 0;
  result->throttle_reasons = 0;
  return GFT_OK;
}

void imitation_write(const Imitation *imitation, Text *text) {
  if (imitation_is_on(imitation)) {
    wrap_line(text, 2, "  every time is an estimate, from an imitation on %s",
              imitation->actual.model.name);
  }
}

void imitation_write_json(const Imitation *imitation, Json *json) {
  if (imitation_is_on(imitation)) {
    json_string(json, "imitated_on", imitation->actual.model.name);
  }
}
