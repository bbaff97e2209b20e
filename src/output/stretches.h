// `report --longest`.
#ifndef SC_OUTPUT_STRETCHES_H
#define SC_OUTPUT_STRETCHES_H

#include "analysis/stretches.h"
#include "base/buffer.h"

void sc_stretches_add_text(const sc_stretches *stretches, size_t width, sc_buffer *out);
void sc_stretches_add_json(const sc_stretches *stretches, sc_buffer *out);

#endif
