/* The scratch holds the lists of the shards' addresses, a decoder's factors, and then the rows of
 * one slice. An encoder works in place on its data's rows. A decoder has a row for each position,
 * and keeps what each `rise` writes in as many again. */
#include "runtime/ops/erasure/leopard.h"

#include "base/numbers.h"
#include "templates/erasure/arguments.h"

#include <stdlib.h>

enum {
  BLOCK_CELLS = LEOPARD_BLOCK_BYTES / CELL_BYTES,
  WARP_CELLS = 32,
  LINE_BYTES = 128
};

struct Leopard {
  const gft_plan *plan;
  bool decodes;
  unsigned layers; /* of a pass */
  unsigned rises;  /* and as many falls */
  uint32_t rows;   /* of one transform */
  uint32_t groups;
  uint64_t scratch_rows;
  uint64_t slice_cells; /* at most */
  void *maps;           /* in device memory */
  const Kernel *deposit, *weigh, *rise, *turn, *fall, *restore;
};

unsigned leopard_log_rows(const Code *code, bool decodes) {
  return floor_log2(decodes ? code->positions : code->first_data);
}

uint32_t leopard_groups(const Code *code, bool decodes) {
  return decodes ? 1 : (uint32_t)divide_up(code->data, code->first_data);
}

/* The map from one byte of a symbol to one byte of its product with `factor`. */
static ByteMap map_between(const Code *code, uint32_t factor, unsigned to, unsigned from) {
  BitImages images;
  for (unsigned bit = 0; bit < 8; bit++) {
    images.of_bit[bit] = (uint8_t)(code_multiply(code, factor, 1U << (8 * from + bit)) >> 8 * to);
  }
  return byte_map_of(images);
}

/* The maps are linear in the factor, so only those of single bits need working out. */
static void fill_maps(uint32_t *words, size_t factor_words, const Code *code) {
  unsigned bytes = code->bits / 8;
  for (uint32_t factor = 1; factor <= code->order; factor++) {
    uint32_t *own = words + factor * factor_words;
    uint32_t rest = factor & (factor - 1);
    for (unsigned i = 0; rest == 0 && i < bytes * bytes; i++) {
      ((ByteMap *)own)[i] = map_between(code, factor, i / bytes, i % bytes);
    }
    for (size_t i = 0; rest != 0 && i < factor_words; i++) {
      own[i] = words[rest * factor_words + i] ^ words[(factor - rest) * factor_words + i];
    }
  }
}

static gft_status upload_maps(Leopard *leopard, gft_error *error) {
  const gft_plan *plan = leopard->plan;
  const Code *code = plan_code(plan);
  uint64_t factor_bytes = round_up(sizeof(ByteMap) * (code->bits / 8) * (code->bits / 8), 16);
  uint64_t bytes = factor_bytes << code->bits;
  TRY(device_alloc(plan->device, &leopard->maps, bytes, error));
  uint32_t *words = calloc(bytes, 1);
  if (words == NULL) {
    return FAIL_MEMORY(error);
  }
  fill_maps(words, factor_bytes / sizeof *words, code);
  gft_status status = gft_upload(plan->context, leopard->maps, words, bytes, NULL, error);
  free(words);
  return status;
}

