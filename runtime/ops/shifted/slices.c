/* Pieces of one length, and where that matters of one slot, form a *group*. One walk over the lists
 * counts each group's pieces, and a second puts them in place. Within a group they keep the lists'
 * order, in which neighbours often read neighbours. */
#include "runtime/ops/shifted/slices.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
  INDEX,
  TAG
};

/* The circuit's rows are such lists, with a word for an index and a slot for a tag. */
typedef struct Lists {
  uint64_t count;
  const uint64_t *starts;
  const uint32_t (*entries)[2];
  void *owned; /* the memory of both, unless it is the circuit's */
} Lists;

typedef struct Group {
  uint32_t pieces; /* so far */
  uint32_t first_piece;
  uint32_t first_entry;
} Group;

typedef struct Slicer {
  Slicing *slicing;
  const gft_shifted_circuit *circuit;
  Lists lists;
  Group *groups;
  uint64_t group_count;
} Slicer;

/* A stable counting sort into `count` new lists, by one member of the entries. The other member
 * becomes the index, and the old list's number the tag. */
static gft_status regroup(Lists *lists, unsigned member, uint64_t count, gft_error *error) {
  uint64_t total = lists->starts[lists->count];
  uint64_t *starts = calloc(count + 2 + total, sizeof *starts);
  if (starts == NULL) {
    return FAIL_MEMORY(error);
  }
  uint32_t(*entries)[2] = (uint32_t(*)[2])(starts + count + 2);
  for (uint64_t i = 0; i < total; i++) {
    starts[lists->entries[i][member] + 2]++;
  }
  for (uint64_t list = 0; list < count; list++) {
    starts[list + 2] += starts[list + 1];
  }
  for (uint64_t list = 0; list < lists->count; list++) {
    for (uint64_t i = lists->starts[list]; i < lists->starts[list + 1]; i++) {
      uint32_t *entry = entries[starts[lists->entries[i][member] + 1]++];
      entry[INDEX] = lists->entries[i][1 - member];
      entry[TAG] = (uint32_t)list;
    }
  }
  free(lists->owned);
  *lists = (Lists){count, starts, (const uint32_t(*)[2])entries, starts};
  return GFT_OK;
}

/* The length of the piece that starts at entry `first`, in a list that ends at `end`. */
static uint32_t piece_length(const Slicer *slicer, uint64_t first, uint64_t end) {
  const uint32_t(*entries)[2] = slicer->lists.entries + first;
  uint32_t most = (uint32_t)min_u64(end - first, slicer->slicing->piece);
  uint32_t length = slicer->slicing->order == BY_SLOT_AND_WORD ? 1 : most;
  while (length < most && entries[length][TAG] == entries[0][TAG]) {
    length++;
  }
  return length;
}

static void place_piece(const Slicer *slicer, const Group *group, uint64_t list, uint64_t first,
                        uint32_t length) {
  Slices *slices = &slicer->slicing->slices;
  slices->owners[group->first_piece + group->pieces] = (uint32_t)list;
  uint32_t lane = group->pieces % SLICE_PIECES;
  uint32_t at = group->first_entry + (group->pieces - lane) * length + lane;
  for (uint64_t i = first; i < first + length; i++, at += SLICE_PIECES) {
    const uint32_t *entry = slicer->lists.entries[i];
    slices->indices[at] = entry[INDEX];
    if (slicer->slicing->order == BY_ROW) {
      memcpy(&slices->tags[at], &slicer->circuit->shifts[entry[TAG]], sizeof(gft_shift_pair));
    } else if (slicer->slicing->order == BY_WORD) {
      slices->tags[at] = entry[TAG];
    }
  }
}

/* Counts the pieces, and places them too once there is room. The longest come first, so that a
 * launch ends with short work. */
