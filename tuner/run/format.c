/* The formats' names, and writing in them. input.c reads them. */
#include "tuner/run/format.h"

#include "tuner/run/npy.h"

#include <inttypes.h>
#include <string.h>

enum {
  PIECE_BYTES = 1 << 16
};

gft_status format_parse(Format *format, const char *text, gft_error *error) {
  static const char *const NAMES[] = {[FORMAT_RAW] = "raw",
                                      [FORMAT_HEX] = "hex",
                                      [FORMAT_INT] = "int",
                                      [FORMAT_DEC] = "dec",
                                      [FORMAT_NPY] = "npy"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if (strcmp(text != NULL ? text : "raw", NAMES[i]) == 0) {
      *format = (Format)i;
      return GFT_OK;
    }
  }
  return FAIL(error, GFT_ERROR_ARGUMENT, "unknown format '%s'; use raw, hex, int, dec or npy",
              text);
}

/* Nibble 0 is the low half of the first byte. */
static void append_nibble(Text *text, const uint8_t *bytes, uint64_t nibble) {
  text_append(text, &"0123456789abcdef"[bytes[nibble / 2] >> (4 * (nibble % 2)) & 0xf], 1);
}

/* Writes groups of 16 digits, the higher ones first. `integer` is used up. */
static void append_decimal(Text *text, uint8_t *integer, uint64_t size) {
  const uint64_t group = 10000000000000000;
  uint64_t remainder = 0;
  bool has_more = false;
  for (uint64_t i = size; i-- > 0;) {
    remainder = remainder << 8 | integer[i];
    integer[i] = (uint8_t)(remainder / group);
    remainder %= group;
    has_more |= integer[i] != 0;
  }
  if (has_more) {
    append_decimal(text, integer, size);
  }
  text_printf(text, "%0*" PRIu64, has_more ? 16 : 1, remainder);
}

/* A hexadecimal integer has as many digits as the largest one. */
static void append_line(Text *text, Format format, Unit unit, const uint8_t *bytes) {
  if (format == FORMAT_DEC && unit_is_number(unit)) {
    uint8_t integer[sizeof(Element)];
    append_decimal(text, memcpy(integer, bytes, unit.bytes), unit.bytes);
  } else if (format == FORMAT_INT && unit_is_number(unit)) {
    for (uint64_t nibble = (unit_bits(unit) + 3) / 4; nibble-- > 0;) {
      append_nibble(text, bytes, nibble);
    }
  } else {
    for (uint64_t nibble = 0; nibble < 2 * unit.bytes; nibble++) {
      append_nibble(text, bytes, nibble ^ 1);
    }
  }
  text_append(text, "\n", 1);
}

static gft_status write_lines(OutputFile *file, Format format, Unit unit, const void *units,
                              uint64_t count, gft_error *error) {
  Text lines = {0};
  gft_status status = GFT_OK;
  for (uint64_t i = 0; i < count && status == GFT_OK; i++) {
    append_line(&lines, format, unit, (const uint8_t *)units + i * unit.bytes);
    status = text_check(&lines, error);
    if (status == GFT_OK && (lines.length >= PIECE_BYTES || i + 1 == count)) {
      status = output_write(file, lines.data, lines.length, error);
      lines.length = 0;
    }
  }
  text_free(&lines);
  return status;
}

/* An array of units of several sizes becomes one of bytes. */
gft_status writer_write(Writer *writer, Unit unit, const void *units, uint64_t count,
                        gft_error *error) {
  if (writer->format == FORMAT_RAW) {
    return output_write(writer->file, units, count * unit.bytes, error);
  }
  if (writer->format != FORMAT_NPY) {
    return write_lines(writer->file, writer->format, unit, units, count, error);
  }
  bool mixed = writer->held.length > 0 && writer->unit.bytes != unit.bytes;
  writer->unit = mixed ? unit_bytes("byte", 1) : unit;
  text_append(&writer->held, units, count * unit.bytes);
  return text_check(&writer->held, error);
}

static gft_status write_array(const Writer *writer, gft_error *error) {
  Unit unit = writer->unit.bytes != 0 ? writer->unit : unit_bytes("byte", 1);
  Text header = {0};
  npy_write_header(&header, unit, writer->held.length / unit.bytes);
  gft_status status = text_check(&header, error);
  if (status == GFT_OK) {
    status = output_write(writer->file, header.data, header.length, error);
  }
  text_free(&header);
  TRY(status);
  return output_write(writer->file, text_string(&writer->held), writer->held.length, error);
}

gft_status writer_commit(Writer *writer, gft_error *error) {
  if (writer->format == FORMAT_NPY) {
    TRY(write_array(writer, error));
  }
  return output_commit(writer->file, error);
}

void writer_close(Writer *writer) {
  text_free(&writer->held);
  output_close(writer->file);
}
