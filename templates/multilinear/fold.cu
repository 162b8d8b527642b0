/* Binds several variables of a table in one read: each output is a weighted sum of its rows. */
#include "templates/common/team.cu"
#include "templates/multilinear/arguments.h"
#include "templates/multilinear/weights.cu"

/* A thread's share of one output's rows. */
typedef struct Rows {
  const Element *value;
  const Element *weight;
  u64 value_stride;
  u32 weight_stride;
  u32 left;
  Unreduced sum;
} Rows;

/* Takes `batch` rows at a time while there are that many, so that their loads overlap. */
DEVICE void take_rows(Rows *rows, u32 batch) {
  NO_UNROLL
  for (; rows->left >= batch; rows->left -= batch) {
    Element values[ITEMS];
    UNROLL
    for (u32 i = 0; i < batch; i++) {
      values[i] = rows->value[i * rows->value_stride];
    }
    UNROLL
    for (u32 i = 0; i < batch; i++) {
      rows->sum = gf_accumulate(rows->sum, values[i], rows->weight[i * rows->weight_stride]);
    }
    rows->value += batch * rows->value_stride;
    rows->weight += batch * rows->weight_stride;
  }
}

DEVICE Element member_sum(const FoldArguments *arguments, const Element *weights, u64 output,
                          u32 member) {
  Rows rows;
  rows.value = (const Element *)arguments->table + output * arguments->output_stride +
               member * arguments->row_stride;
  rows.weight = weights + member;
  rows.value_stride = arguments->row_stride << arguments->log_team;
  rows.weight_stride = 1U << arguments->log_team;
  rows.left = 1U << (arguments->variables - arguments->log_team);
  rows.sum = gf_unreduced_zero();
  if (ITEMS > 2) {
    take_rows(&rows, ITEMS);
  }
  take_rows(&rows, 2);
  return gf_reduce(rows.sum);
}

DEVICE void fold(const FoldArguments *arguments) {
  Element *weights = (Element *)shared_memory();
  share_weights(weights, arguments->point, arguments->variables, BLOCK);
  u32 team = 1U << arguments->log_team;
  u32 member = thread_index() & (team - 1);
  u64 threads = arguments->outputs << arguments->log_team;
  for (u64 first = (u64)block_index() * BLOCK; first < threads;
       first += (u64)block_count() * BLOCK) {
    u64 output = (first + thread_index()) >> arguments->log_team;
    Element sum = gf_zero();
    if (output < arguments->outputs) {
      sum = member_sum(arguments, weights, output, member);
    }
    sum = team_sum(sum, team);
    if (output < arguments->outputs && member == 0) {
      ((Element *)arguments->out)[output] = sum;
    }
  }
}