static void walk_pieces(const Slicer *slicer) {
  const Lists *lists = &slicer->lists;
  const Slicing *slicing = slicer->slicing;
  uint64_t slots = slicer->group_count / slicing->piece;
  for (uint64_t list = 0; list < lists->count; list++) {
    uint64_t end = lists->starts[list + 1];
    for (uint64_t first = lists->starts[list]; first < end;) {
      uint32_t length = piece_length(slicer, first, end);
      uint64_t slot = slicing->order == BY_SLOT_AND_WORD ? lists->entries[first][TAG] : 0;
      Group *group = &slicer->groups[(slicing->piece - length) * slots + slot];
      if (slicing->slices.owners != NULL) {
        place_piece(slicer, group, list, first, length);
      }
      group->pieces++;
      first += length;
    }
  }
}

/* Gives each group its place and its runs, and resets its count. Writing a piece's sum costs about
 * as much as an entry. */
static void lay_out_groups(const Slicer *slicer, Text *runs) {
  Slicing *slicing = slicer->slicing;
  uint64_t slots = slicer->group_count / slicing->piece;
  for (uint64_t i = 0; i < slicer->group_count; i++) {
    uint64_t left = divide_up(slicer->groups[i].pieces, SLICE_PIECES);
    slicer->groups[i] = (Group){0, (uint32_t)slicing->piece_count, (uint32_t)slicing->entry_count};
    uint32_t length = slicing->piece - (uint32_t)(i / slots);
    while (left > 0) {
      uint64_t slices = min_u64(left, divide_up(slicing->run, length + 1));
      SliceRun run = {(uint32_t)slicing->entry_count, (uint32_t)slicing->piece_count, length,
                      (uint32_t)slices, (uint32_t)(i % slots)};
      text_append(runs, &run, sizeof run);
      slicing->piece_count += slices * SLICE_PIECES;
      slicing->entry_count += slices * SLICE_PIECES * length;
      left -= slices;
    }
  }
}

static gft_status allocate_slices(Slicing *slicing, gft_error *error) {
  if (slicing->entry_count > UINT32_MAX) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the circuit has too many terms in too many slots: split it, or lower `piece`");
  }
  Slices *slices = &slicing->slices;
  bool tagged = slicing->order != BY_SLOT_AND_WORD;
  slices->owners = calloc(slicing->piece_count + 1, sizeof(uint32_t));
  slices->indices = calloc(slicing->entry_count + 1, sizeof(uint32_t));
  slices->tags = tagged ? calloc(slicing->entry_count + 1, sizeof(uint32_t)) : NULL;
  if (slices->owners == NULL || slices->indices == NULL || (tagged && slices->tags == NULL)) {
    return FAIL_MEMORY(error);
  }
  memset(slices->owners, 0xff, slicing->piece_count * sizeof(uint32_t));
  return GFT_OK;
}

static gft_status slice(Slicer *slicer, gft_error *error) {
  Slicing *slicing = slicer->slicing;
  if (slicing->order != BY_ROW) {
    TRY(regroup(&slicer->lists, TAG, slicer->circuit->slots, error));
    TRY(regroup(&slicer->lists, INDEX, slicer->circuit->words, error));
  }
  walk_pieces(slicer);
  Text runs = {0};
  lay_out_groups(slicer, &runs);
  slicing->slices.runs = (SliceRun *)runs.data;
  slicing->slices.run_count = runs.length / sizeof(SliceRun);
  TRY(text_check(&runs, error));
  TRY(allocate_slices(slicing, error));
  walk_pieces(slicer);
  return GFT_OK;
}

gft_status slicing_make(Slicing *slicing, const gft_shifted_circuit *circuit, gft_error *error) {
  uint64_t groups = slicing->piece * (slicing->order == BY_SLOT_AND_WORD ? circuit->slots : 1);
  Lists rows = {circuit->rows, circuit->starts, (const uint32_t(*)[2])circuit->terms, NULL};
  Slicer slicer = {slicing, circuit, rows, calloc(groups, sizeof(Group)), groups};
  if (slicer.groups == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = slice(&slicer, error);
  free(slicer.groups);
  free(slicer.lists.owned);
  return status;
}

void slicing_free(Slicing *slicing) {
  free(slicing->slices.runs);
  free(slicing->slices.owners);
  free(slicing->slices.indices);
  free(slicing->slices.tags);
}
