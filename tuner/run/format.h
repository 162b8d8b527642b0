/* Reading and writing data in the formats of `--format`. */
#ifndef TUNER_RUN_FORMAT_H
#define TUNER_RUN_FORMAT_H

#include "runtime/field.h"
#include "tuner/output/file.h"

typedef enum Format {
  FORMAT_RAW, /* the bytes of memory */
  FORMAT_HEX, /* those bytes as hexadecimal text */
  FORMAT_INT, /* each number as a hexadecimal integer */
  FORMAT_DEC, /* each number as a decimal integer */
  FORMAT_NPY  /* the bytes of memory after NumPy's header */
} Format;

/* What data is a whole number of. */
typedef struct Unit {
  const char *name; /* for messages: "element", "block", "leaf" */
  uint64_t bytes;
  const Field *field;   /* NULL unless it is a field element */
  const char *sized_by; /* for messages: the flag that sets `bytes`, or NULL */
  bool integer;         /* it is a little-endian integer, such as an index */
  bool any_file;        /* any file may be meant as it is, so none gets a note for its looks */
} Unit;

static inline Unit unit_element(const Field *field) {
  return (Unit){.name = "element", .bytes = field->bytes, .field = field, .sized_by = "--field"};
}

static inline Unit unit_bytes(const char *name, uint64_t bytes) {
  return (Unit){.name = name, .bytes = bytes};
}

static inline Unit unit_integer(const char *name, uint64_t bytes) {
  return (Unit){.name = name, .bytes = bytes, .integer = true};
}

/* Only numbers have the formats `int` and `dec`. */
static inline bool unit_is_number(Unit unit) {
  return unit.field != NULL || unit.integer;
}

/* How many bits the largest unit has. */
static inline uint64_t unit_bits(Unit unit) {
  return unit.field != NULL ? unit.field->degree : 8 * unit.bytes;
}

/* NULL is raw. */
gft_status format_parse(Format *format, const char *text, gft_error *error);

/* A file being read in pieces, in bounded memory. */
typedef struct Input Input;

/* "-" is standard input. The path and the unit's field must outlive the input. A
 * stream that has been opened before, under any name, is refused. */
gft_status input_open(Input **input, const char *path, Format format, Unit unit, gft_error *error);

/* Reads a flag's value, such as a key, as `hex`. `name` is for messages: "--key". */
gft_status input_open_text(Input **input, const char *name, const char *text, Unit unit,
                           gft_error *error);

void input_close(Input *input);

/* The path, or "standard input". */
const char *input_name(const Input *input);
Unit input_unit(const Input *input);

/* How many units there are in all, if that is known without reading them, as for a raw file. */
bool input_known_count(const Input *input, uint64_t *count);

/* Makes two inputs of the same unit fail as soon as their lengths are seen to differ: now, or in a
 * later read. Tie any number of inputs to one `first`, and read none once another is closed. */
gft_status input_tie(Input *input, Input *first, gft_error *error);

/* Reads `capacity` units, or fewer at the end alone. Malformed text, a partial unit and an element
 * with bits at or above the degree are refused, with the place. */
gft_status input_read(Input *input, void *units, uint64_t capacity, uint64_t *count,
                      gft_error *error);

/* Maps the whole of an unread input of bytes into memory, until it is closed. Unless it is a raw
 * file, *bytes is NULL and it must be read instead. */
gft_status input_map(Input *input, const uint8_t **bytes, uint64_t *length, gft_error *error);

/* Appends all the units that are left. */
gft_status input_read_all(Input *input, Text *units, gft_error *error);

/* Units on their way to a file. Start from {.file = file, .format = format}. */
typedef struct Writer {
  OutputFile *file;
  Format format;
  Text held; /* all of a .npy array, since its header, which comes first, gives its length */
  Unit unit; /* of what is held */
} Writer;

/* Writes `count` units, as text one to a line. Those that are not numbers are `hex` in any text. */
gft_status writer_write(Writer *writer, Unit unit, const void *units, uint64_t count,
                        gft_error *error);

/* Writes what is held, and commits the file. */
gft_status writer_commit(Writer *writer, gft_error *error);

/* Closes the file too. */
void writer_close(Writer *writer);

#endif
