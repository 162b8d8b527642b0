/* What the runtime tells the transform's kernels, and the terms that they all use.
 *
 * A LAYER has a butterfly for each pair of positions that differ in one bit. The forward transform
 * takes those bits from the top down.
 *
 * A PASS is one launch, which reads the data once and does some consecutive layers. It sees the
 * data as a matrix, whose rows are numbered by the position's bits down to its last layer's. A
 * block transforms one TILE of that matrix, and the tiles that share rows make a BAND:
 *
 *   an element's index:  | earlier layers | this pass's layers | later layers, then the lane |
 *   in the matrix:       |                row                  |           column            |
 *   in tiles:            |      band      |   row of the tile  |  across  | column of the tile |
 *
 * (Where a pass has too few layers to fill a tile, the tile's rows take in neighbouring bits.)
 *
 * An index within a tile is its row above its column. A thread holds the elements whose indices
 * differ only in a WINDOW of neighbouring bits, and does layers of those bits in registers. Then
 * the threads exchange elements through shared memory, and the window moves. Here is a tile of 2^12
 * elements, 4 wide, with the bits of the thread's number as t and the window as w. A capital has
 * its layer done.
 *
 *   bit            11 10  9  8  7  6  5  4  3  2 | 1  0
 *   first window    W  W  W  w  t  t  t  t  t  t | t  t
 *   second          t  t  t  W  W  W  w  t  t  t | t  t
 *   last            t  t  t  t  t  t  W  W  W  W | t  t
 *
 * A twiddle is linear in the index's bits above its layer's. So it is the sum of a PART for each
 * run of those bits, and all parts come from small tables:
 *
 *   the bits:   |    band     |    warp     |  lane of the warp  | higher bits of the window |
 *   the parts:  | band_parts  | warp_parts  |       table        |    bit_parts, one each    | */
#ifndef TEMPLATES_NTT_ARGUMENTS_H
#define TEMPLATES_NTT_ARGUMENTS_H

enum {
  MAX_WINDOW_BITS = 5,
  WARP_BITS = 5,
  MAX_WINDOWS = 6,
  MAX_BIT_PARTS = 30,    /* over all of a pass's windows */
  MAX_TERMS = 48,        /* a twiddle has one for each bit of its block's number */
  NARROW_PART_WORDS = 2, /* the room for a prepared twiddle in a field of one word */
  WIDE_PART_WORDS = 6,   /* and of two */
  SHORT_LAYERS = 2,      /* only a window's lowest bits can have short twiddles */
  SHORT_BITS = 57,
  /* Shared memory serves 2^3 elements of 16 bytes at once, if each is in another group of banks. */
  BANK_GROUP_BITS = 3,
  BANK_GROUPS = 1 << BANK_GROUP_BITS
};

typedef enum LayerKind {
  LAYER_NONE,
  LAYER_FULL,
  LAYER_SHORT, /* its twiddles are below 2^SHORT_BITS, and are kept unprepared */
  /* A kernel with tables makes these of a full layer, where so many lanes share each twiddle. */
  LAYER_TEAM_4,
  LAYER_TEAM_8,
  LAYER_TEAM_32,
  LAYER_SPARING /* like the last, with more from tables and less by clmad */
} LayerKind;

/* A FORM is what an entry point knows of its pass when it is compiled: a sum of these. Most passes
 * over much data have a layer for each row bit of a tile 4 or 8 elements wide. That fixes their
 * windows, so their code can be unrolled. */
enum {
  FORM_ANY = 0,
  FORM_STORED = 1,    /* it has whole twiddles */
  FORM_SHORT = 2,     /* unrolled, and its SHORT_LAYERS lowest layers are short */
  FORM_COLUMN_BIT = 4 /* unrolled, with this many times the tile's column bits */
};

