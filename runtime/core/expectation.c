#include "runtime/core/expectation.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void lay_out(Expectation *expectation) {
  expectation->bytes = GUARD_BYTES;
  for (size_t i = 0; i < expectation->workload.buffer_count; i++) {
    expectation->offsets[i] = expectation->bytes;
    expectation->bytes += round_up(expectation->workload.buffers[i].bytes, 16) + GUARD_BYTES;
  }
}

static void fill_inputs(Expectation *expectation, const Field *field, uint64_t seed) {
  Random random = {seed};
  memset(expectation->before, POISON, expectation->bytes);
  for (size_t i = 0; i < expectation->workload.buffer_count; i++) {
    const Buffer *buffer = &expectation->workload.buffers[i];
    uint8_t *memory = expectation->before + expectation->offsets[i];
    if (buffer->role != BUFFER_OUTPUT && buffer->elements) {
      field_random(field, &random, memory, buffer->bytes / field->bytes);
    } else if (buffer->role != BUFFER_OUTPUT) {
      random_fill(&random, memory, buffer->bytes);
    }
  }
}

static gft_status compute(Expectation *expectation, const Request *request, uint64_t seed,
                          gft_error *error) {
  request->operation->workload(request, &expectation->workload);
  lay_out(expectation);
  expectation->before = malloc(expectation->bytes);
  expectation->after = malloc(expectation->bytes);
  if (expectation->before == NULL || expectation->after == NULL) {
    return FAIL_MEMORY(error);
  }
  fill_inputs(expectation, &request->field, seed);
  memcpy(expectation->after, expectation->before, expectation->bytes);
  void *buffers[MAX_BUFFERS] = {0};
  for (size_t i = 0; i < expectation->workload.buffer_count; i++) {
    buffers[i] = expectation->after + expectation->offsets[i];
  }
  if (request->operation->arrange == workload_arrange) {
    workload_structure(request, buffers);
  }
  expectation->has_outputs = request->operation->reference != NULL;
  return expectation->has_outputs ? request->operation->reference(request, buffers, error) : GFT_OK;
}

gft_status expectation_find(Expectation **list, const Request *request, uint64_t seed,
                            Expectation **expectation, gft_error *error) {
  Expectation *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  text_printf(&made->key, "%" PRIu64 " %s %s %s", seed, request->operation->name,
              text_string(&request->problem), text_string(&request->shape));
  for (Expectation *known = *list; known != NULL; known = known->next) {
    if (strcmp(known->key.data, text_string(&made->key)) == 0) {
      expectation_free(made);
      *expectation = known;
      return GFT_OK;
    }
  }
  gft_status status = text_check(&made->key, error);
  if (status == GFT_OK) {
    status = compute(made, request, seed, error);
  }
  if (status != GFT_OK) {
    expectation_free(made);
    return status;
  }
  made->next = *list;
  *list = made;
  *expectation = made;
  return GFT_OK;
}

void expectation_free(Expectation *list) {
  while (list != NULL) {
    Expectation *next = list->next;
    free(list->before);
    free(list->after);
    text_free(&list->key);
    free(list);
    list = next;
  }
}
