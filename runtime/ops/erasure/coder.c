#include "runtime/ops/erasure/coder.h"

#include "base/numbers.h"
#include "runtime/ops/erasure/leopard.h"

#include <stdlib.h>

gft_status coder_describe(Request *request, gft_error *error) {
  Code *code = request->detail = calloc(1, sizeof *code);
  if (code == NULL) {
    return FAIL_MEMORY(error);
  }
  TRY(code_make(code, &request->options, error));
  bool decodes = request->operation == &RECONSTRUCT_OPERATION;
  request_add(&request->problem, "shards=%u+%u", code->data, code->parity);
  request_add(&request->facts, "decodes=%d,symbol_bits=%u", decodes, code->bits);
  if (code->is_leopard) {
    request_add(&request->problem, "symbol_bits=%u", code->bits);
    request_add(&request->facts, "log_rows=%u,groups=%u", leopard_log_rows(code, decodes),
                leopard_groups(code, decodes));
  }
  product_describe(request, code->data, code->parity,
                   code->bits == 8 && !decodes ? code->matrix : NULL, code_images, code);
  return GFT_OK;
}

gft_status coder_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Coder), error));
  Coder *coder = plan->state;
  multiplier_prepare(&coder->multiplier, plan, code_images, plan_code(plan));
  return settings_is(plan->variant, "method", "transform")
             ? leopard_create(&coder->leopard, plan, error)
             : GFT_OK;
}

void coder_release(gft_plan *plan) {
  leopard_free(((Coder *)plan->state)->leopard);
}

uint64_t coder_scratch_bytes(const gft_plan *plan, uint64_t bytes) {
  const Coder *coder = plan->state;
  return coder->leopard != NULL ? leopard_scratch_bytes(coder->leopard, bytes) : 0;
}

static void choose_parity(Product *product, const Code *code, const Coding *coding) {
  for (uint32_t j = 0; j < code->data; j++) {
    product->inputs[j] = shard_at(&coding->from, j);
  }
  for (uint32_t i = 0; i < code->parity; i++) {
    product->outputs[product->output_count++] = shard_at(&coding->to, i);
  }
  product->matrix = code->matrix;
  product->is_fixed = true;
}

/* Drops the rows of the shards that are not wanted. */
static void choose_lost(Product *product, const Code *code, const Coding *coding,
                        Recovery *recovery) {
  for (uint32_t j = 0; j < code->data; j++) {
    product->inputs[j] = shard_at(&coding->from, recovery->survivors[j]);
  }
  for (size_t i = 0; i < coding->losses->count; i++) {
    void *shard = shard_at(&coding->to, recovery->lost[i]);
    if (shard != NULL) {
      memmove(recovery->matrix + product->output_count * code->data,
              recovery->matrix + i * code->data, code->data);
      product->outputs[product->output_count++] = shard;
    }
  }
  product->matrix = recovery->matrix;
}

/* Transforms take as long for any loss, and are tuned for the worst. A matrix has fewer rows. */
static bool is_light_loss(const Code *code, const Losses *losses) {
  return code->bits == 8 && losses != NULL && losses->count <= code->parity / 4;
}

gft_status coder_queue(const gft_plan *plan, const Coding *coding, const gft_launch *launch,
                       gft_error *error) {
  const Coder *coder = plan->state;
  const Code *code = plan_code(plan);
  if (coding->bytes == 0 || (coding->losses != NULL && coding->losses->count == 0)) {
    return GFT_OK;
  }
  if (coder->leopard != NULL && !is_light_loss(code, coding->losses)) {
    return leopard_queue(coder->leopard, coding, launch, error);
  }
  Product product = {.input_count = code->data,
                     .bytes = coding->bytes,
                     .stripes = coding->stripes,
                     .input_stride = coding->from.stride,
                     .output_stride = coding->to.stride};
  Recovery recovery;
  if (coding->losses == NULL) {
    choose_parity(&product, code, coding);
  } else {
    TRY(losses_solve(&recovery, code, coding->losses, error));
    choose_lost(&product, code, coding, &recovery);
  }
  return product_queue(plan, &coder->multiplier, &product, launch_stream(launch), error);
}
