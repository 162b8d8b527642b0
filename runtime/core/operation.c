#include "runtime/core/operation.h"

#include <assert.h>
#include <string.h>

extern const Operation MUL_OPERATION;
extern const Operation DOT_OPERATION;
extern const Operation MULCHAIN_OPERATION;
extern const Operation SQUARE_OPERATION;
extern const Operation INV_OPERATION;
extern const Operation MAP_OPERATION;
extern const Operation GHASH_OPERATION;
extern const Operation POLYVAL_OPERATION;
extern const Operation SUMCHECK_OPERATION;
extern const Operation EQ_OPERATION;
extern const Operation FOLD_OPERATION;
extern const Operation EVALUATE_OPERATION;
extern const Operation NTT_OPERATION;
extern const Operation ENCODE_OPERATION;
extern const Operation MERKLE_OPERATION;
extern const Operation COMMIT_OPERATION;

static const Operation *const OPERATIONS[] = {
    &MUL_OPERATION,      &DOT_OPERATION,    &MULCHAIN_OPERATION, &SQUARE_OPERATION,
    &INV_OPERATION,      &MAP_OPERATION,    &GHASH_OPERATION,    &POLYVAL_OPERATION,
    &SUMCHECK_OPERATION, &EQ_OPERATION,     &FOLD_OPERATION,     &EVALUATE_OPERATION,
    &NTT_OPERATION,      &ENCODE_OPERATION, &MERKLE_OPERATION,   &COMMIT_OPERATION,
};

const Operation *operation_at(size_t index) {
  return index < COUNT_OF(OPERATIONS) ? OPERATIONS[index] : NULL;
}

gft_status operation_find(const Operation **operation, const char *name, gft_error *error) {
  const char *wanted = name != NULL ? name : "";
  for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
    if (strcmp(OPERATIONS[i]->name, wanted) == 0) {
      *operation = OPERATIONS[i];
      return GFT_OK;
    }
  }
  Text names = {0};
  for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
    text_printf(&names, "%s%s", i > 0 ? ", " : "", OPERATIONS[i]->name);
  }
  error_set(error, GFT_ERROR_ARGUMENT, "there is no operation '%.100s': choose from %s", wanted,
            text_string(&names));
  text_free(&names);
  return GFT_ERROR_ARGUMENT;
}

/* Whether a word is in a list separated by spaces. */
static bool listed(const char *list, const char *word) {
  while (*list != '\0') {
    size_t length = strcspn(list, " ");
    if (length == strlen(word) && memcmp(list, word, length) == 0) {
      return true;
    }
    list += length + strspn(list + length, " ");
  }
  return false;
}

bool operation_takes(const Operation *operation, const char *option) {
  return listed("size variant", option) ||
         (operation->options != NULL && listed(operation->options, option));
}

void workload_add(Workload *workload, Buffer buffer) {
  assert(workload->buffer_count < MAX_BUFFERS);
  workload->buffers[workload->buffer_count++] = buffer;
}

double workload_bytes(const Workload *workload) {
  double bytes = 0;
  for (size_t i = 0; i < workload->buffer_count; i++) {
    bytes += (double)workload->buffers[i].bytes;
  }
  return bytes;
}
