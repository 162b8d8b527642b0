#include "gen/compiler/cc.h"
#include "tests/support/environment.h"
#include "tests/support/kernels.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

static const char KERNELS[] = KERNEL_TEXT(
    typedef u64 * Arguments;

    DEVICE void small(const Arguments *words) { **words = clmad_lo((*words)[1], (*words)[2], 0); }

    DEVICE void small_but_spilling(const Arguments *words) {
      u64 held[48];
      UNROLL
      for (u32 i = 0; i < 48; i++) {
        held[i] = (*words)[i + thread_index()];
      }
      block_barrier();
      UNROLL
      for (u32 i = 0; i < 48; i++) {
        (*words)[thread_index() * 48 + i] = held[i];
      }
    });

static const Entry ENTRIES[] = {
    {.name = "small", .block = 32}, {.name = "small_but_spilling", .block = 1024}, {.name = ""}};

static gft_status open_and_close(CompilerOptions options) {
  Compiler *compiler = NULL;
  gft_status status = compiler_open(&compiler, &options, &test_error);
  compiler_close(compiler);
  return status;
}

static void assert_error_is_shown(Compiler *compiler, int capability) {
  Source source = test_source(capability, "DEVICE u32 f(void) { return misspelt(); }", ENTRIES + 2);
  Image image;
  ASSERT_REFUSED(compiler_compile(compiler, &source, &image, &test_error), GFT_ERROR_COMPILER,
                 "misspelt");
  assert_null(image.code.data);
  text_free(&source.text);
  compiler_close(compiler);
}

static void compile_errors_are_shown(void **state) {
  (void)state;
  Compiler *compiler = NULL;
  ASSERT_OK(compiler_open(&compiler, &(CompilerOptions){0}, &test_error));
  assert_error_is_shown(compiler, 0);
  assert_error_is_shown(test_nvrtc(90), 90);
}

static void a_missing_c_compiler_is_explained(void **state) {
  (void)state;
  test_set_variable("CC", test_path("absent"));
  ASSERT_REFUSED(open_and_close((CompilerOptions){0}), GFT_ERROR_COMPILER, "correct or unset CC");
  test_set_variable("CC", NULL);
  test_set_variable("PATH", test_path("absent"));
  ASSERT_REFUSED(open_and_close((CompilerOptions){0}), GFT_ERROR_COMPILER, "apt install gcc");
}

static void nvrtc_reports_each_entry_point(void **state) {
  (void)state;
  Compiler *compiler = test_nvrtc(90);
  if (compiler_clmad_obstacle(compiler) != NULL) {
    compiler_close(compiler);
    skip();
  }
  int build[3];
  assert_int_equal(sscanf(compiler_build(compiler), "NVRTC %d.%d.%d", build, build + 1, build + 2),
                   3);
  Source source = test_source(90, KERNELS, ENTRIES);
  Image image;
  ASSERT_OK(compiler_compile(compiler, &source, &image, &test_error));
  assert_memory_equal(image.code.data, "\177ELF", 4);
  assert_in_range(image.entries.items[0].registers, 4, 24);
  assert_int_equal(image.entries.items[0].spill_bytes, 0);
  assert_in_range(image.entries.items[1].registers, 32, 64);
  assert_true(image.entries.items[1].spill_bytes > 0);
  Text ptx = {0};
  ASSERT_OK(compiler_ptx(compiler, &source, &ptx, &test_error));
  ASSERT_CONTAINS(ptx.data, "clmad.lo.u64");
  assert_int_equal(strlen(ptx.data), ptx.length);
  text_free(&ptx);
  text_free(&image.code);
  text_free(&source.text);
  compiler_close(compiler);
}

static void a_missing_nvrtc_is_explained(void **state) {
  (void)state;
  ASSERT_REFUSED(open_and_close((CompilerOptions){90, 0, test_path("absent.so")}),
                 GFT_ERROR_COMPILER, "in a virtual environment");
  test_set_variable("GFTUNE_NVRTC", test_path("."));
  ASSERT_REFUSED(open_and_close((CompilerOptions){.capability = 90}), GFT_ERROR_COMPILER,
                 "no NVRTC in");
}

/* It knows one old and one recent architecture, and compiles everything to its version line. */
static const char MOCK_NVRTC[] = KERNEL_TEXT(
    int nvrtcVersion(int *major, int *minor) {
      *major = MAJOR;
      *minor = MINOR;
      return 0;
    } int nvrtcGetNumSupportedArchs(int *count) {
      *count = 2;
      return 0;
    } int nvrtcGetSupportedArchs(int *known) {
      known[0] = OLDEST;
      known[1] = 90;
      return 0;
    } int nvrtcGetPTXSize(void *program, unsigned long *size) {
      *size = sizeof LINE;
      return 0;
    } int nvrtcGetPTX(void *program, char *ptx) {
      __builtin_strcpy(ptx, LINE);
      return 0;
    });

