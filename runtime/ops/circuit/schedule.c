/* Each node becomes one sum of at most `fan_in` values, or a tree of such sums if it is longer. A
 * value is an input, of level 0, or a sum, whose level is one more than its deepest term's.
 *
 * Levels run one after another, so their number matters most. A short node therefore takes in its
 * deepest terms' own terms, for as long as they fit. Sums that nothing needs any more are dropped.
 */
#include "runtime/ops/circuit/schedule.h"

#include "base/numbers.h"
#include "base/text.h"
#include "templates/circuit/arguments.h"

#include <stdlib.h>
#include <string.h>

/* An input's number, or IN_SCRATCH and a sum's, or NO_ROW for zero. */
typedef uint32_t Value;

typedef struct Terms {
  uint32_t count;
  Value values[2 * MAX_FAN_IN];
} Terms;

typedef struct Sum {
  uint32_t level;
  uint32_t target; /* its row, once it is known to be needed, and until then NO_ROW */
  bool shared;     /* more than one node has it as a term */
  Value terms[];   /* `fan_in` of them, filled up with NO_ROW */
} Sum;

typedef struct Scheduler {
  const gft_network *network;
  uint32_t fan_in;
  Value *values; /* for each node */
  uint8_t *uses; /* for each node, counted up to 2 */
  Text sums;
  uint32_t sum_count;
} Scheduler;

static size_t sum_bytes(const Scheduler *scheduler) {
  return sizeof(Sum) + scheduler->fan_in * sizeof(Value);
}

static Sum *sum_of(const Scheduler *scheduler, Value value) {
  return (Sum *)(scheduler->sums.data + value % IN_SCRATCH * sum_bytes(scheduler));
}

static bool is_sum(Value value) {
  return value >= IN_SCRATCH && value != NO_ROW;
}

static uint32_t level_of(const Scheduler *scheduler, Value value) {
  return is_sum(value) ? sum_of(scheduler, value)->level : 0;
}

static uint32_t deepest(const Scheduler *scheduler, const Value *values, size_t count) {
  uint64_t level = 0;
  for (size_t i = 0; i < count; i++) {
    level = max_u64(level, level_of(scheduler, values[i]));
  }
  return (uint32_t)level;
}

/* Gives zero once memory has run out. */
static Value add_sum(Scheduler *scheduler, const Value *values, size_t count) {
  Sum sum = {deepest(scheduler, values, count) + 1, NO_ROW, false};
  Value terms[MAX_FAN_IN];
  memset(terms, 0xff, sizeof terms);
  memcpy(terms, values, count * sizeof *values);
  text_append(&scheduler->sums, &sum, sizeof sum);
  text_append(&scheduler->sums, terms, scheduler->fan_in * sizeof *terms);
  return scheduler->sums.failed ? NO_ROW : IN_SCRATCH + scheduler->sum_count++;
}

/* Adds a value, or cancels it. */
static void flip(Terms *terms, Value value) {
  for (uint32_t i = 0; i < terms->count; i++) {
    if (terms->values[i] == value) {
      terms->values[i] = terms->values[--terms->count];
      return;
    }
  }
  terms->values[terms->count++] = value;
}

/* Replaces a sum with its terms, and says whether the result still fits a record. */
static bool open_sum(const Scheduler *scheduler, Terms *terms, Value value) {
  const Sum *sum = sum_of(scheduler, value);
  flip(terms, value);
  for (uint32_t i = 0; i < scheduler->fan_in && sum->terms[i] != NO_ROW; i++) {
    flip(terms, sum->terms[i]);
  }
  return terms->count <= scheduler->fan_in;
}

/* Opens all of the deepest terms, or none if they do not fit. */
static bool rise_a_level(const Scheduler *scheduler, Terms *terms) {
  uint32_t level = deepest(scheduler, terms->values, terms->count);
  Terms opened = *terms;
  bool fits = level > 0;
  for (uint32_t i = 0; fits && i < terms->count; i++) {
    fits = level_of(scheduler, terms->values[i]) < level ||
           open_sum(scheduler, &opened, terms->values[i]);
  }
  if (fits) {
    *terms = opened;
  }
  return fits;
}

/* Opening a sum that has no other use saves its record. */
static void absorb_unshared(const Scheduler *scheduler, Terms *terms) {
  for (uint32_t i = terms->count; i-- > 0;) {
    Value value = i < terms->count ? terms->values[i] : NO_ROW;
    if (is_sum(value) && !sum_of(scheduler, value)->shared) {
      Terms opened = *terms;
      *terms = open_sum(scheduler, &opened, value) ? opened : *terms;
    }
  }
}

static Value add_short_node(Scheduler *scheduler, const Value *values, size_t count) {
  Terms terms = {0};
  for (size_t i = 0; i < count; i++) {
    flip(&terms, values[i]);
  }
  for (bool rose = true; rose;) {
    rose = rise_a_level(scheduler, &terms);
  }
  absorb_unshared(scheduler, &terms);
  return add_sum(scheduler, terms.values, terms.count);
}

static int compare_levels(const void *a, const void *b, void *scheduler) {
  uint32_t first = level_of(scheduler, *(const Value *)a);
  uint32_t second = level_of(scheduler, *(const Value *)b);
  return (first > second) - (first < second);
}

/* Huffman's way to the shallowest tree: add up the shallowest values, again and again. The sums
 * queue up behind the terms. Only the first may be short, so that the root is full. */
