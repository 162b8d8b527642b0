#include "tuner/run/npy.h"

#include "base/numbers.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum {
  MAGIC_BYTES = sizeof MAGIC - 1,
  LENGTH_OFFSET = MAGIC_BYTES + 2, /* after the version */
  WRITTEN_BYTES = 128
};

typedef struct Array {
  char order; /* of an item's bytes: '<', '>' or '|' */
  char kind;  /* 'u', 'i', 'f' and so on */
  uint64_t item_bytes;
  bool by_columns;
  unsigned dimensions;
  uint64_t row_bytes; /* along the last dimension */
  uint64_t bytes;
} Array;

bool npy_has_magic(const Reader *reader) {
  return memcmp(reader->head, MAGIC, MAGIC_BYTES) == 0;
}

/* What follows a key's colon, or "". */
static const char *value_of(const char *dictionary, const char *key) {
  const char *value = strstr(dictionary, key);
  return value != NULL ? value + strlen(key) + strspn(value + strlen(key), "'\": ") : "";
}

static bool parse_shape(Array *array, const char *text) {
  array->bytes = array->row_bytes = array->item_bytes;
  if (*text++ != '(') {
    return false;
  }
  for (char *end = NULL; isdigit((unsigned char)*text); text = end + strspn(end, "L, ")) {
    uint64_t length = strtoull(text, &end, 10);
    array->dimensions++;
    array->row_bytes = length * array->item_bytes;
    if (__builtin_mul_overflow(array->bytes, length, &array->bytes)) {
      return false;
    }
  }
  return *text == ')';
}

static bool parse_header(Array *array, Reader *reader) {
  size_t length_bytes = reader->head[MAGIC_BYTES] == 1 ? 2 : 4;
  size_t length = 0;
  memcpy(&length, reader->head + LENGTH_OFFSET, length_bytes);
  if (LENGTH_OFFSET + length_bytes + length > reader->head_length) {
    return false;
  }
  reader->head_position = LENGTH_OFFSET + length_bytes + length;
  char dictionary[HEAD_BYTES] = {0};
  memcpy(dictionary, reader->head + LENGTH_OFFSET + length_bytes, length);
  const char *type = value_of(dictionary, "descr");
  if (strlen(type) < 2) {
    return false;
  }
  *array = (Array){.order = type[0],
                   .kind = type[1],
                   .item_bytes = strtoull(type + 2, NULL, 10),
                   .by_columns = *value_of(dictionary, "fortran_order") != 'F'};
  return parse_shape(array, value_of(dictionary, "shape"));
}

/* Why the array cannot be read as such units, and the cure; or NULL. */
static const char *find_fault(const Array *array, Unit unit) {
  if ((array->kind != 'u' && array->kind != 'i') || !is_power_of_two(array->item_bytes)) {
    return "its dtype is not an integer, and floats lose bits; make it with an unsigned dtype";
  }
  if (array->order == '>' && array->item_bytes > 1) {
    return "its dtype is big-endian; save array.astype(array.dtype.newbyteorder('<'))";
  }
  if (array->by_columns && array->dimensions > 1) {
    return "it is in Fortran order; save numpy.ascontiguousarray(array)";
  }
  if (array->item_bytes > unit.bytes) {
    return "its dtype is wider than that; convert it with astype, or with view if it is packed";
  }
  bool in_rows = array->dimensions > 1 && array->row_bytes % unit.bytes == 0;
  if (unit_is_number(unit) && array->item_bytes != unit.bytes && array->item_bytes > 1 &&
      !in_rows) {
    return "its dtype is narrower than that; convert it with astype, or give each a row";
  }
  return NULL;
}

gft_status npy_read_header(Reader *reader, Unit unit, uint64_t *bytes, gft_error *error) {
  Array array;
  if (!npy_has_magic(reader) || !parse_header(&array, reader)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s does not start with a .npy header; write it with numpy.save, or check --format",
                reader->name);
  }
  const char *fault = find_fault(&array, unit);
  if (fault != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s cannot be read as %ss of %" PRIu64 " byte%s: %s",
                reader->name, unit.name, unit.bytes, unit.bytes == 1 ? "" : "s", fault);
  }
  *bytes = array.bytes;
  return GFT_OK;
}

void npy_write_header(Text *text, Unit unit, uint64_t count) {
  uint64_t item_bytes = unit_is_number(unit) ? min_u64(unit.bytes & -unit.bytes, 8) : 1;
  char row[24] = "";
  if (unit.bytes > item_bytes) {
    snprintf(row, sizeof row, " %" PRIu64, unit.bytes / item_bytes);
  }
  char dictionary[WRITTEN_BYTES];
  snprintf(dictionary, sizeof dictionary,
           "{'descr': '%cu%" PRIu64 "', 'fortran_order': False, 'shape': (%" PRIu64 ",%s), }",
           item_bytes > 1 ? '<' : '|', item_bytes, count, row);
  const uint8_t version_and_length[] = {1, 0, WRITTEN_BYTES - LENGTH_OFFSET - 2, 0};
  text_append(text, MAGIC, MAGIC_BYTES);
  text_append(text, version_and_length, sizeof version_and_length);
  text_printf(text, "%-*s\n", version_and_length[2] - 1, dictionary);
}
