#include "tuner/measure/meter.h"

#include "base/numbers.h"
#include "templates/tuner/arguments.h"

gft_status utility_compile(const gft_context *context, const Target *target,
                           const char *template_path, Image *image, gft_error *error) {
  Job job = {.template_path = template_path, .target = *target};
  Source source = {0};
  gft_status status = generator_write(context->generator, &job, "", &source, error);
  if (status == GFT_OK) {
    status = compiler_compile(context->compiler, &source, image, error);
  }
  text_free(&source.text);
  return status;
}

gft_status meter_compile(const gft_context *context, const Target *target, Image *image,
                         gft_error *error) {
  return utility_compile(context, target, "templates/tuner/buffers.lua", image, error);
}

gft_status meter_open(Meter *meter, Device *device, const Image *image, gft_error *error) {
  *meter = (Meter){0};
  TRY(timer_open(&meter->timer, device, error));
  TRY(device_load(device, image, &meter->module, error));
  return device_alloc(device, &meter->sum, sizeof(uint64_t), error);
}

void meter_close(Meter *meter) {
  if (meter->sum != NULL) {
    device_free(meter->timer.device, meter->sum);
  }
  if (meter->module != NULL) {
    device_unload(meter->timer.device, meter->module);
  }
  timer_close(&meter->timer);
  *meter = (Meter){0};
}

static gft_status launch_over(Meter *meter, const char *name, uint64_t words, const void *arguments,
                              gft_error *error) {
  Device *device = meter->timer.device;
  const DeviceInfo *info = device_info(device);
  const Kernel *kernel = module_kernel(meter->module, name);
  uint64_t most = info->is_host ? 1 : kernel->resident_blocks;
  uint64_t blocks = min_u64(divide_up(words, kernel->entry.block), most);
  return device_launch(device, kernel, blocks, arguments, meter->timer.stream, error);
}

/* The bits that the last word of an element may have. Small elements share a word. Those of a
 * prime field stay below p by leaving its top bit clear. */
static uint64_t last_word_mask(const Field *field) {
  uint64_t mask = UINT64_MAX >> (64 * field->words - field->degree + (field->prime != 0));
  for (unsigned width = 8 * field->bytes; width < 64; width *= 2) {
    mask |= mask << width;
  }
  return mask;
}

gft_status meter_fill(Meter *meter, void *memory, uint64_t bytes, const Field *field, uint64_t seed,
                      gft_error *error) {
  Random random = {seed};
  FillArguments arguments = {
      .words = memory,
      .count = divide_up(bytes, sizeof(uint64_t)),
      .seed = random_next(&random),
      .mask = field != NULL ? last_word_mask(field) : UINT64_MAX,
      .period = field != NULL ? field->words : 1,
  };
  return launch_over(meter, "fill", arguments.count, &arguments, error);
}

gft_status meter_checksum(Meter *meter, const void *memory, uint64_t bytes, uint64_t *sum,
                          gft_error *error) {
  const Timer *timer = &meter->timer;
  ChecksumArguments arguments = {memory, divide_up(bytes, sizeof(uint64_t)), meter->sum};
  TRY(device_fill(timer->device, meter->sum, 0, sizeof *sum, timer->stream, error));
  TRY(launch_over(meter, "checksum", arguments.count, &arguments, error));
  TRY(device_copy(timer->device, sum, meter->sum, sizeof *sum, timer->stream, error));
  return device_synchronize(timer->device, timer->stream, error);
}
