// The colours of a picture's boxes. They are those of web/src/colors.js, and the same in every run.
#ifndef SC_OUTPUT_FLAME_COLORS_H
#define SC_OUTPUT_FLAME_COLORS_H

#include "base/buffer.h"
#include "output/flame/flame.h"
#include "output/flame/style.h"

const char *sc_flame_kind_name(sc_flame_kind kind);

// These append a colour as CSS writes it. `share` is the box's part of its graph, from 0 to 1.
void sc_flame_add_color(sc_buffer *out, sc_flame_colors scheme, const sc_function *function,
                        double share);
void sc_flame_add_kind_color(sc_buffer *out, sc_flame_kind kind);

#endif
