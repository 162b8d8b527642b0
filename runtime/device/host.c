#include "runtime/device/host.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  /* Grids stay small, and like a real card's they are not powers of two. */
  SM_COUNT = 3,
  RESIDENT_BLOCKS = 2,
  /* Hopper's, so that its variants can all be tested. */
  SM_THREADS = 2048,
  SM_SHARED_BYTES = 228 << 10,
  BLOCK_SHARED_BYTES = 227 << 10,
  MAX_SPARE_SCHEDULERS = 16
};

typedef struct Pin {
  struct Pin *next;
  uintptr_t start;
  uint64_t bytes;
} Pin;

struct Host {
  _Atomic HostOrder order;
  pthread_mutex_t lock; /* guards what follows */
  Pin *pins;
  Scheduler *spares[MAX_SPARE_SCHEDULERS]; /* kept between launches, for their stacks */
  size_t spare_count;
};

typedef struct HostFunction {
  void (*body)(const void *arguments);
  atomic_uint launches;
} HostFunction;

struct HostModule {
  void *library;
  HostFunction functions[MAX_ENTRIES];
  size_t function_count;
};

/* The value on the first line "key: value" of a file in /proc, or else `fallback`. */
static void read_property(const char *path, const char *key, const char *fallback, char *value,
                          size_t capacity) {
  string_copy(value, capacity, fallback);
  FILE *file = fopen(path, "re");
  if (file == NULL) {
    return;
  }
  char line[256];
  while (fgets(line, sizeof line, file) != NULL) {
    const char *colon = strchr(line, ':');
    if (colon != NULL && strncmp(line, key, strlen(key)) == 0) {
      line[strcspn(line, "\n")] = '\0';
      string_copy(value, capacity, colon + strspn(colon, ": \t"));
      break;
    }
  }
  fclose(file);
}

static uint64_t read_number(const char *path, const char *key, uint64_t fallback) {
  char value[32];
  read_property(path, key, "", value, sizeof value);
  return value[0] != '\0' ? strtoull(value, NULL, 10) : fallback;
}

