/* The step of every bit transposition. */
#include "prelude/select.h"

/* Of each pair of neighbouring runs of `run` bits, exchanges the upper one in `first` with the
 * lower one in `second`. `run` is a power of two, up to 16. */
DEVICE void exchange_runs(u32 *first, u32 *second, u32 run) {
  u32 x = *first;
  u32 y = *second;
  if (run >= 8) {
    *first = permute_bytes(x, y, run == 16 ? 0x5410 : 0x6240);
    *second = permute_bytes(x, y, run == 16 ? 0x7632 : 0x7351);
  } else {
    u32 lower = ~0U / ((1U << run) + 1);
    *first = select_bits(lower, x, y << run);
    *second = select_bits(lower, x >> run, y);
  }
}
