/* Each thread finds its element's place in the view, from the digits of its index. */
#include "templates/elementwise/arguments.h"

DEVICE void strided(const StridedArguments *arguments) {
  const Element *first = (const Element *)arguments->first;
  Element *out = (Element *)arguments->out;
  for (u64 index = (u64)block_index() * BLOCK + thread_index(); index < arguments->count;
       index += (u64)block_count() * BLOCK) {
    u64 rest = index;
    u64 offset = 0;
    UNROLL
    for (u32 axis = STRIDED_MAX_AXES - 1; axis > 0; axis--) {
      if (axis < arguments->axes) {
        offset += rest % arguments->lengths[axis] * arguments->strides[axis];
        rest /= arguments->lengths[axis];
      }
    }
    out[index] = first[(long long)(offset + rest * arguments->strides[0])];
  }
}
