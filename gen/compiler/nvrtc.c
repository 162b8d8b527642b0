#include "gen/compiler/nvrtc.h"

#include "base/c_locale.h"
#include "base/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVRTC_SYMBOL(name, parameters) {#name, offsetof(Nvrtc, name)},
static const Symbol SYMBOLS[] = {NVRTC_FUNCTIONS(NVRTC_SYMBOL)};

enum {
  OLDEST_VERSION = NVRTC_VERSION(12, 0),
  MAX_ARCHITECTURES = 128
};

typedef struct Option {
  const char *text;
  int since;
} Option;

static const Option OPTIONS[] = {
    {"--std=c++17", OLDEST_VERSION},
    {"--disable-warnings", OLDEST_VERSION},
    {"--ptxas-options=-v", OLDEST_VERSION},
    /* Leaves out textures and the device runtime, which only slow the compile. */
    {"--minimal", NVRTC_VERSION(12, 4)},
    /* Its own cache would start the driver, and a hit there has no register counts. */
    {"--no-cache", NVRTC_VERSION(12, 9)},
};

/* Appends one of a program's outputs: its log, its PTX or its cubin. */
static void fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t *),
                  nvrtcResult (*get)(nvrtcProgram, char *), bool is_text, Text *output) {
  size_t size = 0;
  char *bytes = get_size(program, &size) == 0 ? calloc(size + 1, 1) : NULL;
  if (bytes != NULL && get(program, bytes) == 0) {
    text_append(output, bytes, is_text ? strlen(bytes) : size);
  } else {
    output->failed = true;
  }
  free(bytes);
}

static gft_status compile(const Nvrtc *nvrtc, const char *source, bool to_ptx, Text *output,
                          Text *log, gft_error *error) {
  USE_C_LOCALE;
  char architecture[48];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=%s_%d", to_ptx ? "compute" : "sm",
           nvrtc->capability);
  const char *options[1 + COUNT_OF(OPTIONS)] = {architecture};
  int count = 1;
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
    if (nvrtc->version >= OPTIONS[i].since) {
      options[count++] = OPTIONS[i].text;
    }
  }
  nvrtcProgram program = NULL;
  if (nvrtc->nvrtcCreateProgram(&program, source, "kernel.cu", 0, NULL, NULL) != 0) {
    return FAIL_MEMORY(error);
  }
  nvrtcResult result = nvrtc->nvrtcCompileProgram(program, count, options);
  fetch(program, nvrtc->nvrtcGetProgramLogSize, nvrtc->nvrtcGetProgramLog, true, log);
  if (result == 0 && to_ptx) {
    fetch(program, nvrtc->nvrtcGetPTXSize, nvrtc->nvrtcGetPTX, true, output);
  } else if (result == 0) {
    fetch(program, nvrtc->nvrtcGetCUBINSize, nvrtc->nvrtcGetCUBIN, false, output);
  }
  nvrtc->nvrtcDestroyProgram(&program);
  if (result != 0) {
    return FAIL(error, GFT_ERROR_COMPILER, "%s failed (error %d): %s", nvrtc->build, result,
                text_string(log));
  }
  return text_check(output, error);
}

/* The number that follows the next `label`, or zero. */
static uint32_t number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found != NULL ? (uint32_t)strtoul(found + strlen(label), NULL, 10) : 0;
}

/* ptxas reports: "Function properties for NAME\n 8 bytes stack frame, 8 bytes spill stores,
 * 8 bytes spill loads\n ... Used 32 registers". */
static void read_resources(const char *log, Entry *entry) {
  char heading[32 + ENTRY_NAME_CAPACITY];
  snprintf(heading, sizeof heading, "properties for gftune_%s\n", entry->name);
  const char *report = strstr(log, heading);
  if (report != NULL) {
    entry->spill_bytes = number_after(report, "stack frame, ");
    entry->registers = number_after(report, "Used ");
  }
}

gft_status nvrtc_cubin(const Nvrtc *nvrtc, const char *source, Image *image, gft_error *error) {
  Text log = {0};
  gft_status status = compile(nvrtc, source, false, &image->code, &log, error);
  for (size_t i = 0; i < image->entries.count; i++) {
    read_resources(text_string(&log), &image->entries.items[i]);
  }
  text_free(&log);
  return status;
}

