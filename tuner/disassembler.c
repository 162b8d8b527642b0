#include "tuner/disassembler.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* nvdisasm takes only a path, so it inherits the file that holds the cubin. */
static gft_status read_listing(int cubin, Text *sass, gft_error *error) {
  char words[64];
  snprintf(words, sizeof words, "nvdisasm --print-code /dev/fd/%d", cubin);
  FILE *listing = popen(words, "re"); /* NOLINT(cert-env33-c): no word is the user's */
  if (listing == NULL) {
    return FAIL(error, GFT_ERROR_IO, "cannot start nvdisasm: %s", strerror(errno));
  }
  char part[BUFSIZ];
  while (!feof(listing) && !ferror(listing)) {
    text_append(sass, part, fread(part, 1, sizeof part, listing));
  }
  if (pclose(listing) != 0) {
    return FAIL(error, GFT_ERROR_COMPILER,
                "--sass needs an nvdisasm on PATH that is as new as NVRTC: get it from the CUDA "
                "toolkit, or from pip's nvidia-cuda-nvdisasm");
  }
  return text_check(sass, error);
}

gft_status disassemble(const Text *cubin, Text *sass, gft_error *error) {
  int file = memfd_create("cubin", 0);
  gft_status status = GFT_OK;
  if (file >= 0 && pwrite(file, cubin->data, cubin->length, 0) == (ssize_t)cubin->length) {
    status = read_listing(file, sass, error);
  } else {
    status = FAIL(error, GFT_ERROR_IO, "cannot hand nvdisasm the cubin: %s", strerror(errno));
  }
  if (file >= 0) {
    close(file);
  }
  return status;
}
