#include "gen/compiler.h"

#include "gen/compiler/cc.h"
#include "gen/compiler/nvrtc.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  CLMAD_CAPABILITY = 80,
  CLMAD_NVRTC = NVRTC_VERSION(13, 3)
};

struct Compiler {
  int capability;
  Cc cc;       /* for `host` */
  Nvrtc nvrtc; /* for a GPU */
  char obstacle[320];
};

static bool for_host(const Compiler *compiler) {
  return compiler->capability == 0;
}

void compiler_architecture(int capability, char name[ARCHITECTURE_CAPACITY]) {
  if (capability == 0) {
    cc_architecture(name, ARCHITECTURE_CAPACITY);
  } else {
    snprintf(name, ARCHITECTURE_CAPACITY, "sm_%d", capability);
  }
}

static void find_obstacle(Compiler *compiler, int driver_version) {
  if (compiler->capability < CLMAD_CAPABILITY) {
    snprintf(compiler->obstacle, sizeof compiler->obstacle,
             "clmad needs a card of sm_80 or later, and this is sm_%d", compiler->capability);
  } else if (compiler->nvrtc.version < CLMAD_NVRTC) {
    bool old_driver = !nvrtc_suits_driver(CLMAD_NVRTC, driver_version);
    snprintf(compiler->obstacle, sizeof compiler->obstacle,
             "clmad needs NVRTC 13.3 or later, and this is %s: %s" NVRTC_CURE,
             compiler->nvrtc.build, old_driver ? "install driver 580 or later, then " : "");
  }
}

gft_status compiler_open(Compiler **compiler, const CompilerOptions *options, gft_error *error) {
  *compiler = NULL;
  if (options->capability != 0 && options->capability < OLDEST_CAPABILITY) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "gftune needs a card of sm_%d (Volta) or later, and this is sm_%d: choose another "
                "card, or the device \"host\"",
                OLDEST_CAPABILITY, options->capability);
  }
  Compiler *opened = calloc(1, sizeof *opened);
  if (opened == NULL) {
    return FAIL_MEMORY(error);
  }
  opened->capability = options->capability;
  gft_status status =
      for_host(opened) ? cc_open(&opened->cc, error) : nvrtc_find(&opened->nvrtc, options, error);
  if (status != GFT_OK) {
    free(opened);
    return status;
  }
  if (!for_host(opened)) {
    find_obstacle(opened, options->driver_version);
  }
  *compiler = opened;
  return GFT_OK;
}

void compiler_close(Compiler *compiler) {
  free(compiler);
}

const char *compiler_build(const Compiler *compiler) {
  return for_host(compiler) ? compiler->cc.build : compiler->nvrtc.build;
}

const char *compiler_path(const Compiler *compiler) {
  return for_host(compiler) ? compiler->cc.command : compiler->nvrtc.path;
}

const char *compiler_clmad_obstacle(const Compiler *compiler) {
  return compiler->obstacle[0] != '\0' ? compiler->obstacle : NULL;
}

gft_status compiler_compile(const Compiler *compiler, const Source *source, Image *image,
                            gft_error *error) {
  *image = (Image){.entries = source->entries};
  gft_status status = for_host(compiler)
                          ? cc_compile(&compiler->cc, &source->text, &image->code, error)
                          : nvrtc_cubin(&compiler->nvrtc, text_string(&source->text), image, error);
  if (status != GFT_OK) {
    text_free(&image->code);
  }
  return status;
}

gft_status compiler_ptx(const Compiler *compiler, const Source *source, Text *ptx,
                        gft_error *error) {
  if (for_host(compiler)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "host has no PTX: name a GPU architecture, as in sm_90");
  }
  return nvrtc_ptx(&compiler->nvrtc, text_string(&source->text), ptx, error);
}
