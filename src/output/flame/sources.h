// The annotated source of a flame graph's hot functions, as the JSON that web/src/source.js shows.
#ifndef SC_OUTPUT_FLAME_SOURCES_H
#define SC_OUTPUT_FLAME_SOURCES_H

#include "analysis/source/listings.h"
#include "base/buffer.h"
#include "output/flame/model.h"

// `listings` are of the flame's first event. Returns how many of them were hot enough to add.
size_t sc_flame_sources_add(const sc_flame *flame, const sc_listings *listings, sc_buffer *out);

#endif
