#include "runtime/ops/circuit/gates.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  uint32_t wires;
  bool has_operands;
} KINDS[] = {
    [GFT_GATE_INPUT] = {32, false}, [GFT_GATE_CONSTANT] = {0, false}, [GFT_GATE_XOR] = {0, true},
    [GFT_GATE_SHIFT] = {0, true},   [GFT_GATE_AND] = {32, true},      [GFT_GATE_ADD] = {31, true},
    [GFT_GATE_PIN] = {1, false},
};

/* What is wrong with a gate, or NULL. It claims its wires in `taken`. */
static const char *find_fault(const Circuit *circuit, size_t index, bool *taken) {
  const gft_gate *gate = &circuit->gates[index];
  if (gate->kind >= COUNT_OF(KINDS)) {
    return "its kind is not a gft_gate_kind";
  }
  uint32_t wires = KINDS[gate->kind].wires;
  bool has_operands = KINDS[gate->kind].has_operands;
  if (has_operands && (gate->x >= index || gate->y >= index)) {
    return "x and y must be the positions of earlier gates";
  }
  if ((!has_operands && (gate->y != 0 || (gate->x != 0 && gate->kind != GFT_GATE_CONSTANT))) ||
      (wires == 0 && gate->kind != GFT_GATE_SHIFT && gate->at != 0)) {
    return "the members that its kind does not use must be zero";
  }
  if (gate->kind == GFT_GATE_SHIFT && gate->at >= 32) {
    return "a shift must be below 32";
  }
  if (gate->at > circuit->wires - wires) {
    return "its wires pass the end of the block: move them, or raise log_wires";
  }
  for (uint32_t wire = gate->at; wire < gate->at + wires; wire++) {
    if (taken[wire]) {
      return "an earlier gate has made one of its wires";
    }
    taken[wire] = true;
  }
  return NULL;
}

gft_status circuit_read(Circuit *circuit, const gft_plan_options *options, gft_error *error) {
  *circuit = (Circuit){options->gates, options->gates_bytes / sizeof(gft_gate),
                       UINT32_C(1) << options->log_wires, 0};
  if (options->gates_bytes % sizeof(gft_gate) != 0 || circuit->count == 0 ||
      circuit->count > MAX_GATES) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the gates have %" PRIu64 " bytes, but must be 1 to %d gates of %zu raw bytes each",
                options->gates_bytes, MAX_GATES, sizeof(gft_gate));
  }
  bool *taken = calloc(circuit->wires, sizeof *taken);
  if (taken == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = GFT_OK;
  for (size_t i = 0; i < circuit->count && status == GFT_OK; i++) {
    const gft_gate *gate = &circuit->gates[i];
    const char *fault = find_fault(circuit, i, taken);
    if (fault != NULL) {
      status = FAIL(error, GFT_ERROR_ARGUMENT, "gate %zu, {%u, %u, %u, %u}, is invalid: %s", i,
                    gate->kind, gate->x, gate->y, gate->at, fault);
    }
    circuit->inputs += gate->kind == GFT_GATE_INPUT;
  }
  free(taken);
  return status;
}

/* One block on the CPU. */
typedef struct Machine {
  uint8_t *const *tables;
  uint64_t first_bit;
  uint64_t piece_bits; /* from 128 wires to the next 128 */
  uint32_t *words;
} Machine;

/* Sets a wire from the low bits of a and b, and returns its z. */
static uint32_t set_wire(const Machine *machine, uint32_t wire, uint32_t a, uint32_t b) {
  uint64_t address = machine->first_bit + wire / 128 * machine->piece_bits + wire % 128;
  const uint32_t bits[] = {a & b & 1, a & 1, b & 1};
  for (size_t i = 0; i < COUNT_OF(bits); i++) {
    machine->tables[i][address / 8] |= (uint8_t)(bits[i] << address % 8);
  }
  return bits[0];
}

static uint32_t and_words(const Machine *machine, uint32_t at, uint32_t x, uint32_t y) {
  for (uint32_t i = 0; i < 32; i++) {
    set_wire(machine, at + i, x >> i, y >> i);
  }
  return x & y;
}

/* A ripple of carries, each of which differs from the one before by a wire. */
static uint32_t add_words(const Machine *machine, uint32_t at, uint32_t x, uint32_t y) {
  uint32_t carries = 0;
  for (uint32_t i = 0; i < 31; i++) {
    uint32_t wire = set_wire(machine, at + i, (x ^ carries) >> i, (y ^ carries) >> i);
    carries |= (carries >> i ^ wire) << (i + 1);
  }
  return x ^ y ^ carries;
}

static uint32_t run_gate(const Machine *machine, const gft_gate *gate, uint32_t input) {
  const uint32_t *words = machine->words;
  switch (gate->kind) {
  case GFT_GATE_INPUT:
    return and_words(machine, gate->at, input, UINT32_MAX);
  case GFT_GATE_CONSTANT:
    return gate->x;
  case GFT_GATE_XOR:
    return words[gate->x] ^ words[gate->y];
  case GFT_GATE_SHIFT:
    return (uint32_t)(((uint64_t)words[gate->y] << 32 | words[gate->x]) >> gate->at);
  case GFT_GATE_AND:
    return and_words(machine, gate->at, words[gate->x], words[gate->y]);
  case GFT_GATE_ADD:
    return add_words(machine, gate->at, words[gate->x], words[gate->y]);
  default:
    set_wire(machine, gate->at, 1, 1);
    return UINT32_MAX;
  }
}

gft_status reference_witness(const Circuit *circuit, bool batch, uint8_t *const tables[3],
                             const uint32_t *inputs, uint64_t input_words, uint64_t blocks,
                             gft_error *error) {
  Machine machine = {tables, 0, batch ? 128 * blocks : 128,
                     calloc(circuit->count, sizeof(uint32_t))};
  if (machine.words == NULL) {
    return FAIL_MEMORY(error);
  }
  for (size_t i = 0; i < 3; i++) {
    memset(tables[i], 0, blocks * circuit->wires / 8);
  }
  uint64_t next = 0;
  for (uint64_t block = 0; block < blocks; block++) {
    machine.first_bit = block * (batch ? 128 : circuit->wires);
    for (size_t i = 0; i < circuit->count; i++) {
      const gft_gate *gate = &circuit->gates[i];
      machine.words[i] = run_gate(&machine, gate, next < input_words ? inputs[next] : 0);
      next += gate->kind == GFT_GATE_INPUT;
    }
  }
  free(machine.words);
  return GFT_OK;
}
