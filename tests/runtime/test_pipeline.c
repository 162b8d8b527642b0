/* Data that starts on the host: every kind of source and sink, in many small chunks. */
#include "base/numbers.h"
#include "runtime/ops/hash/reference.h"
#include "runtime/pipeline/copy.h"
#include "runtime/pipeline/pipeline.h"
#include "tests/support/plans.h"

#include <stdlib.h>

typedef enum Place {
  PAGEABLE,
  PINNED,
  STREAMED,
  PLACE_COUNT
} Place;

/* Bytes in one of the places, as a source or as a sink. */
typedef struct End {
  Place place;
  uint8_t *memory;
  uint64_t bytes;
  uint64_t offset;
  uint64_t fail_at; /* if not zero, a callback fails once it is this far */
} End;

static gft_pipeline *small; /* its chunks are no multiple of an element, or of a block */
static gft_plan *mul;
static Random generator = {1};

static gft_pipeline *make_pipeline(uint64_t chunk_bytes) {
  gft_pipeline_options options = GFT_PIPELINE_OPTIONS;
  options.chunk_bytes = chunk_bytes;
  gft_pipeline *pipeline = NULL;
  ASSERT_OK(gft_pipeline_create(&pipeline, test_context(), &options, &test_error));
  return pipeline;
}

static int set_up(void **state) {
  (void)state;
  small = make_pipeline(3001);
  mul = test_plan("mul", GFT_PLAN_OPTIONS);
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  gft_plan_free(mul);
  gft_pipeline_free(small);
  return 0;
}

/* Random bytes. Pageable ones are at an odd address. */
static End end_make(Place place, uint64_t bytes) {
  End end = {.place = place, .bytes = bytes};
  if (place == PINNED) {
    ASSERT_OK(gft_alloc_pinned(test_context(), (void **)&end.memory, bytes, &test_error));
  } else {
    end.memory = malloc(bytes + 1);
    assert_non_null(end.memory++);
  }
  random_fill(&generator, end.memory, bytes);
  return end;
}

static void end_free(End *end) {
  if (end->place == PINNED) {
    gft_free_pinned(test_context(), end->memory);
  } else {
    free(end->memory - 1);
  }
}

/* As a pipe does, it gives less than was asked for. */
static gft_status read_end(void *user, void *buffer, uint64_t capacity, uint64_t *count,
                           gft_error *error) {
  End *end = user;
  if (end->fail_at != 0 && end->offset >= end->fail_at) {
    return FAIL(error, GFT_ERROR_IO, "the tape broke");
  }
  *count = min_u64(1 + random_next(&generator) % capacity, end->bytes - end->offset);
  memcpy(buffer, end->memory + end->offset, *count);
  end->offset += *count;
  return GFT_OK;
}

static gft_status write_end(void *user, const void *buffer, uint64_t count, gft_error *error) {
  (void)error;
  End *end = user;
  if (end->fail_at != 0 && end->offset >= end->fail_at) {
    return GFT_ERROR_IO;
  }
  assert_in_range(count, 1, end->bytes - end->offset);
  memcpy(end->memory + end->offset, buffer, count);
  end->offset += count;
  return GFT_OK;
}

static gft_source source_of(End *end) {
  return end->place == STREAMED ? (gft_source){.read = read_end, .user = end}
                                : (gft_source){.memory = end->memory, .bytes = end->bytes};
}

static gft_sink sink_of(End *end) {
  return end->place == STREAMED ? (gft_sink){.write = write_end, .user = end}
                                : (gft_sink){.memory = end->memory, .bytes = end->bytes};
}

/* Runs `repeats` workloads of `size` as one, and compares each with the operation's reference. The
 * inputs take the places in turn, starting from `from`. */
