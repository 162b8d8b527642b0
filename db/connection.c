/* Finding, recognising, creating and migrating the file, and the transactions on it. */
#include "db/connection.h"

#include "base/clock.h"
#include "base/embedded.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Script i turns format i into format i + 1, where format 0 is an empty file. */
static const char *const MIGRATIONS[] = {"db/schema.sql"};

/* What keeps the Standing of a result quick to find among many shapes. A file need not have them.
 */
static const char INDEXES[] =
    "CREATE INDEX IF NOT EXISTS results_at_shape ON results (subject, shape, variant);"
    "CREATE INDEX IF NOT EXISTS failures ON results (subject, variant) "
    "WHERE outcome NOT IN ('ok', 'unbuilt')";

/* The reads of STORE_SERVE share this many seconds of waiting for locks, and regain them slowly. So
 * however many reads a plan makes, it waits less than five seconds. */
static const double PATIENCE_SECONDS = 4;
static const double PATIENCE_REGAINED_A_SECOND = 0.05;

enum {
  FORMAT = COUNT_OF(MIGRATIONS),
  APPLICATION_ID = 0x47465455, /* "GFTU" */
  COMMAND_WAIT_SECONDS = 60,
  NAP_MICROSECONDS = 5000,

  /* SQLite's file header. */
  HEADER_BYTES = 100,
  HEADER_USER_VERSION = 60,
  HEADER_APPLICATION_ID = 68
};

static const char *environment(const char *name) {
  const char *value = getenv(name);
  return value != NULL && *value != '\0' ? value : NULL;
}

void store_choose_path(Text *path, const char *given) {
  const char *named = given != NULL && *given != '\0' ? given : environment("GFTUNE_DB");
  const char *data = environment("XDG_DATA_HOME");
  const char *home = environment("HOME");
  if (named != NULL) {
    bool looks_like_uri = strncmp(named, "file:", strlen("file:")) == 0;
    text_printf(path, "%s%s", looks_like_uri ? "./" : "", named);
  } else if (data != NULL && *data == '/') {
    text_printf(path, "%s/gftune/gftune.db", data);
  } else if (home != NULL) {
    text_printf(path, "%s/.local/share/gftune/gftune.db", home);
  }
}

static bool in_memory(const Store *store) {
  return strcmp(store_path(store), ":memory:") == 0;
}

/* Makes the file's folder, and checks that the journal can be written there. */
static void make_folder(Store *store) {
  char *path = store->path.data;
  int cause = 0;
  for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    bool made = mkdir(path, 0777) == 0 || errno == EEXIST;
    bool last = strchr(slash + 1, '/') == NULL;
    if (cause == 0 && (!made || (last && access(path, W_OK) != 0))) {
      cause = errno;
    }
    *slash = '/';
  }
  if (cause != 0) {
    error_set(&store->failure, GFT_ERROR_DATABASE,
              "cannot write in the folder of the database %s (%s): check its permissions, or name "
              "another file with --db or GFTUNE_DB",
              path, strerror(cause));
  }
}

/* Unless the file is ours, fails the transaction even for STORE_SERVE. */
static void check_identity(Store *store, int64_t application, int64_t format) {
  if (application != APPLICATION_ID || format < 1) {
    store->refused = true;
    error_set(&store->failure, GFT_ERROR_DATABASE,
              "%s is another program's database: name another file with --db or GFTUNE_DB",
              store_path(store));
  } else if (format > FORMAT) {
    store->refused = true;
    error_set(&store->failure, GFT_ERROR_DATABASE,
              "the database %s has format %lld, and this gftune reads up to %d: upgrade gftune, or "
              "name another file with --db or GFTUNE_DB",
              store_path(store), (long long)format, FORMAT);
  }
}