static const char *const MOCK_IDLE[] = {"CreateProgram",     "DestroyProgram", "CompileProgram",
                                        "GetProgramLogSize", "GetProgramLog",  "GetCUBINSize",
                                        "GetCUBIN"};

/* Makes a prefix that holds a mock of NVRTC in `folder`, and returns the prefix. */
static const char *install_mock(const char *prefix, const char *folder, int major, int minor) {
  Text source = {0};
  text_printf(&source, "#define MAJOR %d\n#define MINOR %d\n#define OLDEST %d\n", major, minor,
              major < 13 ? 70 : 75);
  text_printf(&source, "#define LINE \"release, V%d.%d.7\\n\"\n%s", major, minor, MOCK_NVRTC);
  for (size_t i = 0; i < COUNT_OF(MOCK_IDLE); i++) {
    text_printf(&source, "int nvrtc%s() { return 0; }\n", MOCK_IDLE[i]);
  }
  Cc cc;
  Text code = {0};
  ASSERT_OK(cc_open(&cc, &test_error));
  ASSERT_OK(cc_compile(&cc, &source, &code, &test_error));
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s/%s/libnvrtc.so.%d", prefix, folder, major);
  for (char *slash = strchr(name, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(test_path(name), 0700);
    *slash = '/';
  }
  test_file(name, code.data, code.length);
  snprintf(name, sizeof name, "%s/%s/libnvrtc-builtins.so.%d.%d", prefix, folder, major, minor);
  test_file(name, "", 0);
  text_free(&code);
  text_free(&source);
  return test_path(prefix);
}

static void assert_opens(CompilerOptions options, const char *build, const char *obstacle) {
  Compiler *compiler = NULL;
  ASSERT_OK(compiler_open(&compiler, &options, &test_error));
  assert_string_equal(compiler_build(compiler), build);
  if (obstacle == NULL) {
    assert_null(compiler_clmad_obstacle(compiler));
  } else {
    ASSERT_CONTAINS(compiler_clmad_obstacle(compiler), obstacle);
  }
  compiler_close(compiler);
}

static void the_search_takes_the_newest_that_is_usable(void **state) {
  (void)state;
  test_set_variable("GFTUNE_NVRTC", NULL);
  test_set_variable(
      "VIRTUAL_ENV",
      install_mock("v{e}nv[1]", "lib/python3.12/site-packages/nvidia/cu13/lib", 13, 90));
  test_set_variable("CONDA_PREFIX", install_mock("conda", "lib", 12, 90));
  test_set_variable("CUDA_HOME", install_mock("toolkit", "lib64", 99, 1));
  assert_opens((CompilerOptions){90, 0, NULL}, "NVRTC 99.1.7", NULL);
  assert_opens((CompilerOptions){90, 13000, NULL}, "NVRTC 13.90.7", NULL);
  assert_opens((CompilerOptions){90, 12040, NULL}, "NVRTC 12.90.7", "install driver 580");
  assert_opens((CompilerOptions){70, 13000, NULL}, "NVRTC 12.90.7", "and this is sm_70");
}

static void an_unsuitable_nvrtc_is_explained(void **state) {
  (void)state;
  const char *older = install_mock("older", "lib", 13, 2);
  assert_opens((CompilerOptions){90, 13000, older}, "NVRTC 13.2.7",
               "clmad needs NVRTC 13.3 or later, and this is NVRTC 13.2.7: run `make setup`");
  ASSERT_REFUSED(open_and_close((CompilerOptions){90, 12080, older}), GFT_ERROR_COMPILER,
                 "too new for a driver of CUDA 12" /* which mk/setup.mk looks for */);
  ASSERT_REFUSED(open_and_close((CompilerOptions){70, 0, older}), GFT_ERROR_UNSUPPORTED,
                 "cannot compile for sm_70, only for sm_75 sm_90" /* and this */);
  ASSERT_REFUSED(open_and_close((CompilerOptions){61, 0, install_mock("twelve", "lib", 12, 9)}),
                 GFT_ERROR_UNSUPPORTED, "needs a card of sm_70 (Volta) or later");
  ASSERT_REFUSED(open_and_close((CompilerOptions){90, 0, install_mock("oldest", "lib", 11, 8)}),
                 GFT_ERROR_COMPILER, "too old");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(compile_errors_are_shown),
      cmocka_unit_test_teardown(a_missing_c_compiler_is_explained, test_restore_variables),
      cmocka_unit_test(nvrtc_reports_each_entry_point),
      cmocka_unit_test_teardown(a_missing_nvrtc_is_explained, test_restore_variables),
      cmocka_unit_test_teardown(the_search_takes_the_newest_that_is_usable, test_restore_variables),
      cmocka_unit_test(an_unsuitable_nvrtc_is_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
