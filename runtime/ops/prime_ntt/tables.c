#include "runtime/ops/prime_ntt/tables.h"

#include "base/numbers.h"
#include "runtime/field/prime.h"

#include <string.h>

static bool is_top(const PassSetting *setting, const StepPlan *step) {
  return step->low_layer + step->layers == setting->sweep->layers;
}

static void add_block_bits(TablePlan *table, const PassSetting *setting) {
  uint64_t between = places_between_tiles(setting);
  for (IndexBit bit = 1; bit <= between; bit *= 2) {
    if ((between & bit) != 0 && numbers_blocks(table->step, bit)) {
      table->bits[table->bit_count++] = bit;
    }
  }
}

unsigned tables_choose(TablePlan tables[2], const PassSetting *setting, const StepPlan *plan,
                       Step *step) {
  const Sweep *sweep = setting->sweep;
  const Geometry *geometry = &setting->geometry;
  bool are_ones =
      is_top(setting, plan) && sweep->coset == 1 && sweep->log_copies == 0 && !sweep->inverse;
  if (plan->layers == 0 || are_ones) {
    return 0;
  }
  step->scales = sweep->inverse && is_top(setting, plan);
  tables[0] = (TablePlan){.step = plan, .is_first = true};
  tables[1] = (TablePlan){.step = plan};
  for (unsigned i = 0; i < MAX_THREAD_BITS; i++) {
    if (numbers_blocks(plan, plan->threads[i])) {
      tables[0].bits[tables[0].bit_count++] = plan->threads[i];
    }
  }
  add_block_bits(&tables[1], setting);
  unsigned own = tables[0].bit_count;
  step->tables[0].thread_mask = UINT32_MAX;
  if (own > 0 && tables[1].bit_count > 0 &&
      own + tables[1].bit_count + geometry->radix_bits > geometry->table_bits) {
    step->tables[1].block_stride = 1;
    return 2;
  }
  step->tables[0].block_stride = 1U << own;
  add_block_bits(&tables[0], setting);
  return 1;
}

uint64_t tables_count_entries(const TablePlan *table, const PassSetting *setting) {
  return round_up(UINT64_C(1) << table->bit_count, TABLE_RUN) << setting->geometry.radix_bits;
}

/* The integer's power for a register: that of the part of its block that the register holds. */
static uint64_t raise_for(const TablePlan *table, const PassSetting *setting, uint64_t base,
                          uint64_t index) {
  uint64_t p = setting->field->prime;
  uint64_t power =
      residue_power(base, index >> (setting->geometry.radix_bits - table->step->layers), p);
  return setting->sweep->inverse ? residue_inverse(power, p) : power;
}

/* What a set bit of the block multiplies the root t of passes.cu by. */
static uint64_t factor_of(const TablePlan *table, const PassSetting *setting, IndexBit bit) {
  return prime_root_of_unity(setting->field, floor_log2(bit) + 1 - table->step->low_layer);
}

/* A register's entry at the index 0. */
static uint64_t first_entry(const TablePlan *table, const PassSetting *setting, uint64_t index) {
  const Field *field = setting->field;
  const StepPlan *step = table->step;
  if (!table->is_first) {
    return field->form;
  }
  uint64_t root =
      residue_power(setting->sweep->coset, UINT64_C(1) << step->low_layer, field->prime);
  for (unsigned i = 0; i < MAX_RADIX_BITS; i++) {
    if ((index >> i & 1) != 0 && numbers_blocks(step, step->registers[i])) {
      root = residue_mul(root, factor_of(table, setting, step->registers[i]), field->prime);
    }
  }
  bool scales = setting->sweep->inverse && is_top(setting, step);
  uint64_t scale =
      residue_inverse(scales ? UINT64_C(1) << setting->sweep->layers : 1, field->prime);
  return residue_mul(raise_for(table, setting, root, index),
                     residue_mul(scale, field->form, field->prime), field->prime);
}

static uint64_t place_of(uint64_t index, uint64_t register_index, uint64_t radix) {
  return (index / TABLE_RUN * radix + register_index) * TABLE_RUN + index % TABLE_RUN;
}

/* Each index's entries are those of the index without its top bit, times that bit's. */
void tables_fill(const TablePlan *table, const PassSetting *setting, uint8_t *entries,
                 size_t stride) {
  const Field *field = setting->field;
  uint64_t radix = UINT64_C(1) << setting->geometry.radix_bits;
  uint64_t factors[1 << MAX_RADIX_BITS];
  for (uint64_t index = 0; index >> table->bit_count == 0; index++) {
    uint64_t earlier = index == 0 ? 0 : index ^ UINT64_C(1) << floor_log2(index);
    for (uint64_t i = 0; i < radix; i++) {
      if (is_power_of_two(index)) {
        factors[i] =
            raise_for(table, setting, factor_of(table, setting, table->bits[floor_log2(index)]), i);
      }
      uint64_t entry = 0;
      memcpy(&entry, entries + place_of(earlier, i, radix) * stride, field->bytes);
      entry = index == 0 ? first_entry(table, setting, i)
                         : residue_mul(entry, factors[i], field->prime);
      memcpy(entries + place_of(index, i, radix) * stride, &entry, field->bytes);
    }
  }
}
