/* What prover and verifier share: the arithmetic, the transcript and the profiles. */
#include "base/random.h"
#include "provers/flock/profile.h"
#include "provers/flock/transcript.h"
#include "tests/support/circuits.h"

#include <stdlib.h>

#define ASSERT_SAME(a, b) assert_true(gf_equal(a, b))

static Random generator = {1};

static Gf128 draw(void) {
  Gf128 element;
  random_fill(&generator, &element, sizeof element);
  return element;
}

static void products_are_those_of_shifts_with_and_without_the_instruction(void **state) {
  (void)state;
  bool present = gf_has_instruction;
  for (int trial = 0; trial < 200; trial++) {
    gf_has_instruction = present && trial % 2 == 1;
    Gf128 a = trial < 2 ? (Gf128){UINT64_MAX, UINT64_MAX} : draw();
    Gf128 b = trial < 2 ? a : draw();
    Gf128 expected = GF_ZERO;
    for (unsigned t = ELEMENT_BITS; t-- > 0;) {
      expected = gf_add(gf_times_x(expected), gf_bit(b, t) ? a : GF_ZERO);
    }
    ASSERT_SAME(gf_mul(a, b), expected);
    ASSERT_SAME(gf_mul(a, gf_inverse(a)), GF_ONE);
  }
}

static void lagrange_weights_interpolate_even_at_a_node(void **state) {
  (void)state;
  for (unsigned trial = 0; trial < 8; trial++) {
    uint8_t first = trial % 2 * SKIP_NODES;
    Gf128 y = trial < 4 ? gf_phi((uint8_t)(37 * trial)) : draw();
    Gf128 weights[SKIP_NODES];
    Gf128 cubes[SKIP_NODES];
    for (unsigned s = 0; s < SKIP_NODES; s++) {
      Gf128 node = gf_phi((uint8_t)(first + s));
      cubes[s] = gf_mul(node, gf_mul(node, node));
    }
    gf_lagrange(weights, y, first);
    ASSERT_SAME(gf_dot(weights, cubes, SKIP_NODES), gf_mul(y, gf_mul(y, y)));
  }
}

static void transposing_swaps_rows_and_columns(void **state) {
  (void)state;
  Gf128 s[ELEMENT_BITS];
  Gf128 result[ELEMENT_BITS];
  random_fill(&generator, s, sizeof s);
  gf_transpose(result, s);
  for (unsigned i = 0; i < ELEMENT_BITS * ELEMENT_BITS; i++) {
    unsigned t = i / ELEMENT_BITS;
    unsigned u = i % ELEMENT_BITS;
    assert_int_equal(gf_bit(result[t], u), gf_bit(s[u], t));
  }
}

static void assert_bytes_are(const char *hex, const void *bytes, size_t count) {
  Text expected = test_unhex(hex);
  assert_int_equal(count, expected.length);
  assert_memory_equal(bytes, text_string(&expected), count);
  text_free(&expected);
}

static void absorb(Transcript *transcript, const char *name, const char *hex) {
  Text data = test_unhex(hex);
  if (strcmp(name, "label") == 0) {
    transcript_label(transcript, text_string(&data));
  } else if (strcmp(name, "bytes") == 0) {
    transcript_bytes(transcript, text_string(&data), data.length);
  } else if (strcmp(name, "put") == 0) {
    transcript_put(transcript, *(const Gf128 *)data.data);
  } else {
    assert_string_equal(name, "putv");
    transcript_putv(transcript, (const Gf128 *)data.data, data.length / sizeof(Gf128));
  }
  text_free(&data);
}

static unsigned next_number(char **text) {
  return (unsigned)strtoul(strsep(text, ":"), NULL, 10);
}

static void run_step(Transcript *transcript, char *step, char **outputs) {
  const char *name = strsep(&step, ":");
  Gf128 drawn[ELEMENT_BITS];
  if (strcmp(name, "get") == 0) {
    drawn[0] = transcript_get(transcript);
    assert_bytes_are(strsep(outputs, ","), drawn, sizeof *drawn);
  } else if (strcmp(name, "getv") == 0) {
    unsigned count = next_number(&step);
    transcript_getv(transcript, drawn, count);
    assert_bytes_are(strsep(outputs, ","), drawn, count * sizeof *drawn);
  } else if (strcmp(name, "grind") == 0) {
    unsigned bits = next_number(&step);
    Transcript before = *transcript;
    uint64_t nonce = transcript_grind(transcript, bits);
    assert_int_equal(nonce, strtoull(strsep(outputs, ","), NULL, 10));
    Transcript copy = before;
    assert_true(transcript_nonce(&copy, bits, nonce));
    assert_false(transcript_nonce(&before, bits, bits == 0 ? 1 : nonce - 1));
  } else if (strcmp(name, "queries") == 0) {
    uint32_t positions[MAX_QUERIES];
    unsigned depth = next_number(&step);
    unsigned count = next_number(&step);
    transcript_queries(transcript, depth, positions, count);
    char *expected = strsep(outputs, ",");
    for (unsigned t = 0; t < count; t++) {
      assert_int_equal(positions[t], next_number(&expected));
    }
  } else if (strcmp(name, "-") != 0) {
    absorb(transcript, name, step);
  }
}

static void the_transcript_is_flocks(void **state) {
  (void)state;
  for (Vectors row = vectors_open(FLOCK_FOLDER "flock_transcript.txt"); vectors_next(&row);) {
    Transcript transcript;
    Text domain = test_unhex(row.columns[0]);
    transcript_start(&transcript, text_string(&domain), domain.length);
    text_free(&domain);
    char *outputs = (char *)row.columns[2];
    for (char *script = (char *)row.columns[1]; script != NULL;) {
      run_step(&transcript, strsep(&script, ","), &outputs);
    }
    Hash end = transcript_state(&transcript);
    assert_bytes_are(row.columns[3], &end, sizeof end);
  }
}

static void the_profiles_are_flocks_and_within_the_limits(void **state) {
  (void)state;
  for (Vectors row = vectors_open(FLOCK_FOLDER "flock_profiles.txt"); vectors_next(&row);) {
    Profile profile;
    assert_true(
        profile_find(&profile, row.columns[1], (unsigned)strtoul(row.columns[0], NULL, 10)));
    Text levels = {0};
    for (const Level *level = profile.levels; level < profile.levels + profile.level_count;
         level++) {
      text_printf(&levels, ",%u:%u:%u:%u:%u:%u:%u", level->k, level->c, level->rate, level->queries,
                  level->query_bits, level->fold_bits, level->samples);
      assert_true(level->queries <= MAX_QUERIES && level->c + level->rate <= MAX_DEPTH);
    }
    assert_string_equal(levels.data + 1, row.columns[2]);
    text_free(&levels);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(products_are_those_of_shifts_with_and_without_the_instruction),
      cmocka_unit_test(lagrange_weights_interpolate_even_at_a_node),
      cmocka_unit_test(transposing_swaps_rows_and_columns),
      cmocka_unit_test(the_transcript_is_flocks),
      cmocka_unit_test(the_profiles_are_flocks_and_within_the_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
