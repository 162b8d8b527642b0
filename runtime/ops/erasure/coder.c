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

static void choose_lost(Product *product, const Code *code, const Coding *coding,
                        const Solution *solution) {
  for (uint32_t j = 0; j < code->data; j++) {
    product->inputs[j] = shard_at(&coding->from, solution->recovery.survivors[j]);
  }
  for (uint32_t i = 0; i < solution->rows; i++) {
    product->outputs[product->output_count++] = shard_at(&coding->to, solution->recovery.lost[i]);
  }
  product->matrix = solution->recovery.matrix;
}

/* Transforms take as long for any loss, and are tuned for the worst. A matrix has fewer rows. */
static bool goes_by_transforms(const gft_plan *plan, const Losses *losses) {
  const Code *code = plan_code(plan);
  bool is_light_loss = code->bits == 8 && losses != NULL && losses->count <= code->parity / 4;
  return ((const Coder *)plan->state)->leopard != NULL && !is_light_loss;
}

static gft_status solve_for_matrix(Solution *solution, const Code *code, const Coding *coding,
                                   gft_error *error) {
  Recovery *recovery = &solution->recovery;
  TRY(losses_solve(recovery, code, coding->losses, error));
  for (size_t i = 0; i < coding->losses->count; i++) {
    if (shard_at(&coding->to, recovery->lost[i]) != NULL) {
      size_t row = solution->rows++;
      memmove(recovery->matrix + row * code->data, recovery->matrix + i * code->data, code->data);
      recovery->lost[row] = recovery->lost[i];
    }
  }
  return GFT_OK;
}

static gft_status solve_for_transforms(Solution *solution, const Code *code, const Coding *coding,
                                       gft_error *error) {
  TRY(losses_locate(&solution->factors, code, coding->losses, error));
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    if (is_lost(coding->losses, shard) && shard_at(&coding->to, shard) == NULL) {
      solution->factors[code_position(code, shard)] = 0;
    }
  }
  return GFT_OK;
}

gft_status coder_solve(Solution *solution, const gft_plan *plan, const Coding *coding,
                       gft_error *error) {
  solution->factors = NULL;
  solution->rows = 0;
  if (coding->losses == NULL) {
    return GFT_OK;
  }
  return goes_by_transforms(plan, coding->losses)
             ? solve_for_transforms(solution, plan_code(plan), coding, error)
             : solve_for_matrix(solution, plan_code(plan), coding, error);
}

gft_status coder_queue_solved(const gft_plan *plan, const Coding *coding, const Solution *solution,
                              const gft_launch *launch, gft_error *error) {
  const Coder *coder = plan->state;
  const Code *code = plan_code(plan);
  if (goes_by_transforms(plan, coding->losses)) {
    return leopard_queue(coder->leopard, coding, solution->factors, launch, error);
  }
  Product product = {.input_count = code->data,
                     .bytes = coding->bytes,
                     .stripes = coding->stripes,
                     .input_stride = coding->from.stride,
                     .output_stride = coding->to.stride};
  if (coding->losses == NULL) {
    choose_parity(&product, code, coding);
  } else {
    choose_lost(&product, code, coding, solution);
  }
  return product_queue(plan, &coder->multiplier, &product, launch_stream(launch), error);
}

gft_status coder_queue(const gft_plan *plan, const Coding *coding, const gft_launch *launch,
                       gft_error *error) {
  if (coding->bytes == 0 || (coding->losses != NULL && coding->losses->count == 0)) {
    return GFT_OK;
  }
  Solution solution;
  gft_status status = coder_solve(&solution, plan, coding, error);
  if (status == GFT_OK) {
    status = coder_queue_solved(plan, coding, &solution, launch, error);
  }
  free(solution.factors);
  return status;
}
