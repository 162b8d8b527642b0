#include "tuner/bench/ceilings.h"

#include "base/numbers.h"
#include "templates/tuner/arguments.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  UNIT_BYTES = 16,
  SHORTLIST = 4
};

static const uint64_t MIB = 1 << 20;

static const Ceilings UNKNOWN = {{
    [LIMIT_COPY] = {.name = "copy", .unit = "bytes"},
    [LIMIT_READ] = {.name = "read", .unit = "bytes"},
    [LIMIT_CLMAD] = {.name = "clmad", .unit = "clmad"},
    [LIMIT_UPLOAD] = {.name = "upload", .unit = "bytes"},
    [LIMIT_DOWNLOAD] = {.name = "download", .unit = "bytes"},
}};

typedef struct Probe {
  Meter *meter;
  Device *device;
  Module *module;
  Entries entries;
  char *memory;
  uint64_t bytes; /* a power of two */
  void *pinned;
} Probe;

/* One way to approach a limit: a kernel on a grid, or without a kernel the driver's copy. */
typedef struct Attempt {
  const Probe *probe;
  const Kernel *kernel;
  uint64_t blocks;
  CeilingArguments arguments; /* for the driver's copy, the count is of bytes */
  double work;                /* in the limit's unit */
  double rate;
} Attempt;

/* The fastest attempts so far, in no order. */
typedef struct Shortlist {
  Attempt items[SHORTLIST];
  size_t count;
} Shortlist;

static gft_status run_attempt(void *state, gft_error *error) {
  const Attempt *attempt = state;
  const CeilingArguments *arguments = &attempt->arguments;
  Device *device = attempt->probe->device;
  void *stream = attempt->probe->meter->timer.stream;
  if (attempt->kernel == NULL) {
    return device_copy(device, arguments->out, arguments->in, arguments->count, stream, error);
  }
  return device_launch(device, attempt->kernel, attempt->blocks, arguments, stream, error);
}

static gft_status screen(Shortlist *shortlist, Attempt attempt, gft_error *error) {
  Series series = {.activity = {.run = run_attempt, .state = &attempt}};
  TRY(timer_sample(&attempt.probe->meter->timer, &series, 2, error));
  attempt.rate = attempt.work / series_median(&series);
  if (shortlist->count < SHORTLIST) {
    shortlist->items[shortlist->count++] = attempt;
    return GFT_OK;
  }
  Attempt *slowest = &shortlist->items[0];
  for (size_t i = 1; i < SHORTLIST; i++) {
    slowest = shortlist->items[i].rate < slowest->rate ? &shortlist->items[i] : slowest;
  }
  if (attempt.rate > slowest->rate) {
    *slowest = attempt;
  }
  return GFT_OK;
}

/* Times the shortlist as kernels are timed, so that shares of the limit compare like with like. */
static gft_status settle(const Probe *probe, Shortlist *shortlist, Limit *limit, gft_error *error) {
  const double seconds = 0.05;
  Series series[SHORTLIST];
  for (size_t i = 0; i < shortlist->count; i++) {
    series[i] = (Series){.activity = {.run = run_attempt, .state = &shortlist->items[i]}};
  }
  TRY(timer_compare(&probe->meter->timer, series, shortlist->count, seconds, error));
  for (size_t i = 0; i < shortlist->count; i++) {
    const Attempt *attempt = &shortlist->items[i];
    double rate = attempt->work / series_median(&series[i]);
    if (rate > limit->rate && attempt->kernel != NULL) {
      snprintf(limit->method, sizeof limit->method, "%s on %" PRIu64 " blocks",
               attempt->kernel->entry.name, attempt->blocks);
    } else if (rate > limit->rate) {
      string_copy(limit->method, sizeof limit->method, "the driver's copy");
    }
    limit->rate = fmax(limit->rate, rate);
  }
  return GFT_OK;
}

/* A memory kernel is named KIND_BLOCK_ITEMS_STREAMING. */
static uint64_t tile_units(const Kernel *kernel) {
  char *after_block = NULL;
  uint64_t block = strtoull(strchr(kernel->entry.name, '_') + 1, &after_block, 10);
  return block * strtoull(after_block + 1, NULL, 10);
}

/* Each kernel runs with a block for each tile, and on grids whose blocks take many tiles. */
static gft_status screen_kernels(const Probe *probe, const char *kind, CeilingArguments arguments,
                                 Shortlist *shortlist, gft_error *error) {
  for (size_t i = 0; i < probe->entries.count; i++) {
    const char *name = probe->entries.items[i].name;
    if (strncmp(name, kind, strlen(kind)) != 0) {
      continue;
    }
    const Kernel *kernel = module_kernel(probe->module, name);
    uint64_t tiles = arguments.count / tile_units(kernel);
    uint64_t grids[] = {kernel->resident_blocks, 16 * kernel->resident_blocks, tiles};
    for (size_t k = 0; k < (device_info(probe->device)->is_host ? 1 : COUNT_OF(grids)); k++) {
      Attempt attempt = {probe, kernel, min_u64(grids[k], tiles), arguments, (double)probe->bytes,
                         0};
      TRY(screen(shortlist, attempt, error));
    }
  }
  return GFT_OK;
}

static Attempt driver_copy(const Probe *probe, void *to, const void *from, uint64_t bytes,
                           double work) {
  return (Attempt){.probe = probe, .arguments = {to, from, bytes}, .work = work};
}

