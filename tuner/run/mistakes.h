/* Recognises, by its first bytes, a file that is valid in its format but was written in another.
 * It is refused where it can hardly be meant, and otherwise read as asked, with a note. */
#ifndef TUNER_RUN_MISTAKES_H
#define TUNER_RUN_MISTAKES_H

#include "tuner/run/format.h"
#include "tuner/run/reader.h"

/* Looks at the reader's head, and consumes nothing. */
gft_status mistakes_check(const Reader *reader, Format format, Unit unit, gft_error *error);

#endif
