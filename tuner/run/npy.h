/* The header of NumPy's .npy files: a magic string, a version, a length, and a Python dictionary
 * such as {'descr': '<u8', 'fortran_order': False, 'shape': (5, 2), }. The array follows it. */
#ifndef TUNER_RUN_NPY_H
#define TUNER_RUN_NPY_H

#include "tuner/run/format.h"
#include "tuner/run/reader.h"

bool npy_has_magic(const Reader *reader);

/* Moves past the header, and gives the array's length in bytes. Refuses an array whose bytes, as
 * they lie, are not its values as such units. */
gft_status npy_read_header(Reader *reader, Unit unit, uint64_t *bytes, gft_error *error);

/* Appends the header of `count` units: an integer each, or a row each where none is that wide. */
void npy_write_header(Text *text, Unit unit, uint64_t count);

#endif
