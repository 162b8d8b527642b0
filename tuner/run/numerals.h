/* Reads the words of a text as bytes or as integers. */
#ifndef TUNER_RUN_NUMERALS_H
#define TUNER_RUN_NUMERALS_H

#include "tuner/run/scanner.h"

/* Reads up to `capacity` bytes of two digits each. White space may split a byte, but a number with
 * a prefix or in a list must be whole bytes. */
gft_status numerals_read_bytes(Scanner *scanner, uint8_t *bytes, uint64_t capacity, uint64_t *count,
                               gft_error *error);

/* Reads the next word as an integer, into `size` little-endian bytes. Sets *count to `size`, or to
 * 0 at the end; and *fits to whether they hold it. */
gft_status numerals_read_integer(Scanner *scanner, uint8_t *bytes, uint64_t size, uint64_t *count,
                                 bool *fits, gft_error *error);

#endif