static void assert_flows(gft_pipeline *pipeline, const gft_plan *plan, uint64_t size,
                         uint64_t repeats, Place from, Place to) {
  const Operation *operation = plan->request->operation;
  gft_plan_options options = plan->request->options;
  options.size = size;
  Request *request = NULL;
  ASSERT_OK(request_create(&request, operation, &options, &test_error));
  Workload workload = {0};
  operation->workload(request, &workload);

  End ends[MAX_BUFFERS];
  End out = {0};
  gft_source sources[MAX_BUFFERS];
  size_t input_count = 0;
  size_t out_index = 0;
  for (size_t i = 0; i < workload.buffer_count; i++) {
    uint64_t bytes = repeats * workload.buffers[i].bytes;
    ends[i] = end_make((from + input_count) % PLACE_COUNT, bytes);
    if (workload.buffers[i].role == BUFFER_OUTPUT) {
      out = end_make(to, bytes);
      out_index = i;
    } else if (!workload.buffers[i].on_host) {
      field_random(&request->field, &generator, ends[i].memory, bytes / request->field.bytes);
      sources[input_count++] = source_of(&ends[i]);
    }
  }
  gft_sink sink = sink_of(&out);
  ASSERT_OK(gft_pipeline_run(pipeline, plan, &sink, sources, input_count, &test_error));

  for (uint64_t repeat = 0; repeat < repeats; repeat++) {
    void *buffers[MAX_BUFFERS];
    for (size_t i = 0; i < workload.buffer_count; i++) {
      buffers[i] = ends[i].memory + repeat * workload.buffers[i].bytes;
    }
    ASSERT_OK(operation->reference(request, buffers, &test_error));
  }
  assert_memory_equal(out.memory, ends[out_index].memory, out.bytes);
  end_free(&out);
  for (size_t i = 0; i < workload.buffer_count; i++) {
    end_free(&ends[i]);
  }
  request_free(request);
}

static void assert_flows_everywhere(const gft_plan *plan, uint64_t size, uint64_t repeats) {
  for (unsigned i = 0; i < PLACE_COUNT * PLACE_COUNT; i++) {
    assert_flows(small, plan, size, repeats, i / PLACE_COUNT, i % PLACE_COUNT);
  }
}

static void mul_flows_at_every_boundary_of_a_chunk(void **state) {
  (void)state;
  static const uint64_t SIZES[] = {0, 1, 92, 93, 94, 186, 1001};
  for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
    assert_flows_everywhere(mul, SIZES[i], 1);
  }
}

