// The part of the page's data that is JSON: names, counts and findings. web/src/profile.js has its
// types.
#ifndef SC_OUTPUT_FLAME_DESCRIPTION_H
#define SC_OUTPUT_FLAME_DESCRIPTION_H

#include "analysis/source/listings.h"
#include "output/flame/flame.h"
#include "output/flame/style.h"

// What the rest of the data holds.
typedef struct {
    sc_u32_list functions; // Their numbers, in the page's order.
    sc_map places;         // In that list.
    size_t node_count;
    size_t sample_count;
} sc_flame_contents;

// `sources` may be NULL.
void sc_flame_describe(const sc_flame *flame, const sc_flame_style *style,
                       const sc_flame_contents *contents, const sc_listings *sources,
                       sc_buffer *out);

#endif