gft_status nvrtc_ptx(const Nvrtc *nvrtc, const char *source, Text *ptx, gft_error *error) {
  Text log = {0};
  gft_status status = compile(nvrtc, source, true, ptx, &log, error);
  text_free(&log);
  return status;
}

/* nvrtcVersion lacks the build number, but PTX opens with "release 13.4, V13.4.92". */
static gft_status read_build(Nvrtc *nvrtc, gft_error *error) {
  Text ptx = {0};
  gft_status status = nvrtc_ptx(nvrtc, "", &ptx, error);
  const char label[] = ", V";
  const char *found = strstr(text_string(&ptx), label);
  if (found != NULL) {
    const char *number = found + strlen(label);
    snprintf(nvrtc->build, sizeof nvrtc->build, "NVRTC %.*s", (int)strspn(number, "0123456789."),
             number);
  }
  text_free(&ptx);
  return status;
}

static gft_status check_capability(const Nvrtc *nvrtc, gft_error *error) {
  int count = 0;
  int known[MAX_ARCHITECTURES];
  if (nvrtc->nvrtcGetNumSupportedArchs(&count) != 0 || count > MAX_ARCHITECTURES ||
      nvrtc->nvrtcGetSupportedArchs(known) != 0) {
    return GFT_OK; /* the first compile will tell */
  }
  Text list = {0};
  for (int i = 0; i < count; i++) {
    if (known[i] == nvrtc->capability) {
      text_free(&list);
      return GFT_OK;
    }
    text_printf(&list, " sm_%d", known[i]);
  }
  error_set(error, GFT_ERROR_UNSUPPORTED,
            "%s (%s) cannot compile for sm_%d, only for%s: name another in GFTUNE_NVRTC",
            nvrtc->build, nvrtc->path, nvrtc->capability, text_string(&list));
  text_free(&list);
  return GFT_ERROR_UNSUPPORTED;
}

/* NVRTC looks for its built-ins on the loader's path, which need not hold its own folder. If this
 * fails and the search does too, the first compile says so. */
static void preload_builtins(const char *path, int major, int minor) {
  const char *slash = strrchr(path, '/');
  char builtins[PATH_MAX];
  snprintf(builtins, sizeof builtins, "%.*slibnvrtc-builtins.so.%d.%d",
           slash != NULL ? (int)(slash + 1 - path) : 0, path, major, minor);
  library_bind(builtins, NULL, 0, NULL);
}

gft_status nvrtc_open(Nvrtc *nvrtc, const char *path, const CompilerOptions *options,
                      gft_error *error) {
  const char *reason = library_bind(path, SYMBOLS, COUNT_OF(SYMBOLS), nvrtc);
  if (reason != NULL) {
    return FAIL(error, GFT_ERROR_COMPILER, "cannot load NVRTC (%s): " NVRTC_CURE, reason);
  }
  int major = 0;
  int minor = 0;
  nvrtc->nvrtcVersion(&major, &minor);
  nvrtc->version = NVRTC_VERSION(major, minor);
  nvrtc->capability = options->capability;
  snprintf(nvrtc->build, sizeof nvrtc->build, "NVRTC %d.%d", major, minor);
  string_copy(nvrtc->path, sizeof nvrtc->path, path);
  if (nvrtc->version < OLDEST_VERSION) {
    return FAIL(error, GFT_ERROR_COMPILER, "%s (%s) is too old: " NVRTC_CURE, nvrtc->build, path);
  }
  if (!nvrtc_suits_driver(nvrtc->version, options->driver_version)) {
    return FAIL(error, GFT_ERROR_COMPILER,
                "%s (%s) is too new for a driver of CUDA %d: update the driver, or run `pip "
                "install nvidia-cuda-nvrtc-cu12` in a virtual environment to work without clmad",
                nvrtc->build, path, options->driver_version / 1000);
  }
  TRY(check_capability(nvrtc, error));
  preload_builtins(path, major, minor);
  return read_build(nvrtc, error);
}
