/* Turns definitions into operations. */
#include "runtime/ops/own/own.h"

#include "base/embedded.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "kernel:";

enum {
  HOST_SIZE = 1 << 12
};

bool own_kernel_is_named(const char *name) {
  return name != NULL && strncmp(name, PREFIX, strlen(PREFIX)) == 0;
}

Digest own_kernel_recipe(const char *definition) {
  Digest parts[2] = {sha256_digest(definition, strlen(definition))};
  string_copy(parts[1].hex, sizeof parts[1].hex,
              embedded_find(OWN_OPERATION.template_path)->recipe);
  return sha256_digest(parts, sizeof parts);
}

/* The words of a setting's value. Past the last, they are empty. */
typedef struct Words {
  char text[FIELD_NAME_CAPACITY];
  char *rest;
} Words;

static const char *next_word(Words *words) {
  const char *word = strsep(&words->rest, " ");
  return word != NULL ? word : "";
}

static uint64_t next_number(Words *words) {
  return strtoull(next_word(words), NULL, 10);
}

/* Starts the next operand, from its name. NULL if that is too long. */
static Operand *add_operand(OwnKernel *kernel, Words *words) {
  size_t index = kernel->buffer_count + kernel->number_count;
  char *name = kernel->operand_names[index];
  kernel->operands[index] = (Operand){.name = name, .about = "as the kernel's file declares it"};
  return string_copy(name, OWN_NAME_CAPACITY, next_word(words)) ? &kernel->operands[index] : NULL;
}

/* Nothing is known of how a kernel uses its buffers, so they may overlap. */
static bool read_buffer(Operand *buffer, Words *words) {
  const char *role = next_word(words);
  size_t index = 0;
  while (index < COUNT_OF(BUFFER_ROLE_NAMES) && strcmp(BUFFER_ROLE_NAMES[index], role) != 0) {
    index++;
  }
  buffer->role = (BufferRole)index;
  const char *type = next_word(words);
  buffer->width = *type == 'u' ? strtoull(type + 1, NULL, 10) / 8 : 0;
  buffer->holds = buffer->width != 0 ? HOLDS_BYTES : HOLDS_ELEMENTS;
  buffer->alignment = buffer->width;
  buffer->sharing = shares_anything;
  buffer->per_size = next_number(words);
  buffer->count = next_number(words);
  return index < COUNT_OF(BUFFER_ROLE_NAMES) && buffer->width <= sizeof(uint64_t);
}

static bool add_buffer(OwnKernel *kernel, Words *words) {
  bool fits = kernel->buffer_count < OWN_MAX_BUFFERS && kernel->number_count == 0;
  Operand *buffer = fits ? add_operand(kernel, words) : NULL;
  kernel->buffer_count++;
  return buffer != NULL && read_buffer(buffer, words);
}

static bool add_number(OwnKernel *kernel, Words *words) {
  Operand *number = kernel->number_count < OWN_MAX_NUMBERS ? add_operand(kernel, words) : NULL;
  kernel->number_count++;
  if (number != NULL) {
    number->holds = HOLDS_NUMBER;
    number->usual = next_number(words);
  }
  return number != NULL;
}

/* A path may be longer than the words have room for, so it is read from the setting itself. */
static bool add_input(OwnKernel *kernel, Words *words, const Setting *setting) {
  uint64_t index = next_number(words);
  if (index >= OWN_MAX_BUFFERS) {
    return false;
  }
  OwnInput *input = &kernel->inputs[index];
  input->bytes = next_number(words);
  next_word(words);
  size_t first = words->rest != NULL ? (size_t)(words->rest - words->text) : setting->value_length;
  for (size_t i = first; i + 1 < setting->value_length; i += 2) {
    char byte = (char)strtoul((char[]){setting->value[i], setting->value[i + 1], '\0'}, NULL, 16);
    text_append(&input->path, &byte, 1);
  }
  kernel->has_inputs = true;
  return input->path.length > 0;
}

static bool is_named(const Setting *setting, const char *name) {
  return setting->name_length == strlen(name) && memcmp(setting->name, name, strlen(name)) == 0;
}

