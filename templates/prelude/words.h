/* Integer arithmetic on words, for prime fields. */

/* A number modulo 2^160. The compiler drops the words that nothing reads. */
typedef struct {
  u32 word[5];
} Words;

DEVICE Words words(u32 a, u32 b, u32 c, u32 d, u32 e) {
  Words result = {{a, b, c, d, e}};
  return result;
}

#include "prelude/carries.h"

/* All ones if the top bit is set. */
DEVICE u32 sign_word(u32 word) {
  return (u32)((int)word >> 31);
}

DEVICE u32 lesser_word(u32 a, u32 b) {
  return a < b ? a : b;
}

/* A product by these stays one instruction on the multiply pipe, since the compiler cannot see
 * them. */
DEVICE u32 hidden_one(void) {
  OPAQUE_TABLE u32 one = 1;
  return one;
}

DEVICE u32 hidden_ones(void) {
  OPAQUE_TABLE u32 ones = ~0U;
  return ones;
}
