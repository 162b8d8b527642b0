/* Makes a definition from a user's two files. */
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

static gft_status write_definition(Draft *draft, const char *path, gft_error *error) {
  TRY(read_name(draft, path, error));
  TRY(append_file(&draft->files, path, error));
  size_t script_bytes = draft->files.length;
  TRY(append_file(&draft->files, draft->kernel_path.data, error));
  TRY(text_check(&draft->files, error));
  text_printf(&draft->request, "name=%s,script_bytes=%zu\n%s", text_string(&draft->name),
              script_bytes, text_string(&draft->files));
  TRY(text_check(&draft->request, error));
  TRY(generator_open(&draft->generator, error));
  return generator_call(draft->generator, DECLARATION, "define", NULL, draft->request.data,
                        &draft->definition, error);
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
  return status;
}
