#include "runtime/ops/ntt/passes.h"

#include "runtime/ops/ntt/twiddles.h"

#include <stdio.h>

static unsigned count_short_layers(const Pass *pass) {
  unsigned count = 0;
  for (unsigned i = 0; i < pass->window_count; i++) {
    for (unsigned bit = 0; bit < SHORT_LAYERS; bit++) {
      count += pass->windows[i].layers[bit].kind == LAYER_SHORT;
    }
  }
  return count;
}

/* The unrolled entry point for a stage's form if the module has one, and else a general one. */
static gft_status choose_kernel(const gft_plan *plan, const Stage *stage, unsigned tile_bits,
                                const Kernel **kernel, gft_error *error) {
  const Pass *pass = &stage->pass;
  if (stage->stored_twiddles) {
    return plan_kernel(plan, "pass_stored", kernel, error);
  }
  unsigned short_layers = count_short_layers(pass);
  char name[ENTRY_NAME_CAPACITY];
  snprintf(name, sizeof name, "pass_%u%s", 1U << pass->column_bits,
           short_layers > 0 ? "_short" : "");
  *kernel = module_kernel(plan->module, name);
  /* An unrolled form has a layer for each row bit, and all of its short layers or none. */
  bool fits =
      pass->layer_count + pass->column_bits == tile_bits && short_layers % SHORT_LAYERS == 0;
  return *kernel != NULL && fits ? GFT_OK : plan_kernel(plan, "pass_any", kernel, error);
}

gft_status passes_set_up(Passes *passes, const gft_plan *plan, Tiling tiling, gft_error *error) {
  Schedule *schedule = &passes->schedule;
  TRY(schedule_make(schedule, plan->request, tiling, error));
  TRY(twiddles_make(schedule, plan, &passes->tables, &passes->table_bytes, error));
  for (unsigned i = 0; i < schedule->count; i++) {
    TRY(choose_kernel(plan, &schedule->stages[i], tiling.tile_bits, &passes->kernels[i], error));
  }
  return GFT_OK;
}

gft_status passes_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Passes), error));
  return passes_set_up(plan->state, plan, tiling_from_variant(plan->variant), error);
}

void passes_release(gft_plan *plan) {
  const Passes *passes = plan->state;
  device_free(plan->device, passes->tables);
}

uint64_t passes_scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)size;
  const Passes *passes = plan->state;
  return passes->schedule.scratch_bytes;
}

Pass passes_arguments(const Passes *passes, unsigned index, const Arrays *arrays) {
  const Stage *stage = &passes->schedule.stages[index];
  Pass pass = stage->pass;
  pass.from.base = arrays->bases[stage->from];
  pass.to.base = arrays->bases[stage->to];
  return pass;
}

gft_status passes_launch(const gft_plan *plan, unsigned index, const Pass *arguments, void *stream,
                         gft_error *error) {
  const Passes *passes = plan->state;
  uint64_t blocks = arguments->end_tile - arguments->first_tile;
  return device_launch(plan->device, passes->kernels[index], blocks, arguments, stream, error);
}

gft_status passes_run(const gft_plan *plan, void *out, const void *in, const gft_launch *launch,
                      gft_error *error) {
  const Passes *passes = plan->state;
  Arrays arrays = {{(void *)in, out, launch->scratch}};
  for (unsigned i = 0; i < passes->schedule.count; i++) {
    Pass arguments = passes_arguments(passes, i, &arrays);
    TRY(passes_launch(plan, i, &arguments, launch->stream, error));
  }
  return GFT_OK;
}
