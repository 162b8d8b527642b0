/* The measurements that ship with gftune: a text file for each model in db/shipped/. Tabs part the
 * columns, and lines of any other kind are comments:
 *
 *   model  NAME  CAPABILITY  SM_COUNT                          once, as the first line
 *   case   OPERATION  PROBLEM  SHAPE
 *   NANOSECONDS  SPREAD  REGISTERS  SPILL_BYTES  VARIANT       the case's results, best first
 *
 * The spread is in hundredths of a percent. Numbers are integers, which no locale can misread. */
#ifndef DB_SHIPPED_H
#define DB_SHIPPED_H

#include "db/store.h"

/* The index-th shipped text and its model, or NULL past the last. */
const char *shipped_text_at(size_t index, Model *model);

/* Reads a text's model. Returns false if it does not start with one. */
bool shipped_model(const char *text, Model *model);

/* How well one model's winners suit another, best first. */
typedef enum Kinship {
  KIN_SAME,
  KIN_NAMESAKE, /* a sibling with the same number, as a GH200 or an H200 NVL is of an H200 */
  KIN_SIBLING,  /* the same capability and kind of pipe */
  KIN_IMITATED, /* both have a slow clmad */
  KIN_NONE
} Kinship;

Kinship shipped_kinship(const Model *shipped, const Model *wanted);

/* As shipped_winner, and also says whose file has the winner. */
bool shipped_choose(const Subject *subject, const char *shape, Result *winner, Model *measured_on);

/* The results in `text` for a problem, at the shape nearest to `shape`. There may be none. */
gft_status shipped_results(const char *text, const char *operation, const char *problem,
                           const char *shape, Results *results, gft_error *error);

/* Append the three kinds of line. */
void shipped_write_model(Text *text, const Model *model);
void shipped_write_case(Text *text, const Subject *subject, const char *shape);
void shipped_write_result(Text *text, const Result *result);

#endif
