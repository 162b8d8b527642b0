/* Turns generated source into an image: NVRTC for a GPU, the system's C compiler for `host`. */
#ifndef GEN_COMPILER_H
#define GEN_COMPILER_H

#include "gen/generator.h"

/* Any number of threads may compile through one compiler at once. */
typedef struct Compiler Compiler;

enum {
  ARCHITECTURE_CAPACITY = 64,
  OLDEST_CAPABILITY = 70 /* kernels take their arguments as __grid_constant__ */
};

typedef struct CompilerOptions {
  int capability;     /* 90 for sm_90; 0 for `host` */
  int driver_version; /* as cuDriverGetVersion gives it; 0 if there is no driver to suit */
  const char *nvrtc;  /* a library or its folder; NULL for $GFTUNE_NVRTC, else a search */
} CompilerOptions;

/* Names what an image runs on, without loading any compiler: "sm_90", or for `host` the processor,
 * its carry-less multiply and any sanitizers. Images are stored under this name. */
void compiler_architecture(int capability, char name[ARCHITECTURE_CAPACITY]);

gft_status compiler_open(Compiler **compiler, const CompilerOptions *options, gft_error *error);
void compiler_close(Compiler *compiler);

/* The compiler and its exact build, such as "NVRTC 13.4.92", and the file it came from. */
const char *compiler_build(const Compiler *compiler);
const char *compiler_path(const Compiler *compiler);

/* NULL if this compiler and capability can use clmad, else one line on what that would need. */
const char *compiler_clmad_obstacle(const Compiler *compiler);

/* Compiles a source. The image has the source's entries, with their registers and spills. */
gft_status compiler_compile(const Compiler *compiler, const Source *source, Image *image,
                            gft_error *error);

/* Appends a source's PTX. Not for `host`. */
gft_status compiler_ptx(const Compiler *compiler, const Source *source, Text *ptx,
                        gft_error *error);

#endif
