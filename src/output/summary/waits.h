// The waits of a summary.
#ifndef SC_OUTPUT_SUMMARY_WAITS_H
#define SC_OUTPUT_SUMMARY_WAITS_H

#include "analysis/summary/summary.h"
#include "output/json.h"
#include "output/screen/cells.h"
#include "output/screen/links.h"

// One cell: "name (tid)", or a pool's name and size.
void sc_table_add_thread(sc_table *table, const sc_thread_group *thread);
// One cell, which is blank for no time at all.
void sc_table_add_preempted(sc_table *table, sc_unit unit, uint64_t weight);

sc_link sc_link_to_threads(const sc_thread_group *thread);

// A table of the first `rows`. `links` may be NULL.
void sc_summary_add_waits_text(const sc_summary *summary, size_t rows, sc_unit unit, size_t width,
                               sc_buffer *out, sc_links *links);
// The member "waits".
void sc_summary_add_waits_json(const sc_summary *summary, sc_json *json);

#endif
