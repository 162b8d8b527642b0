/* `erasure` and `reconstruct` on files of any size. The input is mapped if it can be, and streams
 * through the device. Only the shards that result are held, since each is written whole. */
#include "gftune/erasure.h"

#include "runtime/ops/erasure/coder.h"
#include "tuner/run/hooks.h"

#include <inttypes.h>

typedef struct Protection {
  Run *run;
  bool decodes;
  size_t input; /* which argument has the shards */
  Counts counts;
  uint32_t given; /* shards of a stripe in that argument */
  uint64_t shard_bytes;
  const uint8_t *bytes;
  const Text *lost;
  Losses losses;
} Protection;

enum {
  LOST = 1
};

static gft_status read_shards(Protection *job, gft_error *error) {
  Run *run = job->run;
  uint64_t length = 0;
  TRY(run_open(run, job->input, (Unit){.name = "byte", .bytes = 1, .any_file = true}, error));
  TRY(input_map(run->inputs[job->input], &job->bytes, &length, error));
  if (job->bytes == NULL) {
    TRY(run_read(run, job->input, error));
    job->bytes = (const uint8_t *)run->contents[job->input].data;
    length = run->contents[job->input].length;
  }
  uint64_t shards = job->given * run->draft.options.batch;
  job->shard_bytes = length / shards;
  if (length % shards != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " bytes, which are not %" PRIu64 " shards of equal length: %s",
                run->names[job->input], length, shards,
                job->decodes
                    ? "it must have the data and the parity, with any bytes in place of those lost"
                    : "pad it with zeros, and keep its length");
  }
  return GFT_OK;
}

/* All that can be refused without a device is refused before one is opened. */
static gft_status read_inputs(Protection *job, const Code *code, gft_error *error) {
  Run *run = job->run;
  job->counts = (Counts){code->data, code->parity};
  job->given = job->decodes ? code->shards : code->data;
  if (job->decodes) {
    TRY(run_open(run, LOST, run_unit(run, LOST), error));
    TRY(losses_read(&job->losses, code, job->lost->data, job->lost->length / sizeof(uint32_t),
                    error));
  }
  TRY(read_shards(job, error));
  return code_check_length(code, job->shard_bytes, error);
}

static bool is_result(const Protection *job, uint32_t shard) {
  return job->decodes ? is_lost(&job->losses, shard) : shard >= job->counts.data;
}

static gft_status code_stripe(const Protection *job, gft_pipeline *pipeline, const uint8_t *stripe,
                              void **shards, uint8_t *results, gft_error *error) {
  Run *run = job->run;
  uint32_t count = job->counts.data + job->counts.parity;
  for (uint32_t shard = 0, done = 0; shard < count; shard++) {
    shards[shard] = is_result(job, shard) ? results + done++ * job->shard_bytes
                                          : (uint8_t *)stripe + shard * job->shard_bytes;
  }
  gft_stripes stripes = {.shards = shards, .shard_bytes = job->shard_bytes};
  TRY(job->decodes
          ? gft_pipeline_reconstruct(pipeline, run->plan, &stripes,
                                     (const uint32_t *)job->lost->data, job->losses.count, error)
          : gft_pipeline_erasure(pipeline, run->plan, &stripes, error));
  for (uint32_t shard = job->decodes ? 0 : job->counts.data; shard < count; shard++) {
    TRY(run_write(run, unit_bytes("shard", job->shard_bytes), shards[shard], 1, error));
  }
  return GFT_OK;
}

static gft_status code_stripes(const Protection *job, gft_error *error) {
  Run *run = job->run;
  gft_pipeline *pipeline = NULL;
  void *shards = NULL;
  void *results = NULL;
  uint64_t result_count = job->decodes ? job->losses.count : job->counts.parity;
  TRY(run_plan(run, job->shard_bytes, error));
  TRY(run_pipeline(run, &pipeline, error));
  TRY(run_alloc_host(run, (job->counts.data + job->counts.parity) * sizeof(void *), &shards,
                     error));
  TRY(run_alloc_host(run, result_count * job->shard_bytes, &results, error));
  for (uint64_t stripe = 0; stripe < run->draft.options.batch; stripe++) {
    const uint8_t *first = job->bytes + stripe * job->given * job->shard_bytes;
    TRY(code_stripe(job, pipeline, first, (void **)shards, results, error));
  }
  return GFT_OK;
}

gft_status erasure_apply(Run *run, gft_error *error) {
  bool decodes = run->operation == &RECONSTRUCT_OPERATION;
  Protection job = {
      .run = run, .decodes = decodes, .input = decodes ? 0 : 1, .lost = &run->contents[LOST]};
  Request *request = NULL;
  TRY(request_create(&request, run->operation, &run->draft.options, error));
  gft_status status = read_inputs(&job, request->detail, error);
  request_free(request);
  return status == GFT_OK && job.shard_bytes > 0 ? code_stripes(&job, error) : status;
}