static uint64_t total_bytes(void) {
  return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t host_free_bytes(void) {
  return 1024 * read_number("/proc/meminfo", "MemAvailable", total_bytes() / 1024);
}

void host_describe(DeviceInfo *info) {
  long l2_bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
  *info = (DeviceInfo){
      .model.sm_count = SM_COUNT,
      .name = "host",
      .is_host = true,
      .max_shared_bytes = BLOCK_SHARED_BYTES,
      .model.sm_shared_bytes = SM_SHARED_BYTES,
      .model.sm_threads = SM_THREADS,
      .model.sm_mhz = (uint32_t)read_number("/proc/cpuinfo", "cpu MHz", 0),
      .l2_bytes = l2_bytes > 0 ? (uint64_t)l2_bytes : 1 << 20,
      .memory_bytes = total_bytes(),
  };
  char processor[96];
  read_property("/proc/cpuinfo", "model name", "unnamed CPU", processor, sizeof processor);
  snprintf(info->model.name, sizeof info->model.name, "host: %s", processor);
}

gft_status host_open(Host **host, DeviceInfo *info, gft_error *error) {
  *host = calloc(1, sizeof **host);
  if (*host == NULL) {
    return FAIL_MEMORY(error);
  }
  pthread_mutex_init(&(*host)->lock, NULL);
  host_describe(info);
  return GFT_OK;
}

void host_close(Host *host) {
  if (host == NULL) {
    return;
  }
  for (size_t i = 0; i < host->spare_count; i++) {
    scheduler_free(host->spares[i]);
  }
  while (host->pins != NULL) {
    Pin *pin = host->pins;
    host->pins = pin->next;
    free(pin);
  }
  pthread_mutex_destroy(&host->lock);
  free(host);
}

void host_set_order(Host *host, HostOrder order) {
  host->order = order;
}

bool host_pin(Host *host, const void *memory, uint64_t bytes) {
  Pin *pin = malloc(sizeof *pin);
  if (pin == NULL) {
    return false;
  }
  pthread_mutex_lock(&host->lock);
  *pin = (Pin){.next = host->pins, .start = (uintptr_t)memory, .bytes = bytes};
  host->pins = pin;
  pthread_mutex_unlock(&host->lock);
  return true;
}

/* The link to the pin that holds this address, or else the link that ends the list. */
static Pin **find_pin(Host *host, const void *memory) {
  Pin **link = &host->pins;
  while (*link != NULL && (uintptr_t)memory - (*link)->start >= (*link)->bytes) {
    link = &(*link)->next;
  }
  return link;
}

void host_unpin(Host *host, const void *memory) {
  pthread_mutex_lock(&host->lock);
  Pin **link = find_pin(host, memory);
  Pin *pin = *link;
  if (pin != NULL) {
    *link = pin->next;
    free(pin);
  }
  pthread_mutex_unlock(&host->lock);
}

bool host_is_pinned(Host *host, const void *memory) {
  pthread_mutex_lock(&host->lock);
  bool pinned = *find_pin(host, memory) != NULL;
  pthread_mutex_unlock(&host->lock);
  return pinned;
}

static gft_status refuse_code(const char *reason, gft_error *error) {
  return FAIL(error, GFT_ERROR_DEVICE, "cannot load a kernel on host: %s", reason);
}

/* The loader takes two files of one name for the same, and a descriptor's number is soon reused.
 * So the path also spells the module's address, with "/." for each one and "/" for each zero. */
static void *open_library(const HostModule *module, int file) {
  char path[192] = "/proc/self/fd";
  char *end = path + strlen(path);
  for (uintptr_t bits = (uintptr_t)module; bits != 0; bits >>= 1) {
    end = stpcpy(end, (bits & 1) != 0 ? "/." : "/");
  }
  snprintf(end, sizeof path - (size_t)(end - path), "/%d", file);
  return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

gft_status host_load(HostModule **module, const Text *code, gft_error *error) {
  HostModule *loaded = calloc(1, sizeof *loaded);
  *module = loaded;
  if (loaded == NULL) {
    return FAIL_MEMORY(error);
  }
  int file = memfd_create("gftune-kernel", MFD_CLOEXEC);
  if (file < 0) {
    return refuse_code(strerror(errno), error);
  }
  bool written = write(file, code->data, code->length) == (ssize_t)code->length;
  loaded->library = written ? open_library(loaded, file) : NULL;
  close(file);
  if (!written) {
    return FAIL_MEMORY(error);
  }
  void *attach = loaded->library != NULL ? dlsym(loaded->library, "host_attach") : NULL;
  if (attach == NULL) {
    return refuse_code(dlerror(), error);
  }
  ((void (*)(const HostCalls *))attach)(&SCHEDULER_CALLS);
  return GFT_OK;
}

void host_unload(HostModule *module) {
  if (module == NULL) {
    return;
  }
  if (module->library != NULL) {
    dlclose(module->library);
  }
  free(module);
}

gft_status host_find(HostModule *module, const char *symbol, Kernel *kernel, gft_error *error) {
  void *body = dlsym(module->library, symbol);
  if (body == NULL) {
    return refuse_code(dlerror(), error);
  }
  HostFunction *function = &module->functions[module->function_count++];
  function->body = (void (*)(const void *))body;
  kernel->function = function;
  bool several_fit = kernel->entry.shared_bytes <= SM_SHARED_BYTES / RESIDENT_BLOCKS;
  kernel->resident_blocks = several_fit ? RESIDENT_BLOCKS * SM_COUNT : SM_COUNT;
  return GFT_OK;
}

static Scheduler *take_scheduler(Host *host) {
  pthread_mutex_lock(&host->lock);
  Scheduler *spare = host->spare_count > 0 ? host->spares[--host->spare_count] : NULL;
  pthread_mutex_unlock(&host->lock);
  return spare != NULL ? spare : scheduler_create();
}

static void return_scheduler(Host *host, Scheduler *scheduler) {
  pthread_mutex_lock(&host->lock);
  if (host->spare_count < MAX_SPARE_SCHEDULERS) {
    host->spares[host->spare_count++] = scheduler;
  } else {
    scheduler_free(scheduler);
  }
  pthread_mutex_unlock(&host->lock);
}

static gft_status run_blocks(Scheduler *scheduler, Block *block, HostOrder order, bool odd_launch,
                             gft_error *error) {
  bool alternating = order == HOST_ALTERNATING;
  bool backward = alternating ? odd_launch : order == HOST_DESCENDING;
  for (uint32_t i = 0; i < block->count; i++) {
    block->index = backward ? block->count - 1 - i : i;
    block->descending = backward != (alternating && block->index % 2 == 1);
    TRY(scheduler_run(scheduler, block, error));
  }
  return GFT_OK;
}

gft_status host_launch(Host *host, const Kernel *kernel, uint32_t blocks, const void *arguments,
                       gft_error *error) {
  HostFunction *function = kernel->function;
  Block block = {
      .body = function->body, .arguments = arguments, .entry = &kernel->entry, .count = blocks};
  /* Of exactly the size asked for, so that a sanitizer sees the first byte past it. */
  if (posix_memalign(&block.shared, 1024, kernel->entry.shared_bytes) != 0) {
    return FAIL_MEMORY(error);
  }
  Scheduler *scheduler = take_scheduler(host);
  if (scheduler == NULL) {
    free(block.shared);
    return FAIL_MEMORY(error);
  }
  bool odd_launch = atomic_fetch_add(&function->launches, 1) % 2 == 1;
  gft_status status = run_blocks(scheduler, &block, host->order, odd_launch, error);
  return_scheduler(host, scheduler);
  free(block.shared);
  return status;
}
