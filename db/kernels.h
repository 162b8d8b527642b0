/* Rows of the table `kernels`. */
#ifndef DB_KERNELS_H
#define DB_KERNELS_H

#include "db/connection.h"

#define SELECT_KERNELS "SELECT name, definition, checksum, saved_at, rowid FROM kernels "

enum {
  KERNEL_NAME,
  KERNEL_DEFINITION,
  KERNEL_CHECKSUM,
  KERNEL_SAVED_AT,
  KERNEL_ROW
};

/* Whether such a row matches its checksum. */
bool sql_kernel_is_sound(Store *store, sqlite3_stmt *row);

#endif