static Value add_long_node(Scheduler *scheduler, Value *queue, size_t count) {
  if (deepest(scheduler, queue, count) > 0) {
    qsort_r(queue, count, sizeof *queue, compare_levels, scheduler);
  }
  size_t next_term = 0;
  size_t next_sum = count;
  size_t end = count;
  size_t taken = (count - 2) % (scheduler->fan_in - 1) + 2;
  for (; next_term < count || next_sum + 1 < end; taken = scheduler->fan_in) {
    Value group[MAX_FAN_IN];
    for (size_t i = 0; i < taken; i++) {
      bool takes_term =
          next_sum == end || (next_term < count &&
                              compare_levels(&queue[next_term], &queue[next_sum], scheduler) <= 0);
      group[i] = queue[takes_term ? next_term++ : next_sum++];
    }
    queue[end++] = add_sum(scheduler, group, taken);
  }
  return queue[next_sum];
}

/* The kernels never read the caller's outputs. So an output that is a term too is summed in the
 * scratch, and again in its own row. */
static void add_node(Scheduler *scheduler, uint64_t node, Value *queue) {
  const gft_network *network = scheduler->network;
  size_t count = 0;
  for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
    uint32_t term = network->terms[i];
    Value value = term < network->inputs ? term : scheduler->values[term - network->inputs];
    queue[count] = value;
    count += value != NO_ROW;
  }
  Value value = count > scheduler->fan_in ? add_long_node(scheduler, queue, count)
                                          : add_short_node(scheduler, queue, count);
  if (value == NO_ROW) {
    return;
  }
  bool is_zero = sum_of(scheduler, value)->terms[0] == NO_ROW;
  scheduler->values[node] = is_zero ? NO_ROW : value;
  sum_of(scheduler, value)->shared = scheduler->uses[node] > 1;
  uint64_t first_output = network->nodes - network->outputs;
  if (node >= first_output) {
    value = scheduler->uses[node] > 0 ? add_short_node(scheduler, &value, 1) : value;
    if (value != NO_ROW) {
      sum_of(scheduler, value)->target = (uint32_t)(node - first_output);
    }
  }
}

static gft_status add_nodes(Scheduler *scheduler, gft_error *error) {
  const gft_network *network = scheduler->network;
  uint64_t longest = 1;
  for (uint64_t node = 0; node < network->nodes; node++) {
    longest = max_u64(longest, network->starts[node + 1] - network->starts[node]);
  }
  scheduler->values = calloc(network->nodes + 1, sizeof(Value));
  scheduler->uses = calloc(network->nodes + 1, 1);
  if (scheduler->values == NULL || scheduler->uses == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint64_t i = 0; i < network->starts[network->nodes]; i++) {
    if (network->terms[i] >= network->inputs) {
      uint8_t *uses = &scheduler->uses[network->terms[i] - network->inputs];
      *uses = *uses == 0 ? 1 : 2;
    }
  }
  Value *queue = calloc(2 * longest, sizeof(Value)); /* for a node's terms, and then its tree */
  if (queue == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint64_t node = 0; node < network->nodes; node++) {
    add_node(scheduler, node, queue);
  }
  free(queue);
  return text_check(&scheduler->sums, error);
}

/* Marks the sums that the outputs depend on, and returns how many levels those have. */
static uint32_t mark_needed(const Scheduler *scheduler) {
  uint64_t levels = 0;
  for (uint32_t index = scheduler->sum_count; index-- > 0;) {
    const Sum *sum = sum_of(scheduler, index);
    for (uint32_t i = 0; i < scheduler->fan_in && sum->target != NO_ROW; i++) {
      levels = max_u64(levels, sum->level);
      if (is_sum(sum->terms[i])) {
        sum_of(scheduler, sum->terms[i])->target = IN_SCRATCH;
      }
    }
  }
  return (uint32_t)levels;
}

/* A counting sort by level. It keeps the nodes' order, in which neighbours often read neighbours.
 */
static gft_status write_records(const Scheduler *scheduler, Schedule *schedule, gft_error *error) {
  schedule->levels = mark_needed(scheduler);
  uint32_t *starts = schedule->starts = calloc((size_t)schedule->levels + 2, sizeof *starts);
  if (starts == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint32_t index = 0; index < scheduler->sum_count; index++) {
    const Sum *sum = sum_of(scheduler, index);
    if (sum->target != NO_ROW) {
      starts[sum->level + 1]++;
    }
  }
  for (uint32_t level = 0; level <= schedule->levels; level++) {
    starts[level + 1] += starts[level];
  }
  size_t record_words = scheduler->fan_in + 1;
  schedule->records =
      calloc((size_t)starts[schedule->levels + 1] + 1, record_words * sizeof(uint32_t));
  if (schedule->records == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint32_t index = 0; index < scheduler->sum_count; index++) {
    Sum *sum = sum_of(scheduler, index);
    if (sum->target != NO_ROW) {
      uint32_t *record = schedule->records + starts[sum->level]++ * record_words;
      sum->target += sum->target == IN_SCRATCH ? schedule->scratch_rows++ : 0;
      record[0] = sum->target;
      for (uint32_t i = 0; i < scheduler->fan_in; i++) {
        Value term = sum->terms[i];
        record[1 + i] = is_sum(term) ? sum_of(scheduler, term)->target : term;
      }
    }
  }
  return GFT_OK;
}

gft_status schedule_network(Schedule *schedule, const gft_network *network, uint32_t fan_in,
                            gft_error *error) {
  *schedule = (Schedule){0};
  Scheduler scheduler = {.network = network, .fan_in = fan_in};
  gft_status status = add_nodes(&scheduler, error);
  free(scheduler.values);
  free(scheduler.uses);
  if (status == GFT_OK) {
    status = write_records(&scheduler, schedule, error);
  }
  text_free(&scheduler.sums);
  return status;
}
