/* A request is an operation with its options checked and sorted into a problem and a shape. */
#ifndef RUNTIME_CORE_REQUEST_H
#define RUNTIME_CORE_REQUEST_H

#include "db/store.h"
#include "gen/generator.h"
#include "gftune/plan.h"
#include "runtime/expr.h"

/* More elements than any device holds, and few enough that no count of bytes overflows. */
#define LOG_MAX_SIZE 48
#define MAX_SIZE (UINT64_C(1) << LOG_MAX_SIZE)

enum {
  MAX_BUFFERS = 36 /* a user's own kernel has 16 buffers, 16 numbers and its size */
};

typedef struct Operation Operation;

/* What the options make of one argument's operand, worked out ahead so that launches stay cheap. */
typedef struct Rule {
  const struct Operand *operand;
  uint64_t unit_bytes; /* unless a function gives its width */
  uint64_t misaligned; /* the bits that its address must not have */
  bool exists;
  bool given;      /* it exists, and the caller gives its count */
  bool gives_size; /* and that count stands for the size */
} Rule;

typedef struct Request {
  const Operation *operation;
  gft_plan_options options; /* a deep copy, with the defaults filled in */
  Field field;              /* gf128 if the operation takes none */
  Expr *expr;               /* if the operation takes one */
  Text problem; /* what a cubin fixes; it starts with the field and expression, where taken */
  Text facts;   /* what the generator needs to know of the problem */
  Text shape;   /* what arrives as arguments; it starts with the size */
  void *detail; /* the operation's own reading of the options; released with free() */
  Rule rules[MAX_BUFFERS];
  size_t argument_count;
  size_t sizer; /* the argument that gives the size before any other, or argument_count */
} Request;

/* Checks `options` for the operation. The size is taken as it stands, zero included. */
gft_status request_create(Request **request, const Operation *operation,
                          const gft_plan_options *options, gft_error *error);
void request_free(Request *request);

/* Appends a setting to a problem, its facts or a shape: request_add(&shape, "lanes=%u", lanes). */
void request_add(Text *settings, const char *format, ...) PRINTF_LIKE(2, 3);

/* Views of a request, which live as long as it does. */
Job request_job(const Request *request, const Target *target);
Subject request_subject(const Request *request, const Model *model);

/* Baselines are about carry-less products, so a prime field has none. */
size_t request_baseline_count(const Request *request);

/* The hash of the generator, the preludes and the template, as this build embeds them. */
const char *request_recipe(const Request *request);

#endif