static void the_other_operations_flow(void **state) {
  (void)state;
  static const char *const CASES[][3] = {
      {"dot", "nist163", NULL},
      {"square", "gf8", NULL},
      {"inv", "gf32", NULL},
      {"map", "gf64", "a*b+c*d+0x3"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    gft_plan_options options = GFT_PLAN_OPTIONS;
    options.field = CASES[i][1];
    options.expr = CASES[i][2];
    gft_plan *plan = test_plan(CASES[i][0], options);
    assert_flows_everywhere(plan, 0, 1);
    assert_flows_everywhere(plan, 14000 / gft_plan_element_bytes(plan), 1);
    gft_plan_free(plan);
  }
}

static void encode_flows_a_message_at_a_time(void **state) {
  (void)state;
  /* Several codewords to a chunk, and then several pinned pieces to a codeword. */
  for (uint64_t size = 12; size <= 384; size *= 32) {
    gft_plan_options options = GFT_PLAN_OPTIONS;
    options.size = size;
    options.preset = "flock";
    options.lanes = 3;
    options.log_inv_rate = 2;
    gft_plan *plan = test_plan("encode", options);
    assert_flows_everywhere(plan, size, 7);

    /* In place, the first codeword would overwrite the second message. */
    uint64_t message_bytes = size * gft_plan_element_bytes(plan);
    End both = end_make(PAGEABLE, 8 * message_bytes);
    gft_source messages = {.memory = both.memory, .bytes = 2 * message_bytes};
    gft_sink codewords = sink_of(&both);
    ASSERT_REFUSED(gft_pipeline_run(small, plan, &codewords, &messages, 1, &test_error),
                   GFT_ERROR_ARGUMENT, "overlaps inputs[0]");
    messages.bytes -= gft_plan_element_bytes(plan);
    ASSERT_REFUSED(gft_pipeline_run(small, plan, &codewords, &messages, 1, &test_error),
                   GFT_ERROR_ARGUMENT, "partial message");
    end_free(&both);
    gft_plan_free(plan);
  }
}

/* On a GPU these are large enough for the streams to overtake each other, if they could. */
static void default_chunks_flow_in_bounded_memory(void **state) {
  (void)state;
  gft_pipeline *pipeline = NULL;
  ASSERT_OK(gft_pipeline_create(&pipeline, test_context(), NULL, &test_error));
  for (Place place = 0; place < PLACE_COUNT; place++) {
    assert_flows(pipeline, mul, test_on_gpu() ? 3500001 : 70001, 1, place, place);
  }
  gft_pipeline_free(pipeline);

  pipeline = make_pipeline(4096);
  assert_flows(pipeline, mul, 5000, 1, STREAMED, STREAMED);
  assert_in_range(pipeline->slots[0].reserve.capacity, 1, 2 * 4096);
  assert_in_range(pipeline->up.pieces[0].capacity, 1, 4096);
  assert_in_range(pipeline->down.pieces[0].capacity, 1, 4096);
  gft_pipeline_free(pipeline);
}

static void the_output_may_be_an_input_but_not_overlap_one(void **state) {
  (void)state;
  for (Place place = PAGEABLE; place <= PINNED; place++) {
    End a = end_make(place, 16000);
    End apart = end_make(place, a.bytes);
    gft_source sources[] = {source_of(&a), source_of(&a)};
    gft_sink sinks[] = {sink_of(&apart), sink_of(&a)};
    ASSERT_OK(gft_pipeline_run(small, mul, &sinks[0], sources, 2, &test_error));
    ASSERT_OK(gft_pipeline_run(small, mul, &sinks[1], sources, 2, &test_error));
    assert_memory_equal(a.memory, apart.memory, a.bytes);

    gft_source halves[] = {{.memory = apart.memory, .bytes = 8000},
                           {.memory = a.memory, .bytes = 8000}};
    gft_sink shifted = {.memory = a.memory + 7984, .bytes = 8000};
    ASSERT_REFUSED(gft_pipeline_run(small, mul, &shifted, halves, 2, &test_error),
                   GFT_ERROR_ARGUMENT, "overlaps inputs[1]");
    assert_memory_equal(a.memory, apart.memory, a.bytes);
    shifted.memory = a.memory + 8000;
    ASSERT_OK(gft_pipeline_run(small, mul, &shifted, halves, 2, &test_error));
    end_free(&apart);
    end_free(&a);
  }
}

static void the_hashes_flow(void **state) {
  (void)state;
  static const uint64_t LENGTHS[] = {0, 1, 237, 20001};
  for (unsigned is_ghash = 0; is_ghash < 2; is_ghash++) {
    gft_plan *plan = test_plan(is_ghash ? "ghash" : "polyval", GFT_PLAN_OPTIONS);
    for (size_t i = 0; i < COUNT_OF(LENGTHS) * COUNT_OF(LENGTHS) * PLACE_COUNT; i++) {
      End aad = end_make((i + 1) % PLACE_COUNT, LENGTHS[i / PLACE_COUNT % COUNT_OF(LENGTHS)]);
      End data = end_make(i % PLACE_COUNT, LENGTHS[i / PLACE_COUNT / COUNT_OF(LENGTHS)]);
      gft_hash_message message = {{0}, aad.memory, aad.bytes, data.memory, data.bytes};
      random_fill(&generator, message.key, sizeof message.key);
      gft_source sources[] = {source_of(&aad), source_of(&data)};
      uint8_t digests[2][GFT_HASH_BYTES];
      ASSERT_OK(gft_pipeline_hash(small, plan, digests[0], message.key,
                                  aad.bytes == 0 ? NULL : &sources[0], &sources[1], &test_error));
      (is_ghash ? reference_ghash : reference_polyval)(digests[1], &message);
      assert_memory_equal(digests[0], digests[1], GFT_HASH_BYTES);
      end_free(&data);
      end_free(&aad);
    }
    ASSERT_REFUSED(gft_pipeline_run(small, plan, NULL, NULL, 0, &test_error), GFT_ERROR_ARGUMENT,
                   "gft_pipeline_hash");
    gft_plan_free(plan);
  }
}

/* Expects `mul` to fail, and the pipeline to be as good as new afterwards. */
static void assert_mul_refused(End a, End b, End out, gft_status status, const char *part) {
  gft_source sources[] = {source_of(&a), source_of(&b)};
  gft_sink sink = sink_of(&out);
  ASSERT_REFUSED(gft_pipeline_run(small, mul, &sink, sources, 2, &test_error), status, part);
  end_free(&out);
  end_free(&b);
  end_free(&a);
  assert_flows(small, mul, 500, 1, PAGEABLE, STREAMED);
}

static void bad_lengths_are_refused(void **state) {
  (void)state;
  for (unsigned i = 0; i < PLACE_COUNT * PLACE_COUNT; i++) {
    Place a = i / PLACE_COUNT;
    Place b = i % PLACE_COUNT;
    assert_mul_refused(end_make(a, 2976), end_make(b, 9600), end_make(b, 9600), GFT_ERROR_ARGUMENT,
                       "inputs[0] ends after 2976 bytes, but inputs[1] goes on");
    assert_mul_refused(end_make(a, 16), end_make(b, 0), end_make(b, 16), GFT_ERROR_ARGUMENT,
                       "inputs[1] ends after 0 bytes");
    assert_mul_refused(end_make(a, 9601), end_make(b, 9601), end_make(b, 9601), GFT_ERROR_ARGUMENT,
                       "partial element");
    assert_mul_refused(end_make(a, 9600), end_make(b, 9600), end_make(a % 2, 9584),
                       GFT_ERROR_ARGUMENT, "room");
  }
}

static void a_callback_can_end_the_run(void **state) {
  (void)state;
  End failing = end_make(STREAMED, 32000);
  failing.fail_at = 9000;
  assert_mul_refused(end_make(PINNED, 32000), failing, end_make(PAGEABLE, 32000), GFT_ERROR_IO,
                     "the tape broke");
  failing = end_make(STREAMED, 32000);
  failing.fail_at = 9000;
  assert_mul_refused(end_make(PINNED, 32000), end_make(PINNED, 32000), failing, GFT_ERROR_IO,
                     "write callback failed");
}

static void bad_arguments_are_refused(void **state) {
  (void)state;
  gft_error *error = &test_error;
  uint8_t bytes[GFT_HASH_BYTES] = {0};
  gft_source sources[] = {{.bytes = 16}, {.memory = bytes, .bytes = 16}, {bytes, 16, NULL, NULL}};
  gft_sink sink = {.memory = bytes, .bytes = sizeof bytes};
  ASSERT_REFUSED(gft_pipeline_run(small, mul, &sink, sources, 1, error), GFT_ERROR_ARGUMENT,
                 "takes 2 inputs, but got 1");
  ASSERT_REFUSED(gft_pipeline_run(small, mul, &sink, sources, 2, error), GFT_ERROR_ARGUMENT,
                 "a source is NULL");
  ASSERT_REFUSED(gft_pipeline_run(small, mul, NULL, sources + 1, 2, error), GFT_ERROR_ARGUMENT,
                 "the sink is NULL");
  ASSERT_REFUSED(gft_pipeline_run(NULL, mul, &sink, sources + 1, 2, error), GFT_ERROR_ARGUMENT,
                 "pipeline must not be NULL");
  ASSERT_REFUSED(gft_pipeline_hash(small, mul, bytes, bytes, NULL, sources + 1, error),
                 GFT_ERROR_ARGUMENT, "mul");

  gft_pipeline *pipeline = NULL;
  gft_pipeline_options options = GFT_PIPELINE_OPTIONS;
  options.copy_threads = 1000;
  ASSERT_REFUSED(gft_pipeline_create(&pipeline, test_context(), &options, error),
                 GFT_ERROR_ARGUMENT, "copy_threads");
}

static void a_parallel_copy_copies_every_byte(void **state) {
  (void)state;
  End from = end_make(PAGEABLE, (3 << 20) + 5);
  for (uint64_t threads = 1; threads <= MAX_COPY_THREADS; threads = threads * 2 + 1) {
    End to = end_make(PAGEABLE, from.bytes);
    parallel_copy(to.memory, from.memory, from.bytes, threads);
    assert_true(memcmp(to.memory, from.memory, from.bytes) == 0);
    end_free(&to);
  }
  end_free(&from);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mul_flows_at_every_boundary_of_a_chunk),
      cmocka_unit_test(the_other_operations_flow),
      cmocka_unit_test(encode_flows_a_message_at_a_time),
      cmocka_unit_test(default_chunks_flow_in_bounded_memory),
      cmocka_unit_test(the_output_may_be_an_input_but_not_overlap_one),
      cmocka_unit_test(the_hashes_flow),
      cmocka_unit_test(bad_lengths_are_refused),
      cmocka_unit_test(a_callback_can_end_the_run),
      cmocka_unit_test(bad_arguments_are_refused),
      cmocka_unit_test(a_parallel_copy_copies_every_byte),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
