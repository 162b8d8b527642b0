/* Bulk copies. Each happens only at its wait, and until then a load's strip holds poison. A store
 * with no fence since the last one stores nothing. */
#include "templates/prelude/matrix.h"

typedef struct {
  Strip load;
  Strip store;
  bool fenced;
} Copier;

/* Piece i of a strip, in shared memory. */
DEVICE Bytes16 *shared_piece(const Strip *strip, u32 i) {
  return (Bytes16 *)strip->shared + (i ^ i / 8 % 8);
}

/* The same in the matrix, or null past its edge. */
DEVICE Bytes16 *matrix_piece(const Strip *strip, u32 i) {
  const Matrix *matrix = &strip->map->matrix;
  u64 row = strip->first_row + i / 8;
  u64 byte = strip->first_byte + i % 8 * sizeof(Bytes16);
  bool inside = row < matrix->rows && byte < matrix->row_bytes;
  return inside ? (Bytes16 *)((u8 *)matrix->base + row * matrix->row_bytes + byte) : 0;
}

DEVICE void bulk_fence(Copier *copier) {
  copier->fenced = true;
}

DEVICE void bulk_start(Copier *copier) {
  copier->load.rows = 0;
  copier->store.rows = 0;
  copier->fenced = false;
}

DEVICE void bulk_load(Copier *copier, Strip strip) {
  __builtin_memset(strip.shared, 0xa5, strip.rows * BOX_ROW_BYTES);
  copier->load = strip;
}

DEVICE void bulk_await_load(Copier *copier) {
  Bytes16 zero = {0, 0};
  for (u32 i = 0; i < 8 * copier->load.rows; i++) {
    const Bytes16 *piece = matrix_piece(&copier->load, i);
    *shared_piece(&copier->load, i) = piece != 0 ? *piece : zero;
  }
  copier->load.rows = 0;
}

DEVICE void bulk_store(Copier *copier, Strip strip) {
  copier->store = strip;
  copier->store.rows = copier->fenced ? strip.rows : 0;
  copier->fenced = false;
}

DEVICE void bulk_await_store(Copier *copier) {
  for (u32 i = 0; i < 8 * copier->store.rows; i++) {
    Bytes16 *piece = matrix_piece(&copier->store, i);
    if (piece != 0) {
      *piece = *shared_piece(&copier->store, i);
    }
  }
  copier->store.rows = 0;
}
