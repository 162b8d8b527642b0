/* `run` for the hashes, whose messages stream through a pipeline. */
#include "gftune/hash.h"
#include "tuner/run/hooks.h"

enum {
  OUT,
  KEY,
  AAD /* of ghash */
};

gft_status hash_apply(Run *run, gft_error *error) {
  TRY(run_open(run, KEY, run_unit(run, KEY), error));
  TRY(run_read(run, KEY, error));
  TRY(call_measure(&run->call, error));
  TRY(call_expect_bytes(&run->call, KEY, run->contents[KEY].length, error));

  bool is_ghash = run->operation == &GHASH_OPERATION;
  gft_source aad = {0};
  if (is_ghash && run->sources[AAD] != NULL) {
    TRY(run_open(run, AAD, run_unit(run, AAD), error));
    aad = run_source(run->inputs[AAD]);
  }
  size_t last = run->call.count - 1;
  Unit unit = is_ghash ? run_unit(run, last) : unit_bytes("block", GFT_HASH_BYTES);
  TRY(run_open(run, last, unit, error));
  gft_source data = run_source(run->inputs[last]);
  uint64_t count = 0; /* if the input does not know it, the plan is for a large one */
  input_known_count(run->inputs[last], &count);

  gft_pipeline *pipeline = NULL;
  uint8_t digest[GFT_HASH_BYTES];
  TRY(run_plan(run, count * unit.bytes / GFT_HASH_BYTES, error));
  TRY(run_pipeline(run, &pipeline, error));
  TRY(gft_pipeline_hash(pipeline, run->plan, digest, run->contents[KEY].data, &aad, &data, error));
  return run_write(run, run_unit(run, OUT), digest, 1, error);
}
