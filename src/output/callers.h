// The callers and callees of chosen functions, as one screen of text or as data.
#ifndef SC_OUTPUT_CALLERS_H
#define SC_OUTPUT_CALLERS_H

#include "analysis/callers.h"
#include "base/buffer.h"

void sc_callers_add_text(const sc_callers *callers, size_t width, sc_buffer *out);
void sc_callers_add_json(const sc_callers *callers, sc_buffer *out);

#endif
