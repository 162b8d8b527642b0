/* A growing array that remembers running out of memory, so that its user checks once. */
#ifndef PROVERS_FLOCK_CIRCUITS_LIST_H
#define PROVERS_FLOCK_CIRCUITS_LIST_H

#include <stdbool.h>
#include <stdlib.h>

/* Start from zeros, and free() the items. */
#define LIST_OF(Item)                                                                              \
  struct {                                                                                         \
    Item *items;                                                                                   \
    size_t count;                                                                                  \
    size_t capacity;                                                                               \
    bool failed;                                                                                   \
  }

/* Makes room for `extra` more items, and gives whether there is. */
#define LIST_RESERVE(list, extra)                                                                  \
  ((list).count + (extra) <= (list).capacity ||                                                    \
   ((list).items = list_grow((list).items, sizeof *(list).items, (list).count + (extra),           \
                             &(list).capacity, &(list).failed),                                    \
    !(list).failed))

#define LIST_ADD(list, item)                                                                       \
  (LIST_RESERVE(list, 1) ? (void)((list).items[(list).count++] = (item)) : (void)0)

static inline void *list_grow(void *items, size_t item_bytes, size_t wanted, size_t *capacity,
                              bool *failed) {
  void *grown = *failed ? NULL : reallocarray(items, 2 * wanted, item_bytes);
  *failed = grown == NULL;
  *capacity = *failed ? *capacity : 2 * wanted;
  return *failed ? items : grown;
}

#endif
