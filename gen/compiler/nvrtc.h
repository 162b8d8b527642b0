/* NVRTC, opened at run time. Its interface is declared here so that the build needs no toolkit. */
#ifndef GEN_COMPILER_NVRTC_H
#define GEN_COMPILER_NVRTC_H

#include "gen/compiler.h"

#include <limits.h>

/* As cuDriverGetVersion counts. */
#define NVRTC_VERSION(major, minor) (1000 * (major) + 10 * (minor))

/* Debian and Ubuntu let pip install only into a virtual environment. */
#define NVRTC_CURE                                                                                 \
  "run `make setup` in gftune's source, or `pip install 'nvidia-cuda-nvrtc>=13.3,<13.6'` in a "    \
  "virtual environment, or name one in GFTUNE_NVRTC"

typedef int nvrtcResult; /* zero for success */
typedef struct NvrtcProgram *nvrtcProgram;

#define NVRTC_FUNCTIONS(X)                                                                         \
  X(nvrtcVersion, (int *, int *))                                                                  \
  X(nvrtcGetNumSupportedArchs, (int *))                                                            \
  X(nvrtcGetSupportedArchs, (int *))                                                               \
  X(nvrtcCreateProgram,                                                                            \
    (nvrtcProgram *, const char *, const char *, int, const char *const *, const char *const *))   \
  X(nvrtcDestroyProgram, (nvrtcProgram *))                                                         \
  X(nvrtcCompileProgram, (nvrtcProgram, int, const char *const *))                                 \
  X(nvrtcGetProgramLogSize, (nvrtcProgram, size_t *))                                              \
  X(nvrtcGetProgramLog, (nvrtcProgram, char *))                                                    \
  X(nvrtcGetCUBINSize, (nvrtcProgram, size_t *))                                                   \
  X(nvrtcGetCUBIN, (nvrtcProgram, char *))                                                         \
  X(nvrtcGetPTXSize, (nvrtcProgram, size_t *))                                                     \
  X(nvrtcGetPTX, (nvrtcProgram, char *))

#define NVRTC_MEMBER(name, parameters) nvrtcResult(*name) parameters;
typedef struct Nvrtc {
  int version;
  int capability; /* what it compiles for */
  char build[64];
  char path[PATH_MAX];
  NVRTC_FUNCTIONS(NVRTC_MEMBER)
} Nvrtc;

/* A driver loads the cubins of any NVRTC of its own major version, or of an earlier one. */
static inline bool nvrtc_suits_driver(int version, int driver_version) {
  return driver_version == 0 || version / 1000 <= driver_version / 1000;
}

/* Opens the NVRTC that the options or $GFTUNE_NVRTC name, or else the newest that is usable. */
gft_status nvrtc_find(Nvrtc *nvrtc, const CompilerOptions *options, gft_error *error);

/* Opens one library, and refuses it unless it suits the options' driver and capability. */
gft_status nvrtc_open(Nvrtc *nvrtc, const char *path, const CompilerOptions *options,
                      gft_error *error);

/* Appends the cubin to the image's code, and sets its entries' registers and spills. */
gft_status nvrtc_cubin(const Nvrtc *nvrtc, const char *source, Image *image, gft_error *error);

/* Appends the PTX. */
gft_status nvrtc_ptx(const Nvrtc *nvrtc, const char *source, Text *ptx, gft_error *error);

#endif