/* A setting that this release does not know is passed over. */
static bool read_setting(OwnKernel *kernel, const Setting *setting) {
  Words words = {.rest = words.text};
  snprintf(words.text, sizeof words.text, "%.*s", (int)setting->value_length, setting->value);
  if (is_named(setting, "name")) {
    return snprintf(kernel->name, sizeof kernel->name, "%s%s", PREFIX, words.text) <
           (int)sizeof kernel->name;
  }
  if (is_named(setting, "buffer")) {
    return add_buffer(kernel, &words);
  }
  if (is_named(setting, "number")) {
    return add_number(kernel, &words);
  }
  if (is_named(setting, "file")) {
    return add_input(kernel, &words, setting);
  }
  if (is_named(setting, "check") && kernel->check_count < OWN_MAX_CHECKS) {
    kernel->checks[kernel->check_count++] = next_number(&words);
  } else if (is_named(setting, "size")) {
    kernel->usual.options.size = next_number(&words);
  } else if (is_named(setting, "field")) {
    string_copy(kernel->field, sizeof kernel->field, words.text);
  }
  return true;
}

static gft_status read_manifest(OwnKernel *kernel, gft_error *error) {
  const char *definition = text_string(&kernel->definition);
  char *manifest = strndup(definition, strcspn(definition, "\n"));
  if (manifest == NULL || kernel->definition.failed) {
    free(manifest);
    return FAIL_MEMORY(error);
  }
  bool sound = true;
  Setting setting;
  for (const char *cursor = manifest; sound && settings_next(&cursor, &setting);) {
    sound = read_setting(kernel, &setting);
  }
  free(manifest);
  if (!sound || *kernel->name == '\0' || kernel->buffer_count == 0) {
    return FAIL(error, GFT_ERROR_DATABASE, "a kernel's definition is damaged: tune its file again");
  }
  return GFT_OK;
}

static void complete_operation(OwnKernel *kernel) {
  kernel->recipe = own_kernel_recipe(kernel->definition.data);
  kernel->usual.options.field = kernel->field;
  kernel->usual.host_size = min_u64(kernel->usual.options.size, HOST_SIZE);
  if (kernel->has_inputs) { /* a program's plan takes the first check, which reads no file */
    kernel->checks[0] = 0;
    kernel->checks[1] = kernel->usual.host_size = kernel->usual.options.size;
    kernel->check_count = 2;
  }
  kernel->operation = OWN_OPERATION;
  kernel->operation.name = kernel->name;
  kernel->operation.definition = kernel->definition.data;
  kernel->operation.recipe = kernel->recipe.hex;
  size_t last = kernel->buffer_count + kernel->number_count;
  kernel->operands[last] =
      (Operand){"size", BUFFER_INPUT, HOLDS_NUMBER, "how many items", .gives = MEMBER(size)};
  kernel->operation.operands = kernel->operands;
  kernel->operation.operand_count = last + 1;
  kernel->operation.cases = &kernel->usual;
  kernel->operation.case_count = 1;
}

gft_status own_kernel_define(OwnKernel **list, const char *definition, const Operation **operation,
                             gft_error *error) {
  for (const OwnKernel *known = *list; known != NULL; known = known->next) {
    if (strcmp(known->definition.data, definition) == 0) {
      *operation = &known->operation;
      return GFT_OK;
    }
  }
  OwnKernel *kernel = calloc(1, sizeof *kernel);
  if (kernel == NULL) {
    return FAIL_MEMORY(error);
  }
  text_printf(&kernel->definition, "%s", definition);
  gft_status status = read_manifest(kernel, error);
  if (status != GFT_OK) {
    own_kernels_free(kernel);
    return status;
  }
  complete_operation(kernel);
  kernel->next = *list;
  *list = kernel;
  *operation = &kernel->operation;
  return GFT_OK;
}

gft_status own_kernel_load(OwnKernel **list, Store *store, const char *name,
                           const Operation **operation, gft_error *error) {
  Text definition = {0};
  bool found = false;
  gft_status status = store_load_kernel(store, name, &definition, &found, error);
  if (status == GFT_OK && !found) {
    status = FAIL(error, GFT_ERROR_ARGUMENT, "%s has no %.100s: run `gftune tune %.100s.lua` first",
                  store_path(store), name, name + strlen(PREFIX));
  }
  if (status == GFT_OK) {
    status = own_kernel_define(list, text_string(&definition), operation, error);
  }
  text_free(&definition);
  return status;
}

void own_kernels_free(OwnKernel *list) {
  while (list != NULL) {
    OwnKernel *next = list->next;
    text_free(&list->definition);
    for (size_t i = 0; i < OWN_MAX_BUFFERS; i++) {
      text_free(&list->inputs[i].path);
    }
    free(list);
    list = next;
  }
}
