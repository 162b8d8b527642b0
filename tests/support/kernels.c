#include "tests/support/kernels.h"

#include "base/embedded.h"

#include <stdio.h>

static void append_file(Text *source, const char *path) {
  const EmbeddedFile *file = embedded_find(path);
  assert_non_null(file);
  for (const char *line = file->text; *line != '\0';) {
    size_t length = strcspn(line, "\n") + 1;
    char included[128];
    if (sscanf(line, "#include \"%127[^\"]", included) == 1) {
      append_file(source, included);
    } else {
      text_append(source, line, length);
    }
    line += length;
  }
}

Source test_source(int capability, const char *text, const Entry *entries) {
  const char *const parts[] = {"core", "opaque", "async", "named_barriers"};
  Source source = {0};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    char path[128];
    snprintf(path, sizeof path, "templates/prelude/%s/%s.h", capability == 0 ? "host" : "cuda",
             parts[i]);
    append_file(&source.text, path);
  }
  text_printf(&source.text, "%s", text);
  for (const Entry *entry = entries; entry->name[0] != '\0'; entry++) {
    text_printf(&source.text, "ENTRY(%s, Arguments, %u, 1)\n", entry->name, entry->block);
    source.entries.items[source.entries.count++] = *entry;
  }
  return source;
}

Image test_image(Device *device, const char *text, const Entry *entries) {
  const DeviceInfo *info = device_info(device);
  CompilerOptions options = {.capability = info->model.capability,
                             .driver_version = info->driver_version};
  Source source = test_source(options.capability, text, entries);
  Compiler *compiler = NULL;
  Image image = {0};
  ASSERT_OK(compiler_open(&compiler, &options, &test_error));
  ASSERT_OK(compiler_compile(compiler, &source, &image, &test_error));
  text_free(&source.text);
  compiler_close(compiler);
  return image;
}

Module *test_module(Device *device, const char *text, const Entry *entries) {
  Image image = test_image(device, text, entries);
  Module *module = NULL;
  ASSERT_OK(device_load(device, &image, &module, &test_error));
  text_free(&image.code);
  return module;
}

Compiler *test_nvrtc(int capability) {
  Compiler *compiler = NULL;
  if (compiler_open(&compiler, &(CompilerOptions){.capability = capability}, &test_error) !=
      GFT_OK) {
    print_message("%s\n", test_error.message);
    skip();
  }
  return compiler;
}
