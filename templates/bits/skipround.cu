/* The skip round: the residues of each group of rows, their column sums, and from those the values
 * at the 64 points. residues.cu derives the formula. */
#include "templates/bits/colsums.cu"
#include "templates/bits/residues.cu"
#include "templates/common/team.cu"
#include "templates/common/unpack.cu"

enum {
  POINT_TEAM = EXTEND_BLOCK / SKIP_NODES /* the threads that share a point */
};

/* Kappa times the weighted sum of a node's residues, from the column sums of their planes. */
DEVICE Element gather_planes(const ExtendArguments *arguments, u32 node) {
  const Element *block = (const Element *)arguments->residue_sums + node / 8 * 64;
  Element sum = gf_zero();
  UNROLL
  for (u32 plane = 0; plane < 8; plane++) {
    sum = gf_mul_add(block[8 * plane + node % 8], unpack_element(arguments->planes, plane), sum);
  }
  return sum;
}

/* One block. */
DEVICE void extend(const ExtendArguments *arguments) {
  Element *node_residues = (Element *)shared_memory();
  Element *lagrange = node_residues + SKIP_NODES;
  if (thread_index() < SKIP_NODES) {
    node_residues[thread_index()] = gather_planes(arguments, thread_index());
    lagrange[thread_index()] = unpack_element(arguments->lagrange, thread_index());
  }
  block_barrier();
  u32 point = thread_index() / POINT_TEAM;
  Element ab = gf_zero();
  Element c = gf_zero();
  for (u32 node = thread_index() % POINT_TEAM; node < SKIP_NODES; node += POINT_TEAM) {
    Element weight = lagrange[point ^ node];
    Element product = ((const Element *)arguments->product_sums)[node];
    ab = gf_mul_add(weight, gf_mul_add(weight, product, node_residues[node]), ab);
    c = gf_mul_add(weight, ((const Element *)arguments->c_sums)[node], c);
  }
  ab = team_sum(ab, POINT_TEAM);
  c = team_sum(c, POINT_TEAM);
  if (thread_index() % POINT_TEAM == 0) {
    ((Element *)arguments->out)[point] = ab;
    ((Element *)arguments->out)[SKIP_NODES + point] = c;
  }
}