static int64_t big_endian(const uint8_t *bytes) {
  return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* SQLite's own handle on the file, and the file's size. Opening and closing a handle of our own
 * would drop the whole process's locks. NULL for a database in memory. */
static sqlite3_file *open_file(Store *store, sqlite3_int64 *size) {
  sqlite3_file *file = NULL;
  sqlite3_file_control(store->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
  bool open = file != NULL && file->pMethods != NULL;
  return open && sql_check(store, file->pMethods->xFileSize(file, size)) ? file : NULL;
}

/* SQLite notices missing pages, but fills out a last one that is cut short with zeros. */
static void check_last_page(Store *store) {
  int64_t page_bytes = sql_integer(store, "PRAGMA page_size", NULL);
  sqlite3_int64 size = 0;
  if (page_bytes > 0 && open_file(store, &size) != NULL && size % page_bytes != 0) {
    sql_check(store, SQLITE_CORRUPT);
  }
}

/* Reads the header before SQLite does, because SQLite would replay a stranger's journal. */
static void check_header(Store *store) {
  static const char MAGIC[] = "SQLite format 3";
  sqlite3_int64 size = 0;
  sqlite3_file *file = open_file(store, &size);
  if (file == NULL) {
    return;
  }
  struct stat status;
  /* SQLite gives the size of a one-byte file as zero. */
  if (size == 0 && (stat(store_path(store), &status) != 0 || status.st_size != 1)) {
    return;
  }
  uint8_t header[HEADER_BYTES];
  if (file->pMethods->xRead(file, header, sizeof header, 0) != SQLITE_OK ||
      memcmp(header, MAGIC, sizeof MAGIC) != 0) {
    error_set(&store->failure, GFT_ERROR_DATABASE,
              "%s is not a database, or its first bytes are damaged: name another file with --db "
              "or GFTUNE_DB",
              store_path(store));
    return;
  }
  check_identity(store, big_endian(header + HEADER_APPLICATION_ID),
                 big_endian(header + HEADER_USER_VERSION));
}

static void execute(Store *store, const char *script) {
  if (!sql_failed(store)) {
    sql_check(store, sqlite3_exec(store->connection, script, NULL, NULL, NULL));
  }
}

/* Returns whether to try a lock again. What a plan saves is only a cache, so that never waits. */
static int wait_briefly(void *state, int attempts) {
  (void)attempts;
  Store *store = state;
  double start = clock_seconds();
  double regained = PATIENCE_REGAINED_A_SECOND * (start - store->waited_at);
  double patience = fmin(store->patience + regained, PATIENCE_SECONDS);
  if (store->writing || patience <= 0) {
    return false;
  }
  usleep(NAP_MICROSECONDS);
  store->waited_at = clock_seconds();
  store->patience = patience - (store->waited_at - start);
  return true;
}

/* The same for a command, which waits its turn, and says so after a second. */
static int wait_aloud(void *store, int attempts) {
  const int naps_a_second = 1000000 / NAP_MICROSECONDS;
  if (attempts == naps_a_second) {
    fprintf(stderr, "gftune: another program has locked the database %s; waiting up to %d s\n",
            store_path(store), COMMAND_WAIT_SECONDS);
  }
  usleep(NAP_MICROSECONDS);
  return attempts < COMMAND_WAIT_SECONDS * naps_a_second;
}

/* Opens the file, if there is one or the transaction writes. */
static void connect_file(Store *store) {
  bool missing = access(store_path(store), F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
  if (missing && !store->writing) {
    return;
  }
  if (store->path.length == 0) {
    error_set(&store->failure, GFT_ERROR_DATABASE,
              "HOME is not set, so there is no place for the database: use --db or GFTUNE_DB");
    return;
  }
  if (store->writing && !in_memory(store)) {
    make_folder(store);
  }
  /* Readers too ask to write, so that they can roll back what a killed writer left. */
  int flags = SQLITE_OPEN_READWRITE | (store->writing ? SQLITE_OPEN_CREATE : 0);
  if (!sql_failed(store) &&
      sql_check(store, sqlite3_open_v2(store_path(store), &store->connection, flags, NULL))) {
    bool serves = store->access == STORE_SERVE;
    sqlite3_busy_handler(store->connection, serves ? wait_briefly : wait_aloud, store);
    check_header(store);
  }
  if (sql_failed(store)) {
    sqlite3_close(store->connection);
    store->connection = NULL;
  }
}

static void migrate(Store *store, int64_t format) {
  for (int64_t step = format; step < FORMAT; step++) {
    execute(store, embedded_find(MIGRATIONS[step])->text);
  }
  char stamp[96];
  snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
           APPLICATION_ID, FORMAT);
  execute(store, stamp);
}

/* Each transaction checks the format afresh, since another process may have changed it. */
static void begin(Store *store, bool writing) {
  store->writing = writing;
  store->empty = false;
  store->refused = false;
  store->failure.status = GFT_OK;
  if (store->connection == NULL) {
    connect_file(store);
  }
  if (store->connection == NULL) {
    store->empty = true;
    return;
  }
  execute(store, writing ? "BEGIN IMMEDIATE" : "BEGIN");
  int64_t application = sql_integer(store, "PRAGMA application_id", NULL);
  int64_t format = sql_integer(store, "PRAGMA user_version", NULL);
  bool blank =
      application == 0 && format == 0 && sql_integer(store, "PRAGMA schema_version", NULL) == 0;
  if (!blank && !sql_failed(store)) {
    check_identity(store, application, format);
    check_last_page(store);
  }
  if (writing && format < FORMAT && !sql_failed(store)) {
    migrate(store, format);
  }
  store->empty = blank && !writing;
  /* Nothing writes into a damaged file. Only a plan that merely reads cannot spare the time. */
  if (!store->checked && (writing || store->access != STORE_SERVE)) {
    sql_check_file(store);
  }
}

void sql_begin_reading(Store *store) {
  begin(store, false);
}

void sql_begin_writing(Store *store) {
  begin(store, true);
}

gft_status sql_end(Store *store, gft_error *error) {
  sqlite3 *connection = store->connection;
  sql_release_queries(store);
  if (connection != NULL) {
    execute(store, "COMMIT");
    if (!sqlite3_get_autocommit(connection)) {
      sqlite3_exec(connection, "ROLLBACK", NULL, NULL, NULL);
    }
  }
  if (store->failure.status == GFT_ERROR_DATABASE && store->access == STORE_SERVE &&
      !store->writing && !store->refused) {
    store->trouble = store->failure;
    return GFT_OK;
  }
  return sql_status(store, error);
}

static gft_status check_access(Store *store, gft_error *error) {
  begin(store, store->access == STORE_WRITE);
  if (store->writing && !sql_failed(store) && sqlite3_db_readonly(store->connection, "main")) {
    sql_check(store, SQLITE_READONLY);
  }
  if (store->writing) {
    execute(store, INDEXES);
  }
  return sql_end(store, error);
}

gft_status store_open(Store **store, const char *path, StoreAccess access, gft_error *error) {
  *store = calloc(1, sizeof **store);
  if (*store == NULL) {
    return FAIL_MEMORY(error);
  }
  (*store)->access = access;
  (*store)->patience = PATIENCE_SECONDS;
  store_choose_path(&(*store)->path, path);
  gft_status status = text_check(&(*store)->path, error);
  if (status == GFT_OK) {
    status = check_access(*store, error);
  }
  if (status != GFT_OK) {
    store_close(*store);
    *store = NULL;
  }
  return status;
}

void store_close(Store *store) {
  if (store != NULL) {
    sqlite3_close(store->connection);
    text_free(&store->path);
    free(store);
  }
}

const char *store_path(const Store *store) {
  return text_string(&store->path);
}

const char *store_trouble(const Store *store) {
  return store->trouble.status != GFT_OK ? store->trouble.message : NULL;
}
