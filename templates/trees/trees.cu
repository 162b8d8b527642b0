/* Layers pair their halves, so if one is laid out in ITEMS rows, each column is a tree of its own.
 * A thread loads a column, and writes the LOG_ITEMS layers above it:
 *
 *   below   a0 a1 | b0 b1 | c0 c1 | d0 d1       thread 0 has a0, b0, c0 and d0
 *   above   a0 c0, a1 c1 | b0 d0, b1 d1         and then a0 b0 c0 d0, a1 b1 c1 d1
 */
#include "templates/trees/arguments.h"

enum {
  ITEMS = 1 << LOG_ITEMS
};

typedef struct Node {
  Element parts[TABLES];
} Node;

DEVICE Node join(Node low, Node high) {
  Node node;
#if TABLES == 1
  node.parts[0] = gf_mul(low.parts[0], high.parts[0]);
#else
  Unreduced cross = gf_product(low.parts[0], high.parts[1]);
  node.parts[0] = gf_reduce(gf_accumulate(cross, high.parts[0], low.parts[1]));
  node.parts[1] = gf_mul(low.parts[1], high.parts[1]);
#endif
  return node;
}

DEVICE Node load_node(const TreeArguments *pass, u64 index) {
  Node node;
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    node.parts[table] = ((const Element *)pass->below[table])[index];
  }
  return node;
}

DEVICE void store_node(const TreeArguments *pass, u64 index, Node node) {
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    ((Element *)pass->above[table])[index] = node.parts[table];
  }
}

DEVICE void climb_column(const TreeArguments *pass, u32 rows, u64 columns, u64 index) {
  Node nodes[ITEMS];
  UNROLL
  for (u32 row = 0; row < ITEMS; row++) {
    if (row < rows) {
      nodes[row] = load_node(pass, index + row * columns);
    }
  }
  UNROLL
  for (u32 layer = 1; layer <= LOG_ITEMS; layer++) {
    u32 half = ITEMS >> layer;
    UNROLL
    for (u32 row = 0; row < ITEMS / 2; row++) { /* with `half` as its bound, it stays a loop */
      if (row < half && half < rows) {
        nodes[row] = join(nodes[row], nodes[half + row]);
        store_node(pass, index, nodes[row]);
        index += columns;
      }
    }
  }
}

DEVICE void climb(const TreeArguments *arguments) {
  TreeArguments pass = *arguments;
  for (;;) {
    u32 layers = pass.layers < LOG_ITEMS ? pass.layers : LOG_ITEMS;
    u64 columns = pass.count >> layers;
    NO_UNROLL
    for (u64 column = (u64)block_index() * BLOCK + thread_index(); column < columns;
         column += (u64)block_count() * BLOCK) {
      climb_column(&pass, 1U << layers, columns, column);
    }
    if (layers == pass.layers) {
      return;
    }
    block_barrier();
    UNROLL
    for (u32 table = 0; table < TABLES; table++) {
      Element *end = (Element *)pass.above[table] + (pass.count - columns);
      pass.below[table] = end - columns;
      pass.above[table] = end;
    }
    pass.count = columns;
    pass.layers -= layers;
  }
}
