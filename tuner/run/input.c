/* Reads data files, and checks that they hold whole, valid units. */
#include "tuner/run/format.h"

#include "base/numbers.h"
#include "tuner/run/mistakes.h"
#include "tuner/run/npy.h"
#include "tuner/run/numerals.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
  PIECE_BYTES = 1 << 16
};

struct Input {
  Reader reader;
  Format format;
  Unit unit;
  bool started;
  Scanner scanner; /* for text */
  bool length_known;
  uint64_t length;   /* in bytes */
  uint64_t position; /* how many bytes have been read */
  void *mapping;
  Input *tied; /* the next in a ring of inputs whose lengths must be equal */
};

static bool is_text(const Input *input) {
  return input->format != FORMAT_RAW && input->format != FORMAT_NPY;
}

static gft_status check_whole(const Input *input, uint64_t bytes, gft_error *error) {
  uint64_t extra = bytes % input->unit.bytes;
  if (extra == 0) {
    return GFT_OK;
  }
  const char *flag = input->unit.sized_by;
  char place[32] = "";
  if (is_text(input)) {
    snprintf(place, sizeof place, ", line %" PRIu64 ",", input->scanner.word.place.line);
  }
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "%s%s ends in a partial %s: its length, %" PRIu64
              " bytes, is not a multiple of %" PRIu64 "; check the file%s%s and --format",
              input->reader.name, place, input->unit.name, bytes, input->unit.bytes,
              flag != NULL ? ", " : "", flag != NULL ? flag : "");
}

/* Looks at the first bytes, and moves past any header. */
static gft_status start(Input *input, gft_error *error) {
  input->started = true;
  reader_fill_head(&input->reader);
  if (ferror(input->reader.file)) {
    return reader_fail(&input->reader, errno, error);
  }
  TRY(mistakes_check(&input->reader, input->format, input->unit, error));
  if (input->format == FORMAT_NPY) {
    TRY(npy_read_header(&input->reader, input->unit, &input->length, error));
    input->length_known = true;
  } else if (is_text(input)) {
    scanner_start(&input->scanner, &input->reader, input->format);
  }
  return check_whole(input, input->length, error);
}

/* Starts a regular file. A pipe waits for its first read, since its writer may be waiting for
 * another input to be opened. Files under /proc claim to be empty, which is not believed. */
static gft_status measure(Input *input, gft_error *error) {
  struct stat status = {0};
  int descriptor = fileno(input->reader.file);
  if (descriptor >= 0 && fstat(descriptor, &status) != 0) {
    return reader_fail(&input->reader, errno, error);
  }
  off_t first = S_ISREG(status.st_mode) ? ftello(input->reader.file) : -1;
  input->length_known = input->format == FORMAT_RAW && first >= 0 && status.st_size > first;
  input->length = input->length_known ? (uint64_t)(status.st_size - first) : 0;
  return first >= 0 ? start(input, error) : GFT_OK;
}

static gft_status create(Input **input, Format format, Unit unit, gft_error *error) {
  *input = malloc(sizeof **input);
  if (*input == NULL) {
    return FAIL_MEMORY(error);
  }
  **input = (Input){.format = format, .unit = unit, .tied = *input};
  return GFT_OK;
}

static gft_status open_file(Input *input, const char *path, gft_error *error) {
  TRY(reader_open(&input->reader, path, error));
  if (is_text(input) && input->format != FORMAT_HEX && !unit_is_number(input->unit)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--format %s is for field elements, but %s holds bytes; use raw or hex",
                input->format == FORMAT_INT ? "int" : "dec", input->reader.name);
  }
  return measure(input, error);
}

gft_status input_open(Input **input, const char *path, Format format, Unit unit, gft_error *error) {
  TRY(create(input, format, unit, error));
  gft_status status = open_file(*input, path, error);
  if (status != GFT_OK) {
    input_close(*input);
    *input = NULL;
  }
  return status;
}

gft_status input_open_text(Input **input, const char *name, const char *text, Unit unit,
                           gft_error *error) {
  TRY(create(input, FORMAT_HEX, unit, error));
  Input *opened = *input;
  opened->reader = (Reader){.file = fmemopen((void *)text, strlen(text), "r"), .name = name};
  if (opened->reader.file == NULL) {
    input_close(opened);
    *input = NULL;
    return FAIL_MEMORY(error);
  }
  opened->started = true;
  scanner_start(&opened->scanner, &opened->reader, FORMAT_HEX);
  return GFT_OK;
}

void input_close(Input *input) {
  if (input != NULL && input->mapping != NULL) {
    munmap(input->mapping, input->length);
  }
  if (input != NULL) {
    reader_close(&input->reader);
    explicit_bzero(input, sizeof *input); /* its head may be a key */
  }
  free(input);
}

const char *input_name(const Input *input) {
  return input->reader.name;
}

Unit input_unit(const Input *input) {
  return input->unit;
}

/* Fails if `other` is already known to be longer than `input` is. */
static gft_status check_not_longer(const Input *input, const Input *other, gft_error *error) {
  uint64_t least = other->length_known ? other->length : other->position;
  if (!input->length_known || least <= input->length) {
    return GFT_OK;
  }
  uint64_t count = input->length / input->unit.bytes;
  return FAIL(
      error, GFT_ERROR_ARGUMENT,
      "the inputs must have equal lengths, but %s has %" PRIu64 " %s%s and %s has %s%" PRIu64,
      input->reader.name, count, input->unit.name, count == 1 ? "" : "s", other->reader.name,
      other->length_known ? "" : "at least ", least / input->unit.bytes);
}

