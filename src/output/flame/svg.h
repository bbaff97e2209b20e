// The flame graph as a static picture, with no script: for a bug report or a README.
#ifndef SC_OUTPUT_FLAME_SVG_H
#define SC_OUTPUT_FLAME_SVG_H

#include "base/writer.h"
#include "output/flame/heading.h"
#include "output/flame/style.h"

// A failed write is reported when `out` is closed.
void sc_flame_svg_write(const sc_flame *flame, const sc_flame_heading *heading,
                        const sc_flame_style *style, sc_writer *out);

#endif
