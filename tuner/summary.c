#include "tuner/summary.h"

#include "tuner/output/figures.h"
#include "tuner/output/wrap.h"

double yield_gain(const Yield *yield) {
  return yield->seconds > 0 ? yield->seconds_before / yield->seconds : 0;
}

void summary_add(Summary *summary, const Request *request, const Yield *yield) {
  Table *table = &summary->table;
  if (summary->searched++ == 0) {
    table->fitted = true;
    table_column(table, "What plans gain", ALIGN_LEFT);
    table_column(table, "before", ALIGN_RIGHT);
    table_column(table, "now", ALIGN_RIGHT);
    table_column(table, "gain", ALIGN_RIGHT);
  }
  summary->excused += yield->excused;
  bool compared = yield_gain(yield) > 0;
  table_cell(table, "  %s", case_title(request).text);
  table_cell(table, "%s", compared ? figure_seconds(yield->seconds_before).text : "failed");
  table_cell(table, "%s", figure_seconds(yield->seconds).text);
  if (compared) {
    table_cell(table, "%.2fx", yield_gain(yield));
  } else {
    table_cell(table, "-");
  }
}

void summary_write(const Summary *summary, size_t case_count, double seconds, const Store *store,
                   Text *text) {
  size_t failed = case_count - summary->searched - summary->known;
  text_printf(text, "\n");
  table_write(&summary->table, text);
  text_printf(text, "Tuned %zu of %zu case%s in %.1f s", summary->searched, case_count,
              case_count == 1 ? "" : "s", seconds);
  if (failed > 0) {
    text_printf(text, "; %zu failed", failed);
  }
  if (summary->known > 0) {
    text_printf(text, "; %zu had been tuned already (--force measures again)", summary->known);
  }
  text_printf(text, ".\n");
  if (summary->excused > 0) {
    text_printf(text, "Variants that could not be measured, and are left for the next tune: %zu.\n",
                summary->excused);
  }
  wrap_line(text, 2, "The results are stored in %s", store_path(store));
}
