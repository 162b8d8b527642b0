#include "provers/flock/command/session.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_witness(const CommandLine *line, const Statement *statement) {
  return line->given[FLAG_WITNESS] != NULL || gft_flock_input_bytes(statement) == 0;
}

/* Hexadecimal text can have the length of twice as many inputs, and any bytes are an input. */
static void note_text(const FlockInputs *inputs, const char *path) {
  const unsigned char *bytes = inputs->data;
  uint64_t length = 0;
  while (length < inputs->bytes && (isxdigit(bytes[length]) || isspace(bytes[length]))) {
    length++;
  }
  if (length == inputs->bytes) {
    fprintf(stderr,
            "gftune-flock: %s looks like hexadecimal text, but is read as raw bytes; `xxd -r -p` "
            "converts it\n",
            path);
  }
}

/* The inputs or the witness, from the user's file or else from the seed. */
static gft_status load(FlockInputs *source, const CommandLine *line, const Statement *statement,
                       gft_error *error) {
  const char *inputs = line->given[FLAG_INPUTS];
  const char *witness = line->given[FLAG_WITNESS];
  if ((inputs != NULL) + (witness != NULL) + (line->given[FLAG_COUNT] != NULL) > 1) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "give one of --inputs, --witness and --count: a file's length is its count");
  }
  if (witness != NULL) {
    FlockCircuit bare = {.log_wires = statement->k, .instances = 1}; /* no gates, so it takes z */
    return flock_inputs_read(source, &bare, statement->m, witness, error);
  }
  if (line->given[FLAG_MATRICES] != NULL || (inputs != NULL && is_witness(line, statement))) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "only a hash circuit makes its witness from inputs; give this one --witness FILE");
  }
  if (inputs != NULL) {
    TRY(flock_inputs_read(source, &statement->circuit, statement->m, inputs, error));
    note_text(source, inputs);
    return GFT_OK;
  }
  uint64_t count = gft_flock_instances(statement);
  uint64_t stream = statement->stream;
  TRY(command_line_number(line, FLAG_COUNT, &count, error));
  return flock_inputs_draw(source, &statement->circuit, statement->m, statement->layout, count,
                           &stream, error);
}

static gft_status open_context(gft_context **context, const CommandLine *line, gft_error *error) {
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = line->given[FLAG_DEVICE];
  options.database = line->given[FLAG_DB];
  gft_status status = gft_context_open(context, &options, error);
  if (status == GFT_ERROR_DEVICE && options.device == NULL) {
    fprintf(stderr, "Running on `host`, which is slow, for want of a GPU: %s\n", error->message);
    options.device = "host";
    status = gft_context_open(context, &options, error);
  }
  return status;
}

static gft_status set_up(Session *session, const CommandLine *line, const Statement *statement,
                         const FlockInputs *source, gft_error *error) {
  TRY(open_context(&session->context, line, error));
  TRY(gft_flock_prover_create(&session->prover, session->context, statement, NULL, error));
  session->source_bytes = source->bytes;
  TRY(gft_alloc(session->context, &session->source, source->bytes, error));
  TRY(gft_upload(session->context, session->source, source->data, source->bytes, NULL, error));
  if (is_witness(line, statement)) {
    session->options.witness = session->source;
  } else {
    session->options.inputs = session->source;
    session->options.count = source->bytes / gft_flock_input_bytes(statement);
  }
  session->proof_capacity = gft_flock_proof_capacity(statement);
  session->proof = malloc(session->proof_capacity);
  return session->proof != NULL ? GFT_OK : FAIL_MEMORY(error);
}

gft_status session_open(Session *session, const CommandLine *line, const Statement *statement,
                        gft_error *error) {
  *session = (Session){.options = GFT_FLOCK_PROVE_OPTIONS};
  FlockInputs source = {0};
  TRY(load(&source, line, statement, error));
  gft_status status = set_up(session, line, statement, &source, error);
  free(source.data);
  return status;
}

void session_close(Session *session) {
  free(session->proof);
  gft_flock_prover_free(session->prover);
  if (session->context != NULL) {
    gft_free(session->context, session->source);
    gft_context_close(session->context);
  }
}

gft_status session_prove(Session *session, gft_error *error) {
  return gft_flock_prove(session->prover, &session->options, session->proof,
                         session->proof_capacity, &session->proof_bytes, error);
}
