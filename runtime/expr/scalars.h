/* The list that says which of an expression's names are scalars. */
#ifndef RUNTIME_EXPR_SCALARS_H
#define RUNTIME_EXPR_SCALARS_H

#include "base/error.h"

/* Sets places[i], which starts at zero, to the place of names[i] in the list, counted from 1.
 * Commas or spaces part the list, which must leave some name out. */
gft_status scalars_find(const char *list, char *const *names, unsigned name_count, unsigned *places,
                        gft_error *error);

#endif