/* An array that a pass reads or writes. At most one of the two permutations applies. */
typedef struct Layout {
  void *base;
  uint64_t row_mask;                 /* rows repeat beyond it */
  uint64_t strides[MAX_WINDOW_BITS]; /* the bytes that each bit of the window stands for */
  uint32_t window_bit;               /* the window's lowest */
  uint32_t reversed_bits;            /* indices of this many bits are reversed */
  uint32_t kept_bits;                /* in a blocked layout, the index has these bits first, */
  uint32_t lowered_bits;             /* then these, */
  uint32_t raised_bits;              /* then these, which in natural order come before them */
  uint32_t cut_bits; /* the transposed encoder writes only the first 2^-cut_bits of the array */
} Layout;

typedef struct Layer {
  uint32_t kind;       /* a LayerKind */
  uint32_t number;     /* within the pass */
  uint32_t first_part; /* of its own in the pass's table */
} Layer;

typedef struct Window {
  Layer layers[MAX_WINDOW_BITS];     /* for each bit of the window */
  uint32_t strides[MAX_WINDOW_BITS]; /* in bytes of shared memory */
  uint32_t low_bit;
  uint32_t first_bit_part; /* bit b has its own from here plus bit_parts_offset(b) */
} Window;

/* A tile's neighbours in its band read the same rows, and DRAM serves long runs best. So they
 * divide the rows among them, and each sends for its rows, as wide as all of them, ahead of time.
 */
typedef struct Prefetch {
  uint32_t distance;       /* in tiles */
  uint32_t neighbour_bits; /* 2^this many tiles divide their rows */
  uint32_t runs;           /* that a tile sends for; zero for no prefetch */
  uint32_t run_bits;       /* run r starts at the index r << run_bits of its rows */
  uint32_t run_length;     /* in elements */
} Prefetch;

typedef struct Pass {
  Layout from;
  Layout to;
  uint64_t columns;       /* of the matrix */
  const void *band_parts; /* for each band of rows, a part for each layer */
  const void *warp_parts; /* likewise for each warp */
  const void *table;      /* the lanes' parts or, if the pass has them, whole twiddles */
  uint32_t layer_count;
  uint32_t lane_part_count;
  uint32_t column_bits;  /* of a tile */
  uint32_t column_tiles; /* across the matrix */
  uint32_t reciprocal;   /* 2^reciprocal_bits / column_tiles, rounded up */
  uint32_t reciprocal_bits;
  /* An encoding's first pass reads the same elements for each copy of the message. The tiles of
   * 2^copy_bits copies run in a row, so that L2 serves all but the first. */
  uint32_t copy_bits;
  uint32_t first_tile; /* a launch does the tiles from here up to end_tile */
  uint32_t end_tile;
  Prefetch prefetch;
  uint32_t window_count;
  Window windows[MAX_WINDOWS];
  uint64_t bit_parts[MAX_BIT_PARTS * WIDE_PART_WORDS];
  uint32_t is_first; /* between the first pass and the last, data is in any working basis */
  uint32_t is_last;
} Pass;

/* The windows before the last share some layers evenly: how many are left from `window` on. */
#define LAYERS_LEFT(layers, windows, window) ((layers) * ((windows) - (window)) / (windows))

/* Where an index lies in shared memory. Eight neighbouring threads differ in three bits: the lowest
 * outside the window or, in a reversed load, the highest. Each term of padding sends one of those
 * sets to the eight groups of banks. */
#define PADDED_INDEX(index, tile_bits, window_bits)                                                \
  ((index) + ((index) >> (window_bits)) + ((index) >> ((tile_bits)-BANK_GROUP_BITS)))

/* Part i `stride` of the table gets the sum of the terms that the bits of first + i pick,
 * leaving out the lowest `idle_bits`. */
typedef struct Tabulation {
  void *table;
  uint64_t first;
  uint64_t count;
  uint32_t stride;
  uint32_t idle_bits;
  uint32_t kind; /* a LayerKind */
  uint64_t terms[MAX_TERMS][2];
} Tabulation;

#endif
