/* Our declarations of NVIDIA's interfaces, against the real ones where a toolkit is installed. */
#include "gen/compiler/cc.h"
#include "gen/compiler/nvrtc.h"
#include "runtime/device/driver.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A file of the toolkit. Skips the test without it. */
static const char *toolkit_file(const char *name) {
  static char path[PATH_MAX];
  const char *home = getenv("CUDA_HOME");
  snprintf(path, sizeof path, "%s/%s", home != NULL ? home : "/usr/local/cuda", name);
  if (access(path, R_OK) != 0) {
    skip();
  }
  return path;
}

static gft_status compile_after(const char *header, const char *text) {
  Text source = {0};
  text_printf(&source, "#include \"%s\"\n%s", toolkit_file(header), text);
  Cc cc;
  ASSERT_OK(cc_open(&cc, &test_error));
  Text code = {0};
  gft_status status = cc_compile(&cc, &source, &code, &test_error);
  text_free(&code);
  text_free(&source);
  return status;
}

#define SAME_TYPE(name, result, parameters)                                                        \
  "_Static_assert(__builtin_types_compatible_p(__typeof__(" name "), " result parameters           \
  "), \"" name "\");\n"

/* cuda.h maps names to suffixed symbols with macros, and declares only the latter. */
#define DRIVER_TYPE(name, suffix, parameters) SAME_TYPE(#name suffix, "CUresult", #parameters)
#define DRIVER_VALUE(name, value) "_Static_assert(" #name " == " #value ", \"" #name "\");\n"
#define NVRTC_TYPE(name, parameters) SAME_TYPE(#name, "nvrtcResult", #parameters)

static void driver_declarations_match_cuda_h(void **state) {
  (void)state;
  ASSERT_OK(compile_after("include/cuda.h",
                          DRIVER_FUNCTIONS(DRIVER_TYPE) DRIVER_CONSTANTS(DRIVER_VALUE)));
  ASSERT_REFUSED(compile_after("include/cuda.h", DRIVER_TYPE(cuInit, "", (long))),
                 GFT_ERROR_COMPILER, "cuInit");
}

static void nvrtc_declarations_match_nvrtc_h(void **state) {
  (void)state;
  ASSERT_OK(compile_after("include/nvrtc.h", NVRTC_FUNCTIONS(NVRTC_TYPE)));
}

static void the_driver_exports_every_symbol(void **state) {
  (void)state;
  Driver driver;
  ASSERT_OK(driver_bind(&driver, toolkit_file("lib64/stubs/libcuda.so"), &test_error));
}

static void a_missing_driver_is_explained(void **state) {
  (void)state;
  Driver driver;
  ASSERT_REFUSED(driver_bind(&driver, test_path("libcuda.so.1"), &test_error), GFT_ERROR_DEVICE,
                 "install NVIDIA's driver");
  ASSERT_REFUSED(driver_bind(&driver, "libm.so.6", &test_error), GFT_ERROR_DEVICE, "cuInit");
  ASSERT_CONTAINS(test_error.message, "CUDA 12.0 or later");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(driver_declarations_match_cuda_h),
      cmocka_unit_test(nvrtc_declarations_match_nvrtc_h),
      cmocka_unit_test(the_driver_exports_every_symbol),
      cmocka_unit_test(a_missing_driver_is_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
