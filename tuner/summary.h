/* The end of a tune's report: what it gained, and where that is stored. */
#ifndef TUNER_SUMMARY_H
#define TUNER_SUMMARY_H

#include "tuner/output/table.h"
#include "tuner/search/session.h"

/* Start from {0}, and release with table_free(&summary.table). */
typedef struct Summary {
  Table table;
  size_t searched;
  size_t known; /* cases whose search the database had already */
  size_t excused;
} Summary;

/* How many times as fast a search made plans, or 0 if that is not known. */
double yield_gain(const Yield *yield);

/* Adds a case that was searched. */
void summary_add(Summary *summary, const Request *request, const Yield *yield);

void summary_write(const Summary *summary, size_t case_count, double seconds, const Store *store,
                   Text *text);

#endif