static gft_status check_ties(const Input *input, gft_error *error) {
  for (const Input *other = input->tied; other != input; other = other->tied) {
    TRY(check_not_longer(input, other, error));
    TRY(check_not_longer(other, input, error));
  }
  return GFT_OK;
}

gft_status input_tie(Input *input, Input *first, gft_error *error) {
  input->tied = first->tied;
  first->tied = input;
  return check_ties(input, error);
}

bool input_known_count(const Input *input, uint64_t *count) {
  *count = input->length / input->unit.bytes;
  return input->length_known;
}

/* Refuses the element that starts `offset` bytes into the input. */
static gft_status refuse_element(const Input *input, uint64_t offset, gft_error *error) {
  const Field *field = input->unit.field;
  Text message = {0};
  text_printf(&message, "%s, %s %" PRIu64 ": %s %" PRIu64 " ", input->reader.name,
              is_text(input) ? "line" : "byte",
              is_text(input) ? input->scanner.word.place.line : offset, input->unit.name,
              offset / input->unit.bytes);
  if (field != NULL && field->prime != 0) {
    text_printf(&message,
                "is not below %" PRIu64
                ", so it is not in the field %s; check --field and --format",
                field->prime, field->name);
  } else if (field != NULL) {
    text_printf(&message,
                "has a bit at or above the degree, %u, so it is not in the field %s; check --field "
                "and --format",
                field->degree, field->name);
  } else {
    text_printf(&message, "does not fit in %" PRIu64 " bits", unit_bits(input->unit));
  }
  if (input->format == FORMAT_INT) {
    text_printf(&message, "; int is hexadecimal, and dec reads decimal, or binary digits after 0b");
  }
  error_set(error, GFT_ERROR_ARGUMENT, "%s", text_string(&message));
  text_free(&message);
  return GFT_ERROR_ARGUMENT;
}

/* Checks the whole units among the `count` bytes just read, and moves past them. */
static gft_status accept_units(Input *input, const void *bytes, uint64_t count, gft_error *error) {
  const Field *field = input->unit.field;
  uint64_t units = count / input->unit.bytes;
  if (field != NULL) {
    uint64_t invalid = field_find_invalid(field, bytes, units);
    if (invalid < units) {
      return refuse_element(input, input->position + invalid * field->bytes, error);
    }
  }
  input->position += count;
  return GFT_OK;
}

/* Text is read a unit at a time, so that an error can name its line. */
static gft_status read_text(Input *input, uint8_t *bytes, uint64_t capacity, gft_error *error) {
  uint64_t size = input->unit.bytes;
  uint64_t count = size;
  for (uint64_t done = 0; done < capacity && count == size; done += count) {
    bool fits = true;
    TRY(input->format != FORMAT_HEX
            ? numerals_read_integer(&input->scanner, bytes + done, size, &count, &fits, error)
            : numerals_read_bytes(&input->scanner, bytes + done, size, &count, error));
    TRY(fits ? accept_units(input, bytes + done, count, error)
             : refuse_element(input, input->position, error));
  }
  return GFT_OK;
}

static gft_status check_array_length(const Input *input, bool ended, gft_error *error) {
  if (input->position > input->length || (ended && input->position < input->length)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is %s than its .npy header says; save one whole array in it",
                input->reader.name, input->position > input->length ? "longer" : "shorter");
  }
  return GFT_OK;
}

gft_status input_read(Input *input, void *units, uint64_t capacity, uint64_t *count,
                      gft_error *error) {
  *count = 0;
  if (!input->started) {
    TRY(start(input, error));
  }
  uint64_t first = input->position;
  uint64_t bytes = capacity * input->unit.bytes;
  TRY(is_text(input)
          ? read_text(input, units, bytes, error)
          : accept_units(input, units, reader_read(&input->reader, units, bytes), error));
  if (ferror(input->reader.file)) {
    return reader_fail(&input->reader, errno, error);
  }
  if (input->format == FORMAT_NPY) {
    TRY(check_array_length(input, input->position - first < bytes, error));
  }
  TRY(check_whole(input, input->position, error));
  *count = (input->position - first) / input->unit.bytes;
  if (*count < capacity) {
    input->length_known = true;
    input->length = input->position;
  }
  return check_ties(input, error);
}

gft_status input_map(Input *input, const uint8_t **bytes, uint64_t *length, gft_error *error) {
  *bytes = NULL;
  *length = input->length;
  FILE *file = input->reader.file;
  /* Standard input may start anywhere in its file. */
  if (input->format != FORMAT_RAW || !input->length_known ||
      ftello(file) != (off_t)input->reader.head_length) {
    return GFT_OK;
  }
  void *mapping = mmap(NULL, input->length, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (mapping == MAP_FAILED) {
    return reader_fail(&input->reader, errno, error);
  }
  *bytes = input->mapping = mapping;
  return GFT_OK;
}

gft_status input_read_all(Input *input, Text *units, gft_error *error) {
  uint64_t capacity = divide_up(PIECE_BYTES, input->unit.bytes);
  void *piece = malloc(capacity * input->unit.bytes);
  gft_status status = piece != NULL ? GFT_OK : FAIL_MEMORY(error);
  for (uint64_t count = capacity; count == capacity && status == GFT_OK;) {
    status = input_read(input, piece, capacity, &count, error);
    if (status == GFT_OK) {
      text_append(units, piece, count * input->unit.bytes);
      status = text_check(units, error);
    }
  }
  if (piece != NULL) {
    explicit_bzero(piece, capacity * input->unit.bytes); /* it may be a key */
  }
  free(piece);
  return status;
}
