// A summary as one screen of text, or as data.
#ifndef SC_OUTPUT_SUMMARY_SUMMARY_H
#define SC_OUTPUT_SUMMARY_SUMMARY_H

#include "analysis/summary/summary.h"
#include "output/screen/links.h"

void sc_summary_add_text(const sc_summary *summary, size_t width, sc_buffer *out);
// The same, and it replaces `links` with those of the text's rows.
void sc_summary_add_linked_text(const sc_summary *summary, size_t width, sc_buffer *out,
                                sc_links *links);
void sc_summary_add_json(const sc_summary *summary, sc_buffer *out);

#endif
