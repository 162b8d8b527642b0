#include "tests/support/proofs.h"

#include "runtime/ops/multilinear/multilinear.h"

#include <stdlib.h>

void proof_make(Proof *proof) {
  const Request *request = proof->plan->request;
  size_t table_count = expr_variable_count(request->expr);
  size_t table_bytes = (size_t)request->field.bytes << proof->rounds;
  gft_plan_options options = request->options;
  options.size = UINT64_C(1) << proof->rounds;
  gft_plan *plan = NULL;
  ASSERT_OK(plan_reshape(&plan, proof->plan, &options, &test_error));
  uint8_t *memory = test_upload(proof->tables, table_count * table_bytes);
  void *buffers[MAX_BUFFERS] = {proof->messages, (void *)proof->challenges, (void *)proof->point};
  void **tables = buffers + SUMCHECK_OPERATION.operand_count - 1;
  for (size_t table = 0; table < table_count; table++) {
    tables[table] = memory + table * table_bytes;
  }
  gft_launch launch = test_launch(plan, options.size);
  ASSERT_OK(workload_execute(plan, buffers, &launch, &test_error));
  gft_plan_free(plan);
  test_release(launch.scratch);
  test_release(memory);
}

Element proof_polynomial_at(const Proof *proof, size_t round, Element x) {
  const Request *request = proof->plan->request;
  size_t count = expr_degree(request->expr) + 1;
  Element value = field_from_word(0);
  for (size_t i = count; i-- > 0;) {
    Element coefficient = field_load(&request->field, proof->messages, round * count + i);
    value = field_add(&request->field, field_mul(&request->field, value, x), coefficient);
  }
  return value;
}

Element proof_claim(const Proof *proof, size_t round) {
  const Request *request = proof->plan->request;
  const Field *field = &request->field;
  Element at_zero = proof_polynomial_at(proof, round, field_from_word(0));
  Element sum = field_add(field, at_zero, proof_polynomial_at(proof, round, field_from_word(1)));
  if (!request->options.eq_weighted) {
    return sum;
  }
  size_t variable = multilinear_binds_low(request) ? round : proof->rounds - 1 - round;
  Element z = field_load(field, proof->point, variable);
  return field_add(field, at_zero, field_mul(field, z, sum));
}

void assert_verifier_accepts(const Proof *proof) {
  const Request *request = proof->plan->request;
  const Field *field = &request->field;
  size_t first_value = proof->rounds * (expr_degree(request->expr) + 1);
  Element values[EXPR_MAX_VARIABLES];
  for (size_t table = 0; table < expr_variable_count(request->expr); table++) {
    values[table] = field_load(field, proof->messages, first_value + table);
  }
  for (size_t round = 0; round < proof->rounds; round++) {
    Element challenge = field_load(field, proof->challenges, round);
    Element next = round + 1 < proof->rounds ? proof_claim(proof, round + 1)
                                             : expr_evaluate(request->expr, field, values);
    assert_true(field_equal(field, proof_polynomial_at(proof, round, challenge), next));
  }
}

void *proof_draw_inputs(Proof *proof, size_t table_count, uint64_t seed) {
  const Field *field = &proof->plan->request->field;
  size_t count = (table_count << proof->rounds) + 2 * proof->rounds;
  uint8_t *inputs = malloc(count * field->bytes);
  assert_non_null(inputs);
  Random random = {seed};
  field_random(field, &random, inputs, count);
  proof->tables = inputs;
  proof->point = inputs + (table_count << proof->rounds) * field->bytes;
  proof->challenges = proof->point + proof->rounds * field->bytes;
  return inputs;
}
