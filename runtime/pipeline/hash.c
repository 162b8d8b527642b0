/* The hashes through a pipeline: each chunk is one piece of a streamed message. */
#include "runtime/ops/hash/hash.h"
#include "runtime/pipeline/pipeline.h"

#include <string.h>

/* The scratch of `launch` holds the state's memory, and then the digest. */
typedef struct Hashing {
  gft_hash_state state;
  gft_launch launch;
} Hashing;

static gft_status hash_aad(void *user, const Chunk *chunk, gft_error *error) {
  Hashing *hashing = user;
  return gft_hash_update_aad(&hashing->state, chunk->inputs[0], chunk->units, &hashing->launch,
                             error);
}

static gft_status hash_data(void *user, const Chunk *chunk, gft_error *error) {
  Hashing *hashing = user;
  return gft_hash_update(&hashing->state, chunk->inputs[0], chunk->units, &hashing->launch, error);
}

static gft_status hash_sources(gft_pipeline *pipeline, Hashing *hashing, void *out,
                               const gft_source *aad, const gft_source *data, gft_error *error) {
  Stage stage = {.input_count = 1,
                 .unit_name = "byte",
                 .unit_bytes = 1,
                 .grain = GFT_HASH_BYTES,
                 .user = hashing};
  if (aad != NULL) {
    stage.launch = hash_aad;
    TRY(pipeline_flow(pipeline, &stage, NULL, aad, error));
  }
  stage.launch = hash_data;
  TRY(pipeline_flow(pipeline, &stage, NULL, data, error));
  void *digest = (uint8_t *)hashing->launch.scratch + GFT_HASH_STATE_MEMORY;
  TRY(gft_hash_finish(&hashing->state, digest, &hashing->launch, error));
  return gft_download(pipeline->context, out, digest, GFT_HASH_BYTES, hashing->launch.stream,
                      error);
}

gft_status gft_pipeline_hash(gft_pipeline *pipeline, const gft_plan *plan, void *out,
                             const void *key, const gft_source *aad, const gft_source *data,
                             gft_error *error) {
  TRY(pipeline_expect(pipeline, plan, error));
  TRY(pipeline_check_source(data, error));
  REQUIRE(out, error);
  Hashing hashing;
  TRY(pipeline_launch(pipeline, GFT_HASH_STATE_MEMORY + GFT_HASH_BYTES, &hashing.launch, error));
  TRY(gft_hash_begin(&hashing.state, plan, key, hashing.launch.scratch, error));
  gft_status status = hash_sources(pipeline, &hashing, out, aad, data, error);
  explicit_bzero(&hashing.state, sizeof hashing.state);
  return status;
}
