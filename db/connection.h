/* Transactions on a store's file. */
#ifndef DB_CONNECTION_H
#define DB_CONNECTION_H

#include "db/sql.h"

/* Begin a transaction. Writing first makes the file and its tables, if need be. */
void sql_begin_reading(Store *store);
void sql_begin_writing(Store *store);

/* Releases the transaction's statements, and commits it, or after a failure rolls it back. */
gft_status sql_end(Store *store, gft_error *error);

#endif