gft_status leopard_create(Leopard **leopard, const gft_plan *plan, gft_error *error) {
  Leopard *made = *leopard = malloc(sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  bool decodes = plan->request->operation == &RECONSTRUCT_OPERATION;
  unsigned log_rows = leopard_log_rows(plan_code(plan), decodes);
  *made = (Leopard){.plan = plan,
                    .decodes = decodes,
                    .layers = (unsigned)settings_number(plan->variant, "layers", 1),
                    .rows = 1U << log_rows,
                    .groups = leopard_groups(plan_code(plan), decodes),
                    .deposit = module_kernel(plan->module, "deposit"),
                    .weigh = module_kernel(plan->module, "weigh"),
                    .rise = module_kernel(plan->module, "rise"),
                    .turn = module_kernel(plan->module, "turn"),
                    .fall = module_kernel(plan->module, "fall"),
                    .restore = module_kernel(plan->module, "restore")};
  made->rises = log_rows > 0 ? (log_rows - 1) / made->layers : 0;
  uint64_t transforms = decodes ? made->rises + 1 : made->rises > 0 ? made->groups : 0;
  made->scratch_rows = transforms * made->rows;
  uint64_t slice_bytes = settings_number(plan->variant, "slice", 1) << 20;
  uint64_t cells = slice_bytes / CELL_BYTES / max_u64(made->scratch_rows, 1);
  made->slice_cells =
      cells >= WARP_CELLS ? cells - cells % WARP_CELLS : round_up(cells, BLOCK_CELLS);
  return upload_maps(made, error);
}

void leopard_free(Leopard *leopard) {
  if (leopard != NULL) {
    device_free(leopard->plan->device, leopard->maps);
  }
  free(leopard);
}

/* The bytes of the scratch before its rows. */
static uint64_t header_bytes(const Leopard *leopard) {
  const Code *code = plan_code(leopard->plan);
  return round_up(2 * sizeof(void *) * code->shards + sizeof(uint32_t) * code->positions,
                  LINE_BYTES);
}

uint64_t leopard_scratch_bytes(const Leopard *leopard, uint64_t bytes) {
  return header_bytes(leopard) +
         leopard->scratch_rows * min_u64(bytes, leopard->slice_cells * CELL_BYTES);
}

/* One coding on its way into a stream. */
typedef struct Passes {
  const Leopard *leopard;
  void *stream;
  uint8_t *header; /* its free part */
  uint8_t *scratch_rows;
  Rows from;
  Rows to;
  PassArguments slice; /* what the passes over one have in common */
} Passes;

/* Sends words to the header, and gives their place there. */
static gft_status deposit(Passes *passes, const void *words, uint64_t bytes, void **place,
                          gft_error *error) {
  const Leopard *leopard = passes->leopard;
  *place = passes->header;
  DepositArguments arguments;
  for (uint64_t done = 0; done < bytes; done += sizeof arguments.words) {
    uint64_t part = min_u64(bytes - done, sizeof arguments.words);
    arguments.to = (uint32_t *)(passes->header + done);
    arguments.count = (uint32_t)(part / sizeof(uint32_t));
    memcpy(arguments.words, (const uint8_t *)words + done, part);
    TRY(device_launch(leopard->plan->device, leopard->deposit, 1, &arguments, passes->stream,
                      error));
  }
  passes->header += bytes;
  return GFT_OK;
}

static gft_status place_shards(Passes *passes, Rows *rows, const Shards *shards, uint32_t count,
                               gft_error *error) {
  void *list = NULL;
  if (shards->list != NULL) {
    TRY(deposit(passes, (const void *)shards->list, count * sizeof(void *), &list, error));
  }
  *rows = (Rows){shards->base, (void *const *)list, shards->pitch, shards->stride, .count = count};
  return GFT_OK;
}

static gft_status place_factors(Passes *passes, const uint32_t *factors, gft_error *error) {
  uint32_t count = plan_code(passes->leopard->plan)->positions;
  void *place = NULL;
  TRY(deposit(passes, factors, count * sizeof *factors, &place, error));
  passes->slice.factors = place;
  return GFT_OK;
}

/* Where the rows lie once `rises` of them are done. */
static Rows rows_after(const Passes *passes, unsigned rises) {
  const Leopard *leopard = passes->leopard;
  uint64_t pitch = (uint64_t)passes->slice.cells * CELL_BYTES;
  uint64_t first = leopard->decodes ? (uint64_t)rises * leopard->rows : 0;
  return (Rows){.base = passes->scratch_rows + first * pitch,
                .pitch = pitch,
                .count = leopard->groups * leopard->rows,
                .is_scratch = true};
}

static gft_status queue_pass(const Passes *passes, const Kernel *kernel, Rows from, Rows to,
                             unsigned depth, uint32_t teams, gft_error *error) {
  const Leopard *leopard = passes->leopard;
  bool is_at_shards = kernel == leopard->weigh || kernel == leopard->restore;
  PassArguments arguments = passes->slice;
  arguments.from = from;
  arguments.to = to;
  arguments.risen = rows_after(passes, depth + 1);
  arguments.teams = teams;
  arguments.level = depth * leopard->layers;
  arguments.position = is_at_shards || !leopard->decodes ? plan_code(leopard->plan)->first_data : 0;
  uint64_t blocks = divide_up((uint64_t)teams * arguments.cells, kernel->entry.block);
  return device_launch(leopard->plan->device, kernel, blocks, &arguments, passes->stream, error);
}

static gft_status queue_transforms(const Passes *passes, Rows from, Rows to, gft_error *error) {
  const Leopard *leopard = passes->leopard;
  uint32_t teams = leopard->rows >> leopard->layers;
  unsigned depth = 0;
  for (; depth < leopard->rises; depth++) {
    Rows risen = rows_after(passes, depth + 1);
    TRY(queue_pass(passes, leopard->rise, from, risen, depth, leopard->groups * teams, error));
    from = risen;
  }
  Rows falling = rows_after(passes, 0);
  TRY(queue_pass(passes, leopard->turn, from, depth > 0 ? falling : to, depth,
                 1U << depth * leopard->layers, error));
  while (depth-- > 0) {
    TRY(queue_pass(passes, leopard->fall, falling, depth > 0 ? falling : to, depth, teams, error));
  }
  return GFT_OK;
}

static gft_status queue_slice(const Passes *passes, gft_error *error) {
  const Leopard *leopard = passes->leopard;
  if (!leopard->decodes) {
    return queue_transforms(passes, passes->from, passes->to, error);
  }
  Rows rows = rows_after(passes, 0);
  TRY(queue_pass(passes, leopard->weigh, passes->from, rows, 0, leopard->rows, error));
  TRY(queue_transforms(passes, rows, rows, error));
  return queue_pass(passes, leopard->restore, rows, passes->to, 0, leopard->rows, error);
}

gft_status leopard_queue(const Leopard *leopard, const Coding *coding, const uint32_t *factors,
                         const gft_launch *launch, gft_error *error) {
  const Code *code = plan_code(leopard->plan);
  Passes passes = {.leopard = leopard,
                   .stream = launch->stream,
                   .header = launch->scratch,
                   .scratch_rows = (uint8_t *)launch->scratch + header_bytes(leopard),
                   .slice = {.maps = leopard->maps, .shard_cells = coding->bytes / CELL_BYTES}};
  bool decodes = leopard->decodes;
  TRY(place_shards(&passes, &passes.from, &coding->from, decodes ? code->shards : code->data,
                   error));
  TRY(place_shards(&passes, &passes.to, &coding->to, decodes ? code->shards : code->parity, error));
  TRY(decodes ? place_factors(&passes, factors, error) : GFT_OK);
  uint64_t cells = passes.slice.shard_cells * coding->stripes;
  for (uint64_t first = 0; first < cells; first += leopard->slice_cells) {
    passes.slice.first_cell = first;
    passes.slice.cells = (uint32_t)min_u64(leopard->slice_cells, cells - first);
    TRY(queue_slice(&passes, error));
  }
  return GFT_OK;
}
