/* Makes a definition from a user's two files, and any that its buffers are tuned on. */
#include "runtime/ops/own/own.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char DECLARATION[] = "templates.own.declaration";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct Draft {
  Text name;
  Text kernel_path;
  Text files;   /* the Lua file, then the kernel text */
  Text request; /* a definition whose manifest has only what is known without running the file */
  Text definition;
  Text input_paths; /* a line for each buffer */
  Text inputs;      /* their files' settings */
  Generator *generator;
} Draft;

static gft_status append_file(Text *files, const char *path, gft_error *error) {
  Text file = {0};
  gft_status status = text_read_file(&file, path, error);
  const char *text = text_string(&file);
  if (status == GFT_OK && strlen(text) != file.length) {
    status = FAIL(error, GFT_ERROR_ARGUMENT, "%s is not text: save it as UTF-8", path);
  }
  bool marked = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
  text_printf(files, "%s", marked ? text + strlen(BYTE_ORDER_MARK) : text);
  text_free(&file);
  return status;
}

static gft_status read_name(Draft *draft, const char *path, gft_error *error) {
  const char *slash = strrchr(path, '/');
  const char *start = slash != NULL ? slash + 1 : path;
  size_t length = 0;
  while (isalnum((unsigned char)start[length]) || start[length] == '_' || start[length] == '-') {
    length++;
  }
  const char *extension = strrchr(start, '.');
  if (extension == NULL || strcmp(extension, ".lua") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is no operation and no Lua file: for a kernel of your own, give NAME.lua, "
                "which declares the NAME.cu beside it",
                path);
  }
  if (length == 0 || length >= OWN_NAME_CAPACITY || start + length != extension) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s: a kernel is named after its file, so rename it NAME.lua, with up to %d "
                "letters, digits, dashes and underscores",
                path, OWN_NAME_CAPACITY - 1);
  }
  text_append(&draft->name, start, length);
  text_printf(&draft->kernel_path, "%.*s.cu", (int)(start + length - path), path);
  return text_check(&draft->kernel_path, error);
}

/* Writes the setting for one buffer's file, whose path may be relative to the script's. */
static gft_status add_input(Draft *draft, size_t index, const char *script, const char *file,
                            gft_error *error) {
  const char *slash = *file != '/' ? strrchr(script, '/') : NULL;
  Text path = {0};
  Text content = {0};
  text_printf(&path, "%.*s%s", slash != NULL ? (int)(slash + 1 - script) : 0, script, file);
  gft_status status = text_read_file(&content, text_string(&path), error);
  char *absolute = realpath(text_string(&path), NULL);
  if (status == GFT_OK && absolute == NULL) {
    status = FAIL(error, GFT_ERROR_ARGUMENT, "%s is read many times: save it as a file", file);
  }
  if (status == GFT_OK) {
    text_printf(&draft->inputs, ",file=%zu %zu %s ", index, content.length,
                sha256_digest(text_string(&content), content.length).hex);
    for (const char *letter = absolute; *letter != '\0'; letter++) {
      text_printf(&draft->inputs, "%02x", (unsigned char)*letter);
    }
  }
  free(absolute);
  text_free(&path);
  text_free(&content);
  return status;
}

static gft_status call_declaration(Draft *draft, const char *function, size_t script_bytes,
                                   Text *result, gft_error *error) {
  text_free(&draft->request);
  text_printf(&draft->request, "name=%s,script_bytes=%zu%s\n%s", text_string(&draft->name),
              script_bytes, text_string(&draft->inputs), text_string(&draft->files));
  TRY(text_check(&draft->inputs, error));
  TRY(text_check(&draft->request, error));
  return generator_call(draft->generator, DECLARATION, function, NULL, draft->request.data, result,
                        error);
}

static gft_status write_definition(Draft *draft, const char *path, gft_error *error) {
  TRY(read_name(draft, path, error));
  TRY(append_file(&draft->files, path, error));
  size_t script_bytes = draft->files.length;
  TRY(append_file(&draft->files, draft->kernel_path.data, error));
  TRY(text_check(&draft->files, error));
  TRY(generator_open(&draft->generator, error));
  TRY(call_declaration(draft, "list_files", script_bytes, &draft->input_paths, error));
  char *rest = draft->input_paths.data;
  for (size_t index = 0; rest != NULL; index++) {
    const char *file = strsep(&rest, "\n");
    TRY(*file != '\0' ? add_input(draft, index, path, file, error) : GFT_OK);
  }
  return call_declaration(draft, "define", script_bytes, &draft->definition, error);
}

static gft_status check_field(Draft *draft, const Operation *operation, gft_error *error) {
  Field field;
  gft_error cause;
  if (field_parse(&field, operation->cases[0].options.field, &cause) == GFT_OK) {
    return GFT_OK;
  }
  Text place = {0};
  generator_call(draft->generator, DECLARATION, "locate_field", NULL, operation->definition, &place,
                 NULL);
  error_set(error, cause.status, "%s: %s", text_string(&place), cause.message);
  text_free(&place);
  return cause.status;
}

gft_status own_kernel_read(OwnKernel **list, const char *path, const Operation **operation,
                           gft_error *error) {
  Draft draft = {0};
  gft_status status = write_definition(&draft, path, error);
  if (status == GFT_OK) {
    status = own_kernel_define(list, text_string(&draft.definition), operation, error);
  }
  if (status == GFT_OK) {
    status = check_field(&draft, *operation, error);
  }
  generator_close(draft.generator);
  text_free(&draft.name);
  text_free(&draft.kernel_path);
  text_free(&draft.files);
  text_free(&draft.request);
  text_free(&draft.definition);
  text_free(&draft.input_paths);
  text_free(&draft.inputs);
  return status;
}
