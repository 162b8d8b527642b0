#include "runtime/ops/ntt/reference.h"

#include <stdlib.h>
#include <string.h>

typedef struct Domain {
  const Transform *transform;
  const Field *field;
  Element norms[TRANSFORM_MAX_DEGREE]; /* W_n(b_n) */
} Domain;

/* W_n(z), which vanishes on the span of the first n basis elements. */
static Element vanishing(const Domain *domain, unsigned n, Element z) {
  for (unsigned i = 0; i < n; i++) {
    z = field_mul(domain->field, z, field_add(domain->field, z, domain->norms[i]));
  }
  return z;
}

static Element point(const Domain *domain, unsigned first_element, uint64_t bits) {
  Element sum = field_from_word(0);
  for (; bits != 0; bits &= bits - 1) {
    unsigned element = first_element + (unsigned)__builtin_ctzll(bits);
    sum = field_add(domain->field, sum, domain->transform->basis[element]);
  }
  return sum;
}

static void butterfly(const Domain *domain, Element twiddle, Element *u, Element *v) {
  const Field *field = domain->field;
  if (domain->transform->cut_bits > 0) {
    *u = field_add(field, *u, *v);
    *v = field_add(field, *v, field_mul(field, twiddle, *u));
  } else if (domain->transform->inverse) {
    *v = field_add(field, *v, *u);
    *u = field_add(field, *u, field_mul(field, twiddle, *v));
  } else {
    *u = field_add(field, *u, field_mul(field, twiddle, *v));
    *v = field_add(field, *v, *u);
  }
}

static void transform_layer(const Domain *domain, unsigned layer, void *data) {
  const Transform *transform = domain->transform;
  const Field *field = domain->field;
  unsigned n = transform->log_domain - 1 - layer;
  uint64_t half = transform_output_count(transform) >> (layer + 1);
  Element scale = field_inverse(field, domain->norms[n]);
  for (uint64_t block = 0; block >> layer == 0; block++) {
    Element twiddle = field_mul(field, vanishing(domain, n, point(domain, n + 1, block)), scale);
    for (uint64_t i = 2 * block * half; i < (2 * block + 1) * half; i++) {
      Element u = field_load(field, data, i);
      Element v = field_load(field, data, i + half);
      butterfly(domain, twiddle, &u, &v);
      field_store(field, data, i, u);
      field_store(field, data, i + half, v);
    }
  }
}

static uint64_t reversed(uint64_t index, uint64_t count) {
  uint64_t result = 0;
  for (; count > 1; count /= 2, index /= 2) {
    result = 2 * result + index % 2;
  }
  return result;
}

void reference_transform(const Transform *transform, const Field *field, void *out,
                         const void *in) {
  uint64_t count = transform_output_count(transform);
  uint64_t input_count = count >> transform->log_copies;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t source = transform->reversed ? reversed(i, input_count) : i % input_count;
    field_store(field, out, i, field_load(field, in, source));
  }
  Domain domain = {.transform = transform, .field = field};
  for (unsigned n = 0; n < transform->log_domain; n++) {
    domain.norms[n] = vanishing(&domain, n, transform->basis[n]);
  }
  for (unsigned i = transform->skip; i < transform->log_positions; i++) {
    unsigned mirrored = transform->log_positions - 1 - (i - transform->skip);
    transform_layer(&domain, transform->inverse ? mirrored : i, out);
  }
}

/* Transposes the encoder's steps, last first: the layers that it does, and then its copying of the
 * message. */
static gft_status transpose_encoder(Transform transform, const Field *field, void *out,
                                    const void *in, gft_error *error) {
  uint64_t count = transform_output_count(&transform);
  uint64_t kept = count >> transform.cut_bits;
  void *word = malloc(count * field->bytes);
  if (word == NULL) {
    return FAIL_MEMORY(error);
  }
  transform.skip = transform.cut_bits;
  reference_transform(&transform, field, word, in);
  memset(out, 0, kept * field->bytes);
  for (uint64_t i = 0; i < count; i++) {
    Element sum = field_add(field, field_load(field, out, i % kept), field_load(field, word, i));
    field_store(field, out, i % kept, sum);
  }
  free(word);
  return GFT_OK;
}

gft_status transform_reference(const Request *request, void *const *buffers, gft_error *error) {
  const Transform *transform = request->detail;
  if (transform->cut_bits > 0) {
    return transpose_encoder(*transform, &request->field, buffers[0], buffers[1], error);
  }
  reference_transform(transform, &request->field, buffers[0], buffers[1]);
  return GFT_OK;
}
