// What a diff comes to, in sentences that the text, the page and the browser share.
#ifndef SC_OUTPUT_DIFF_VERDICT_H
#define SC_OUTPUT_DIFF_VERDICT_H

#include "analysis/diff/diff.h"
#include "base/buffer.h"

// "Fails the gate" or "Passes the gate"; without one "Slower", "Faster" or "No change found".
const char *sc_diff_headline(const sc_diff *diff);
// Why, starting in lower case and with no full stop. With `is_markdown`, a name is set as code.
void sc_diff_add_reason(const sc_diff *diff, bool is_markdown, sc_buffer *out);
// Appends what limits the result, as sentences that each start with a space.
void sc_diff_add_limits(const sc_diff *diff, sc_buffer *out);

#endif
