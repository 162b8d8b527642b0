/* An operand is one argument of a launch: an array, or a number. Its declaration says how long it
 * is and where it may lie, which is all that the checks, the tuner and `gftune run` need. */
#ifndef RUNTIME_CORE_OPERAND_H
#define RUNTIME_CORE_OPERAND_H

#include "runtime/core/options.h"
#include "runtime/core/workload.h"

typedef struct Call Call;

/* An array is a count of units. */
typedef enum Content {
  HOLDS_ELEMENTS, /* a unit is an element of the plan's field */
  HOLDS_BYTES,    /* a unit is `width` bytes, or one: a leaf, a digest */
  HOLDS_BITS,     /* a unit is a row of `width` bits, lowest first, padded to whole bytes */
  HOLDS_SHARDS,   /* `width` shards lie end to end, and the count is the bytes in each */
  HOLDS_INDICES,  /* a unit is a uint32_t */
  HOLDS_NUMBER    /* no memory: the count is the value */
} Content;

/* Where an array that is written may lie. Inputs may always overlap each other. */
typedef enum Sharing {
  SHARES_NOTHING,
  SHARES_START, /* it may begin exactly where an input begins */
  SHARES_ANYTHING
} Sharing;

typedef struct Noun {
  const char *one;
  const char *many;
} Noun;

typedef struct Operand {
  const char *name;
  BufferRole role;
  Content holds;
  const char *about;
  Noun noun;          /* what messages call a unit, if not by its content: "leaf", "leaves" */
  bool on_host;       /* at any alignment, and not used once the launch has returned */
  uint64_t alignment; /* in bytes, if more than an element's or an index's own */
  Sharing (*sharing)(const Call *call); /* NULL shares nothing */

  /* The width is a constant, an option, or a function. That may read the request's options and
   * field and the counts of earlier operands, but not its `detail`. */
  uint64_t width;
  Member width_from;
  uint64_t (*width_of)(const Call *call);

  /* The count is `count` and `per_size` for each of the call's size, or else a function of the
   * given counts. With none of these, the caller gives it. */
  uint64_t count;
  uint64_t per_size;
  uint64_t (*count_of)(const Call *call);

  /* The option that the count stands for. `gftune run` sets it from the file, and the tuner takes a
   * given count from it, or else from `usual`. Operands that give the size must agree. */
  Member gives;
  bool as_exponent;  /* the size is 2 to the count, as for a point */
  bool power_of_two; /* of a count that gives the size */
  uint64_t usual;
  uint64_t (*usual_of)(const Call *call); /* in place of `usual`, if the options decide that */

  bool each_variable; /* the last operand may stand for one for each variable of the expression */
  bool optional;      /* it may be left out, with NULL: its count is then zero */
  Member when;        /* it exists only if this option is set; `gftune run` sets a switch for it */
  Member unless;      /* or only if this one is not */

  /* `gftune run` takes the inputs' files in order, except those that have a flag. A number's flag
   * is that of the option that it gives, or else this one. */
  const char *flag;
  bool literal; /* the flag's value is the data: indices as I,J,..., and all else in hexadecimal */
  const char *file_flag; /* for a secret literal: a flag that names a file of that text instead */

  /* Optional, for tests and timing: turns an input of random units into a valid one, the same way
   * each time, such as by bringing indices into range. */
  void (*structure)(const Request *request, void *memory, uint64_t count);
} Operand;

Sharing shares_start(const Call *call);
Sharing shares_anything(const Call *call);

/* Whether the caller gives the operand's count. */
static inline bool operand_is_given(const Operand *operand) {
  return operand->count == 0 && operand->per_size == 0 && operand->count_of == NULL;
}

/* Whether a plan with these options has the operand. */
static inline bool operand_exists(const Operand *operand, const gft_plan_options *options) {
  return (operand->when == 0 || option_number(options, operand->when) != 0) &&
         (operand->unless == 0 || option_number(options, operand->unless) == 0);
}

/* Elements that have a `width_from` are rows of bits instead, in a plan that sets that option. */
static inline Content operand_content(const Operand *operand, const gft_plan_options *options) {
  bool packed = operand->holds == HOLDS_ELEMENTS && operand->width_from != 0 &&
                option_number(options, operand->width_from) != 0;
  return packed ? HOLDS_BITS : operand->holds;
}

Noun operand_noun(const Operand *operand);

#endif
