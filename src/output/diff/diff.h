// A diff as text, Markdown, data or a flame graph.
#ifndef SC_OUTPUT_DIFF_DIFF_H
#define SC_OUTPUT_DIFF_DIFF_H

#include "analysis/diff/diff.h"
#include "base/writer.h"
#include "output/screen/links.h"
#include "output/spelled_options.h"

typedef struct {
    bool is_markdown;
    size_t width;     // Of plain text.
    size_t most_rows; // In each table.
    sc_links *links;  // If set, it gets those of the rows.
} sc_diff_layout;

void sc_diff_add_text(const sc_diff *diff, sc_diff_layout layout, sc_buffer *out);
void sc_diff_add_json(const sc_diff *diff, sc_buffer *out);
void sc_diff_write_page(const sc_diff *diff, const sc_spelled_options *options, sc_writer *out);

#endif
