/* Users' own kernels, each an Operation made at run time from its definition.
 *
 * A definition is stored in databases, so its format never changes. It is a line of settings, the
 * manifest, followed by the user's Lua file and then the kernel text. The manifest repeats all that
 * launching needs, so that a tuned plan loads without Lua:
 *
 *   name=horner,script_bytes=412,field=gf128,size=16777216,check=33,check=237,
 *   buffer=out output element 1 0,number=rounds 8
 *
 * A buffer has a name, a role, a type, a length for each item and a length beside that. One that is
 * tuned on a file also has a setting `file`: the buffer's index, the file's length and its hash,
 * and its absolute path in hexadecimal. */
#ifndef RUNTIME_OPS_OWN_OWN_H
#define RUNTIME_OPS_OWN_OWN_H

#include "runtime/core/operation.h"

enum {
  OWN_NAME_CAPACITY = 64,
  OWN_MAX_BUFFERS = 16,
  OWN_MAX_NUMBERS = 16,
  OWN_MAX_OPERANDS = OWN_MAX_BUFFERS + OWN_MAX_NUMBERS + 1,
  OWN_MAX_CHECKS = 16
};

/* The file that a buffer is tuned on. Its path is empty if there is none. */
typedef struct OwnInput {
  Text path;
  uint64_t bytes;
} OwnInput;

typedef struct OwnKernel {
  Operation operation; /* first, so that each leads to the other */
  Text definition;
  Digest recipe;
  char name[sizeof "kernel:" + OWN_NAME_CAPACITY];
  char field[FIELD_NAME_CAPACITY];
  Case usual;
  Operand operands[OWN_MAX_OPERANDS]; /* the buffers, then the numbers, then the size */
  char operand_names[OWN_MAX_OPERANDS][OWN_NAME_CAPACITY];
  OwnInput inputs[OWN_MAX_BUFFERS];
  bool has_inputs;
  size_t buffer_count;
  size_t number_count;
  uint64_t checks[OWN_MAX_CHECKS]; /* the awkward sizes */
  size_t check_count;
  struct OwnKernel *next;
} OwnKernel;

/* What every own kernel's Operation starts from. */
extern const Operation OWN_OPERATION;

/* Whether an operation's name is an own kernel's: "kernel:" and more. */
bool own_kernel_is_named(const char *name);

/* The hash of a definition and of the generator: what request_recipe gives for its kernel. */
Digest own_kernel_recipe(const char *definition);

/* Each of these gives the operation of a kernel in a list, which it adds to if need be. */

gft_status own_kernel_define(OwnKernel **list, const char *definition, const Operation **operation,
                             gft_error *error);

/* From the definition that a tune has stored under this name. */
gft_status own_kernel_load(OwnKernel **list, Store *store, const char *name,
                           const Operation **operation, gft_error *error);

/* From NAME.lua, which this runs, and NAME.cu beside it. */
gft_status own_kernel_read(OwnKernel **list, const char *path, const Operation **operation,
                           gft_error *error);

/* Releases a whole list. */
void own_kernels_free(OwnKernel *list);

#endif
