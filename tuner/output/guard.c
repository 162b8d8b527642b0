#include "tuner/output/guard.h"

#include "tuner/flags.h"
#include "tuner/output/file.h"

#include <stdio.h>
#include <string.h>

static const char *const OUTPUT_FLAGS[] = {"output", "html"};

static gft_status spare(const Invocation *invocation, const char *path, const char *role,
                        gft_error *error) {
  for (size_t i = 0; i < COUNT_OF(OUTPUT_FLAGS) && path != NULL; i++) {
    const char *output = invocation_flag(invocation, OUTPUT_FLAGS[i]);
    if (output != NULL && output_would_replace(output, path)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s is %s; write to another file", output, role);
    }
  }
  return GFT_OK;
}

static gft_status spare_database(const Invocation *invocation, gft_error *error) {
  Text path = {0};
  store_choose_path(&path, invocation->database);
  gft_status status = spare(invocation, path.data, "the database itself", error);
  text_free(&path);
  return status;
}

static gft_status spare_own_kernel(const Invocation *invocation, const char *script,
                                   gft_error *error) {
  static const char ROLE[] = "your kernel's own source";
  const char *extension = strrchr(script, '.');
  if (extension == NULL || strcmp(extension, ".lua") != 0) {
    return GFT_OK;
  }
  TRY(spare(invocation, script, ROLE, error));
  Text path = {0};
  text_printf(&path, "%.*s.cu", (int)(extension - script), script);
  gft_status status = spare(invocation, path.data, ROLE, error);
  text_free(&path);
  return status;
}

gft_status guard_outputs(const Invocation *invocation, gft_error *error) {
  TRY(spare_database(invocation, error));
  for (size_t i = 0; i < invocation->operand_count; i++) {
    TRY(spare_own_kernel(invocation, invocation->operands[i], error));
  }
  for (size_t i = 0; i < invocation->flags->count; i++) {
    const KnownFlag *flag = &invocation->flags->items[i];
    char role[sizeof "the --" + FLAG_NAME_CAPACITY + sizeof " file"];
    snprintf(role, sizeof role, "the --%s file", flag->name);
    TRY(spare(invocation, flag->file != NULL ? flag->given : NULL, role, error));
  }
  return GFT_OK;
}
