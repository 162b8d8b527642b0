/* A statement's circuit, and the inputs of its witness. Nothing here needs a GPU or a compiler.
 *
 * A block has K = 2^k wires z. With a = A z and b = B z, a witness has a AND b = z in every block.
 * A table of all the blocks has 2^m bits, and m is called `log_bits`. */
#ifndef PROVERS_FLOCK_CIRCUIT_H
#define PROVERS_FLOCK_CIRCUIT_H

#include <gftune.h>

#include <stdbool.h>

#define FLOCK_NO_PIN UINT32_MAX

enum {
  FLOCK_MIN_LOG_WIRES = 7,
  FLOCK_MAX_LOG_WIRES = 22,
  FLOCK_MAX_ONES = 1 << 27 /* in a user's A and B together */
};

/* Where wire i of block j lies, among 2^n blocks. */
typedef enum {
  FLOCK_LAYOUT_ROW = 0,  /* at i + K j */
  FLOCK_LAYOUT_BATCH = 1 /* at i % 128 + 128 (j + 2^n (i / 128)) */
} FlockLayout;

typedef struct {
  unsigned log_wires;  /* k */
  uint32_t used_wires; /* U: the wires from here on are 0 in z, a and b */
  uint32_t pin;        /* the wire that is 1 in every block, or FLOCK_NO_PIN */

  gft_network forward;    /* from a block's z to its a, then its b */
  gft_network transposed; /* from the weights of A's rows, then of B's, to a sum for each wire */

  /* A hash circuit makes its witness from inputs. Any other has no gates, and is given z. */
  const gft_gate *gates;
  size_t gate_count;
  unsigned instances;      /* in a block */
  unsigned instance_bytes; /* the length of one instance's input */
  bool unlisted;           /* the statement digest takes A and B to be empty */
  bool random;             /* its z can be drawn from a seed */
} FlockCircuit;

/* Builds "blake3", "sha256", "keccak", "keccak3" or "random:k:U:pinned". The last draws from
 * `stream`, the state of a SplitMix64 generator, which starts as the seed. */
gft_status flock_circuit_named(FlockCircuit *circuit, const char *name, uint64_t *stream,
                               gft_error *error);

/* Copies a user's matrices: K inputs, and 2 K nodes that are the rows of A and then of B. */
gft_status flock_circuit_from_matrices(FlockCircuit *circuit, const gft_network *rows, uint32_t pin,
                                       gft_error *error);

/* Reads a user's matrices from a .r1cs file. */
gft_status flock_circuit_read(FlockCircuit *circuit, const char *path, uint32_t pin,
                              gft_error *error);

/* Also accepts a circuit that is all zeros, as a failed call leaves it. */
void flock_circuit_free(FlockCircuit *circuit);

/* Refuses a size or a layout that the circuit cannot have. */
gft_status flock_circuit_check(const FlockCircuit *circuit, unsigned log_bits, FlockLayout layout,
                               gft_error *error);

/* The digest that binds a proof to its statement. */
gft_status flock_statement_digest(uint8_t digest[32], const FlockCircuit *circuit,
                                  unsigned log_bits, FlockLayout layout, gft_error *error);

/* Evaluates one of a circuit's networks on the CPU, on elements of 16 bytes. */
gft_status flock_network_apply(const gft_network *network, void *outputs, const void *inputs,
                               gft_error *error);

/* What a witness is made from, in host memory. For a hash circuit it is the instances' inputs, end
 * to end, and the instances that are left over take inputs of zero. For any other it is z. */
typedef struct {
  void *data; /* for free() */
  uint64_t bytes;
} FlockInputs;

/* How many instances a table of 2^log_bits holds. */
uint64_t flock_capacity(const FlockCircuit *circuit, unsigned log_bits);

/* Draws `count` instances of a named circuit from the `stream` that built it. A random circuit's
 * count must be its capacity. */
gft_status flock_inputs_draw(FlockInputs *inputs, const FlockCircuit *circuit, unsigned log_bits,
                             FlockLayout layout, uint64_t count, uint64_t *stream,
                             gft_error *error);

/* Reads a file of raw bytes, and refuses a length that the statement cannot have. */
gft_status flock_inputs_read(FlockInputs *inputs, const FlockCircuit *circuit, unsigned log_bits,
                             const char *path, gft_error *error);

#endif
