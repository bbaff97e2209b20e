// What the lines of a screen of text are about, so that a browser can lead on from them.
#ifndef SC_OUTPUT_SCREEN_LINKS_H
#define SC_OUTPUT_SCREEN_LINKS_H

#include "analysis/model/functions.h"
#include "output/screen/table.h"

// What does not apply is zero.
typedef struct {
    const sc_function *function;
    const sc_name *library;
    const sc_thread *thread;
    bool is_pool; // `thread` stands for all that have its name.
    bool is_wait;
    size_t line; // Counted from 0.
} sc_link;

typedef SC_ARRAY(sc_link) sc_links;

// Links the row that is about to be added to `table`, which will be finished into `out`. `links`
// may be NULL.
void sc_links_add_row(sc_links *links, const sc_table *table, const sc_buffer *out, sc_link link);

#endif
