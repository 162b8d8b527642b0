/* gftune doctor: what this machine has, what it lacks, and how to mend each. It changes nothing. */
#include "gftune/plan.h"
#include "runtime/device/monitor.h"
#include "tuner/command.h"
#include "tuner/output/file.h"
#include "tuner/output/json.h"
#include "tuner/output/table.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum Verdict {
  VERDICT_OK,
  VERDICT_WARNING, /* gftune works, but not at its best */
  VERDICT_FAILED
} Verdict;

static const char *const VERDICT_NAMES[] = {"ok", "warning", "failed"};

/* Each check is written both ways, and one is printed. */
typedef struct Report {
  Table table;
  Json json;
  int failures;
  bool clmad;           /* on the chosen device */
  bool nvrtc_has_clmad; /* even if there is no GPU */
} Report;

PRINTF_LIKE(4, 5)
static void add(Report *report, const char *check, Verdict verdict, const char *format, ...) {
  char detail[2 * sizeof(gft_error)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  table_cell(&report->table, "%s", check);
  table_cell(&report->table, "%s", VERDICT_NAMES[verdict]);
  table_cell(&report->table, "%s", detail);
  json_open_object(&report->json, NULL);
  json_string(&report->json, "check", check);
  json_string(&report->json, "status", VERDICT_NAMES[verdict]);
  json_string(&report->json, "detail", detail);
  json_close_object(&report->json);
  report->failures += verdict == VERDICT_FAILED;
}

static void describe_gpu(Report *report, const char *name) {
  Device *device = NULL;
  gft_error error;
  if (device_open(&device, name, NULL, &error) != GFT_OK) {
    add(report, name, VERDICT_WARNING, "%s", error.message);
    return;
  }
  const DeviceInfo *info = device_info(device);
  add(report, name, VERDICT_OK, "%s: sm_%d, %d SMs at %u MHz, %.0f GiB, a driver of CUDA %d.%d",
      info->model.name, info->model.capability, info->model.sm_count, info->model.sm_mhz,
      (double)info->memory_bytes / (1 << 30), info->driver_version / 1000,
      info->driver_version % 1000 / 10);
  device_close(device);
}

/* Returns whether there are any. */
static bool check_gpus(Report *report) {
  int count = 0;
  gft_error error;
  if (device_count(&count, &error) != GFT_OK) {
    add(report, "gpu", VERDICT_WARNING, "%s", error.message);
  }
  for (int i = 0; i < count; i++) {
    char name[24];
    snprintf(name, sizeof name, "cuda:%d", i);
    describe_gpu(report, name);
  }
  return count > 0;
}

/* Returns whether the device's compiler works. */
static bool check_compiler(Report *report, const DeviceInfo *info) {
  CompilerOptions options = {info->model.capability, info->driver_version, NULL};
  Compiler *compiler = NULL;
  gft_error error;
  if (compiler_open(&compiler, &options, &error) != GFT_OK) {
    add(report, "compiler", VERDICT_FAILED, "%s", error.message);
    return false;
  }
  add(report, "compiler", VERDICT_OK, "%s, from %s", compiler_build(compiler),
      compiler_path(compiler));
  const char *obstacle = compiler_clmad_obstacle(compiler);
  if (obstacle != NULL) {
    add(report, "clmad", VERDICT_WARNING, "%s", obstacle);
  } else {
    add(report, "clmad", VERDICT_OK, info->is_host ? "imitated on the CPU" : "usable");
  }
  report->clmad = obstacle == NULL;
  report->nvrtc_has_clmad = report->clmad && !info->is_host;
  compiler_close(compiler);
  return true;
}

/* On `host`, only `emit --ptx` and `explore` have a use for NVRTC. */
static void check_spare_nvrtc(Report *report) {
  Compiler *compiler = NULL;
  gft_error error;
  if (compiler_open(&compiler, &(CompilerOptions){.capability = 90}, &error) != GFT_OK) {
    add(report, "nvrtc", VERDICT_WARNING, "%s", error.message);
    return;
  }
  const char *obstacle = compiler_clmad_obstacle(compiler);
  if (obstacle != NULL) {
    add(report, "nvrtc", VERDICT_WARNING, "%s", obstacle);
  } else {
    add(report, "nvrtc", VERDICT_OK, "%s, from %s", compiler_build(compiler),
        compiler_path(compiler));
  }
  report->nvrtc_has_clmad = obstacle == NULL;
  compiler_close(compiler);
}

static void check_monitor(Report *report, const DeviceInfo *info) {
  Monitor *monitor = NULL;
  gft_error error;
  if (monitor_open(&monitor, info, &error) != GFT_OK) {
    add(report, "nvml", VERDICT_WARNING, "%s", error.message);
    return;
  }
  Reading reading = monitor_read(monitor);
  char throttle[THROTTLE_NAMES_CAPACITY];
  throttle_names(reading.throttle, throttle);
  add(report, "nvml", VERDICT_OK, "SM %u MHz, memory %u MHz, %.0f of %.0f W, %u C, throttling: %s",
      reading.sm_mhz, reading.memory_mhz, reading.watts, reading.limit_watts, reading.celsius,
      throttle);
  monitor_close(monitor);
}

/* With no database behind it, making a plan generates, compiles, launches and verifies. */
static void check_kernel(Report *report, gft_context *context) {
  gft_plan *plan = NULL;
  gft_error error;
  if (gft_plan_create(&plan, context, "mul", NULL, &error) != GFT_OK) {
    add(report, "kernel", VERDICT_FAILED, "%s", error.message);
    return;
  }
  add(report, "kernel", VERDICT_OK, "a new mul kernel matches the CPU reference");
  gft_plan_free(plan);
}

static gft_status check_device(Report *report, const char *name, gft_error *error) {
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = name;
  options.database = ":memory:";
  gft_context *context = NULL;
  gft_status status = gft_context_open(&context, &options, error);
  if (status != GFT_OK) {
    add(report, "device", VERDICT_FAILED, "%s", error->message);
    return status == GFT_ERROR_ARGUMENT ? status : GFT_OK;
  }
  const DeviceInfo *info = device_info(context->device);
  add(report, "device", VERDICT_OK, "%s (%s)", info->name, info->model.name);
  if (check_compiler(report, info)) {
    check_kernel(report, context);
  }
  if (info->is_host) {
    check_spare_nvrtc(report);
  } else {
    check_monitor(report, info);
  }
  gft_context_close(context);
  return GFT_OK;
}

/* Why a file and its journal could not be written at this path, as an errno value, or 0. */
static int write_obstacle(const char *path) {
  if (access(path, W_OK) != 0 && errno != ENOENT) {
    return errno;
  }
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s%s", path[0] == '/' ? "/." : "./", path);
  for (char *slash = strrchr(folder, '/'); slash != NULL; slash = strrchr(folder, '/')) {
    *slash = '\0';
    if (access(folder, F_OK) == 0) {
      return access(folder, W_OK) == 0 ? 0 : errno;
    }
  }
  return ENOENT;
}

static void check_database(Report *report, const char *given) {
  Store *store = NULL;
  gft_error error;
  if (store_open(&store, given, STORE_READ, &error) != GFT_OK) {
    add(report, "database", VERDICT_FAILED, "%s", error.message);
    return;
  }
  const char *path = store_path(store);
  int obstacle = path[0] != '\0' ? write_obstacle(path) : ENOENT;
  if (strcmp(path, ":memory:") == 0) {
    add(report, "database", VERDICT_OK, "in memory, so nothing is kept");
  } else if (obstacle != 0) {
    add(report, "database", VERDICT_WARNING,
        "cannot write \"%s\" (%s): to tune, name another file with --db or GFTUNE_DB", path,
        strerror(obstacle));
  } else if (access(path, F_OK) != 0) {
    add(report, "database", VERDICT_OK, "%s, which `gftune tune` will create", path);
  } else {
    add(report, "database", VERDICT_OK, "%s; `gftune db list` shows what it holds", path);
  }
  store_close(store);
}

static gft_status examine(Report *report, const Invocation *invocation, gft_error *error) {
  json_open_object(&report->json, NULL);
  json_string(&report->json, "version", gft_version());
  json_open_array(&report->json, "checks");
  const char *usual = check_gpus(report) ? "cuda:0" : "host";
  TRY(check_device(report, invocation->device != NULL ? invocation->device : usual, error));
  check_database(report, invocation->database);
  json_close_array(&report->json);
  json_boolean(&report->json, "ok", report->failures == 0);
  json_boolean(&report->json, "clmad", report->clmad);
  json_boolean(&report->json, "nvrtc_has_clmad", report->nvrtc_has_clmad);
  json_close_object(&report->json);
  return GFT_OK;
}

static gft_status doctor(const Invocation *invocation, gft_error *error) {
  if (invocation->operand_count > 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "doctor takes only flags, not '%s'",
                invocation->operands[0]);
  }
  Text json = {0};
  Text plain = {0};
  Report report = {.json = {.text = &json}};
  for (int i = 0; i < 3; i++) {
    table_column(&report.table, "", ALIGN_LEFT);
  }
  gft_status status = examine(&report, invocation, error);
  if (status == GFT_OK) {
    text_printf(&plain, "gftune %s\n", gft_version());
    table_write(&report.table, &plain);
    status = output_text(NULL, invocation->json ? &json : &plain, error);
  }
  table_free(&report.table);
  text_free(&json);
  text_free(&plain);
  if (status == GFT_OK && report.failures > 0) {
    return FAIL(error, GFT_ERROR_DEVICE, "%d of the checks failed", report.failures);
  }
  return status;
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "check the devices, the compiler, clmad and the database, and say how to mend each",
    .run = doctor,
};
