// The interactive flame graph: one HTML file that needs no other.
#ifndef SC_OUTPUT_FLAME_PAGE_H
#define SC_OUTPUT_FLAME_PAGE_H

#include "analysis/source/listings.h"
#include "base/writer.h"
#include "output/flame/data.h"
#include "output/flame/heading.h"
#include "output/flame/style.h"

// `sources` are of the first event, or NULL. A failed write is reported when `out` is
// closed.
void sc_flame_page_write(const sc_flame *flame, const sc_flame_data *data,
                         const sc_flame_heading *heading, const sc_flame_style *style,
                         const sc_listings *sources, sc_writer *out);

#endif
