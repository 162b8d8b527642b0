/* The arguments of the kernels for circuits of shifted words, shared with the runtime.
 *
 * Each kernel adds up lists of entries. The plan cuts long lists into *pieces*, and a thread takes
 * one at a time. A *slice* is a piece for each lane of a warp, all of one length, with their
 * entries interleaved so that loads are contiguous. A warp takes one *run*: slices of the same
 * length. */
#ifndef TEMPLATES_SHIFTED_ARGUMENTS_H
#define TEMPLATES_SHIFTED_ARGUMENTS_H

#define SLICE_PIECES 32

/* The owner of a piece that only fills up a slice. Its entries are zeros. */
#define NO_OWNER 0xffffffffU

typedef struct SliceRun {
  uint32_t first_entry;
  uint32_t first_piece;
  uint32_t length;
  uint32_t slices;
  uint32_t slot; /* of all its entries, where lists are cut by slot */
} SliceRun;

/*               a list is      an entry's index is   and its tag
 *   operands    a row          a word                the slot's gft_shift_pair
 *   slotsums    a word         a row                 (none)
 *   wordsums    a word         a row                 the slot */
typedef struct Slices {
  SliceRun *runs;
  uint32_t *owners; /* for each piece, its list */
  uint32_t *indices;
  uint32_t *tags;
  uint64_t run_count;
} Slices;

typedef struct ShiftedArguments {
  void *out;          /* starts as zeros */
  const void *values; /* the words, or for wordsums the factors */
  const void *weights;
  Slices slices;
} ShiftedArguments;

#endif
