// Costs and functions, written for people to read.
#ifndef SC_OUTPUT_SCREEN_CELLS_H
#define SC_OUTPUT_SCREEN_CELLS_H

#include "analysis/model/costs.h"
#include "output/screen/table.h"

typedef struct {
    const char *title;  // Of a column: "ms", "millions".
    const char *suffix; // Between a number and the event's name: " ms of", " million".
    double size;        // In weights.
    int decimals;
} sc_unit;

// The unit that suits the parts of `whole`.
sc_unit sc_unit_for(const sc_event *event, double whole);

// Returned by value, so that `sc_figure_of(...).text` can be an argument.
typedef struct {
    char text[48];
} sc_figure;

// "1,234.5". The second also gives a positive number its sign.
sc_figure sc_figure_of(sc_unit unit, double weight);
sc_figure sc_figure_of_change(sc_unit unit, double weight);
sc_figure sc_figure_of_count(uint64_t count);

// "" for one, and "s" otherwise.
const char *sc_plural(uint64_t count);

// "12.5 ms of cpu-clock", and " in 50 samples" if that is known and says more.
void sc_amount_add(sc_buffer *out, sc_unit unit, const sc_event *event, uint64_t weight);
void sc_sample_count_add(sc_buffer *out, const sc_event *event, sc_tally all);

// The first input, and how many more there are. To be freed.
SC_NEVER_NULL char *sc_files_label(const sc_profile *profile);

// Each adds two cells: the share and the amount; the short name and the library.
void sc_table_add_cost(sc_table *table, sc_unit unit, uint64_t weight, uint64_t whole);
void sc_table_add_function(sc_table *table, int indent, const sc_function *function);
// One cell, which is blank for NULL.
void sc_table_add_short_name(sc_table *table, int indent, const sc_function *function);

#endif
