#include "runtime/ops/circuit/launches.h"

#include "runtime/ops/circuit/schedule.h"
#include "templates/circuit/arguments.h"

#include <stdlib.h>

/* One launch: the records of a wide level, or the steps of some narrow ones. */
typedef struct Stage {
  const Kernel *kernel;
  uint32_t first;
  uint32_t count;
} Stage;

typedef struct Sparse {
  const Kernel *sum_level;
  const Kernel *sum_steps;
  void *records; /* these two are on the device */
  void *steps;
  Stage *stages;
  size_t stage_count;
  uint64_t column_bytes;
  uint64_t row_columns;
  uint64_t pass_columns; /* every stage runs on this many columns, and then on the next as many */
  uint64_t scratch_rows;
} Sparse;

/* As many as the axis `scratch` has room for, and few enough that a level's threads can be counted
 * in 31 bits. */
static uint64_t choose_pass_columns(const gft_plan *plan, const Schedule *schedule) {
  const Sparse *sparse = plan->state;
  uint64_t room = settings_number(plan->variant, "scratch", 1) << 20;
  uint64_t fitting = room / max_u64(schedule->scratch_rows * sparse->column_bytes, 1);
  uint64_t most = max_u64(1, min_u64(fitting, INT32_MAX / schedule->starts[schedule->levels]));
  return most >= sparse->row_columns ? sparse->row_columns : UINT64_C(1) << floor_log2(most);
}

/* Cuts the narrow levels into steps, and lists the stages. A narrow level's steps end where the
 * next one's begin, so a run of such levels needs only one end. */
static void write_stages(const gft_plan *plan, const Schedule *schedule, Text *steps) {
  Sparse *sparse = plan->state;
  uint32_t step_records = (uint32_t)(sparse->sum_steps->entry.block / sparse->pass_columns);
  uint64_t most_records = settings_number(plan->variant, "narrow", 0) * step_records;
  const uint32_t *starts = schedule->starts;
  for (uint32_t level = 0; level < schedule->levels;) {
    uint32_t end = level;
    while (end < schedule->levels && starts[end + 1] - starts[end] <= most_records) {
      end++;
    }
    Stage *stage = &sparse->stages[sparse->stage_count++];
    if (end - level < 2) {
      *stage = (Stage){sparse->sum_level, starts[level], starts[level + 1] - starts[level]};
      level++;
      continue;
    }
    *stage = (Stage){sparse->sum_steps, (uint32_t)(steps->length / sizeof(uint32_t)), 0};
    for (; level < end; level++) {
      for (uint32_t record = starts[level]; record < starts[level + 1]; record += step_records) {
        text_append(steps, &record, sizeof record);
        stage->count++;
      }
    }
    text_append(steps, &starts[end], sizeof *starts);
  }
}

static gft_status install(gft_plan *plan, const Schedule *schedule, uint32_t fan_in, Text *steps,
                          gft_error *error) {
  Sparse *sparse = plan->state;
  sparse->scratch_rows = schedule->scratch_rows;
  sparse->pass_columns = choose_pass_columns(plan, schedule);
  sparse->stages = calloc(schedule->levels, sizeof(Stage));
  if (sparse->stages == NULL) {
    return FAIL_MEMORY(error);
  }
  write_stages(plan, schedule, steps);
  TRY(text_check(steps, error));
  TRY(plan_upload(plan, &sparse->steps, text_string(steps), steps->length, error));
  uint64_t words = (uint64_t)schedule->starts[schedule->levels] * (fan_in + 1);
  return plan_upload(plan, &sparse->records, schedule->records, words * sizeof(uint32_t), error);
}

gft_status sparse_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Sparse), error));
  Sparse *sparse = plan->state;
  TRY(plan_kernel(plan, "sum_level", &sparse->sum_level, error));
  TRY(plan_kernel(plan, "sum_steps", &sparse->sum_steps, error));
  sparse->column_bytes = sparse_column_bytes(sparse_row_bytes(plan->request));
  sparse->row_columns = sparse_row_bytes(plan->request) / sparse->column_bytes;

  uint32_t fan_in = (uint32_t)settings_number(plan->variant, "fan_in", MAX_FAN_IN);
  Schedule schedule;
  Text steps = {0};
  gft_status status = schedule_network(&schedule, plan->request->detail, fan_in, error);
  if (status == GFT_OK) {
    status = install(plan, &schedule, fan_in, &steps, error);
  }
  text_free(&steps);
  free(schedule.records);
  free(schedule.starts);
  return status;
}

void sparse_release(gft_plan *plan) {
  Sparse *sparse = plan->state;
  gft_free(plan->context, sparse->records);
  gft_free(plan->context, sparse->steps);
  free(sparse->stages);
}

uint64_t sparse_scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)size;
  const Sparse *sparse = plan->state;
  return sparse->scratch_rows * sparse->pass_columns * sparse->column_bytes;
}

gft_status sparse_launch(const gft_plan *plan, uint8_t *out, const uint8_t *in,
                         const gft_launch *launch, gft_error *error) {
  const Sparse *sparse = plan->state;
  for (uint64_t done = 0; done < sparse->row_columns; done += sparse->pass_columns) {
    uint64_t columns = min_u64(sparse->pass_columns, sparse->row_columns - done);
    for (size_t i = 0; i < sparse->stage_count; i++) {
      const Stage *stage = &sparse->stages[i];
      SparseArguments arguments = {
          .out = out + done * sparse->column_bytes,
          .in = in + done * sparse->column_bytes,
          .scratch = launch->scratch,
          .records = sparse->records,
          .steps = sparse->steps,
          .first = stage->first,
          .count = stage->count,
          .columns = (uint32_t)columns,
          .row_columns = (uint32_t)sparse->row_columns,
      };
      bool wide = stage->kernel == sparse->sum_level;
      uint64_t blocks = wide ? divide_up(stage->count * columns, stage->kernel->entry.block) : 1;
      TRY(device_launch(plan->device, stage->kernel, blocks, &arguments, launch->stream, error));
    }
  }
  return GFT_OK;
}