static gft_status measure_memory(const Probe *probe, Ceilings *ceilings, gft_error *error) {
  Shortlist reads = {0};
  CeilingArguments all = {probe->memory, probe->memory, probe->bytes / UNIT_BYTES};
  TRY(screen_kernels(probe, "read", all, &reads, error));
  TRY(settle(probe, &reads, &ceilings->limits[LIMIT_READ], error));

  Shortlist copies = {0};
  uint64_t half = probe->bytes / 2;
  CeilingArguments halves = {probe->memory + half, probe->memory, half / UNIT_BYTES};
  TRY(screen(&copies, driver_copy(probe, halves.out, halves.in, half, (double)probe->bytes),
             error));
  TRY(screen_kernels(probe, "copy", halves, &copies, error));
  return settle(probe, &copies, &ceilings->limits[LIMIT_COPY], error);
}

static gft_status measure_clmad(const Probe *probe, Limit *limit, gft_error *error) {
  const Kernel *kernel = module_kernel(probe->module, "clmad_chains");
  if (kernel == NULL) {
    return GFT_OK;
  }
  bool on_host = device_info(probe->device)->is_host;
  Shortlist shortlist = {0};
  for (uint64_t waves = 1; waves <= (on_host ? 1 : 16); waves *= 4) {
    uint64_t rounds = on_host ? 4 : 256 / waves;
    uint64_t blocks = waves * kernel->resident_blocks;
    uint64_t work = blocks * kernel->entry.block * rounds * 2 * CLMAD_REPEATS * CLMAD_CHAINS;
    CeilingArguments arguments = {probe->memory, probe->memory, rounds};
    TRY(screen(&shortlist, (Attempt){probe, kernel, blocks, arguments, (double)work, 0}, error));
  }
  return settle(probe, &shortlist, limit, error);
}

static gft_status measure_link(Probe *probe, Ceilings *ceilings, gft_error *error) {
  uint64_t bytes = min_u64(probe->bytes, 256 * MIB);
  TRY(device_alloc_pinned(probe->device, &probe->pinned, bytes, error));
  Shortlist down = {{driver_copy(probe, probe->pinned, probe->memory, bytes, (double)bytes)}, 1};
  Shortlist up = {{driver_copy(probe, probe->memory, probe->pinned, bytes, (double)bytes)}, 1};
  TRY(settle(probe, &down, &ceilings->limits[LIMIT_DOWNLOAD], error));
  return settle(probe, &up, &ceilings->limits[LIMIT_UPLOAD], error);
}

static gft_status load_kernels(Probe *probe, gft_context *context, gft_error *error) {
  Target target;
  TRY(context_toolchain(context, &target, error));
  Image image = {0};
  gft_status status =
      utility_compile(context, &target, "templates/tuner/ceilings.lua", &image, error);
  if (status == GFT_OK) {
    probe->entries = image.entries;
    status = device_load(probe->device, &image, &probe->module, error);
  }
  text_free(&image.code);
  return status;
}

/* Close a probe even if this fails. */
static gft_status probe_open(Probe *probe, gft_context *context, Meter *meter, uint64_t most_bytes,
                             gft_error *error) {
  *probe = (Probe){.meter = meter, .device = context->device};
  uint64_t free_bytes = 0;
  TRY(load_kernels(probe, context, error));
  TRY(device_free_bytes(probe->device, &free_bytes, error));
  uint64_t affordable = (uint64_t)1 << floor_log2(max_u64(free_bytes / 2, MIB));
  probe->bytes = min_u64(affordable, most_bytes);
  TRY(device_alloc(probe->device, (void **)&probe->memory, probe->bytes, error));
  return meter_fill(meter, probe->memory, probe->bytes, NULL, 0, error);
}

static void probe_close(Probe *probe) {
  device_free_pinned(probe->device, probe->pinned);
  device_free(probe->device, probe->memory);
  device_unload(probe->device, probe->module);
}

static gft_status measure_all(Probe *probe, Ceilings *ceilings, gft_error *error) {
  TRY(measure_memory(probe, ceilings, error));
  TRY(measure_clmad(probe, &ceilings->limits[LIMIT_CLMAD], error));
  return device_info(probe->device)->is_host ? GFT_OK : measure_link(probe, ceilings, error);
}

gft_status ceilings_measure(Ceilings *ceilings, gft_context *context, Meter *meter,
                            gft_error *error) {
  *ceilings = UNKNOWN;
  Probe probe;
  uint64_t bytes = device_info(context->device)->is_host ? 4 * MIB : 4096 * MIB;
  gft_status status = probe_open(&probe, context, meter, bytes, error);
  if (status == GFT_OK) {
    status = measure_all(&probe, ceilings, error);
  }
  probe_close(&probe);
  return status;
}

gft_status ceilings_measure_clmad(double *per_second, gft_context *context, Meter *meter,
                                  gft_error *error) {
  Probe probe;
  Limit limit = {0};
  gft_status status = probe_open(&probe, context, meter, MIB, error);
  if (status == GFT_OK) {
    status = measure_clmad(&probe, &limit, error);
  }
  probe_close(&probe);
  *per_second = limit.rate;
  return status;
}

void ceilings_assume(Ceilings *ceilings, const Card *card) {
  *ceilings = UNKNOWN;
  for (LimitKind kind = LIMIT_COPY; kind <= LIMIT_CLMAD; kind++) {
    Limit *limit = &ceilings->limits[kind];
    limit->rate = kind == LIMIT_CLMAD ? card->clmad_per_second : card->bytes_per_second;
    string_copy(limit->method, sizeof limit->method, "assumed");
  }
}

const Limit *ceilings_bound(const Ceilings *ceilings, const Workload *workload) {
  if (workload->ceiling == CEILING_NONE) {
    return NULL;
  }
  return &ceilings->limits[workload->ceiling == CEILING_COPY ? LIMIT_COPY : LIMIT_READ];
}
