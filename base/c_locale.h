/* A program that loads the library may have chosen any locale. That changes the case of letters
 * (in Turkish, "i" and "I" are no pair), which bytes are letters, the order of strings and the
 * decimal point. So whatever reads or writes text does so in the C locale. */
#ifndef BASE_C_LOCALE_H
#define BASE_C_LOCALE_H

#include <locale.h>

static inline void c_locale_leave(const locale_t *callers) {
  freelocale(uselocale(*callers));
}

/* Puts this thread in the C locale until the enclosing block ends. Naming that locale allocates
 * nothing, and so cannot fail. */
#define USE_C_LOCALE                                                                               \
  __attribute__((cleanup(c_locale_leave), unused)) const locale_t callers_locale =                 \
      uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))

#endif
