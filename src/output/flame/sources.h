// The annotated source of a flame graph's hot functions, as the JSON that web/src/source.js shows.
#ifndef SC_OUTPUT_FLAME_SOURCES_H
#define SC_OUTPUT_FLAME_SOURCES_H

#include "analysis/source/listings.h"
#include "base/map.h"
#include "output/flame/flame.h"
#include "output/json.h"

// `listings` are of the flame's first event, and `places` has the page's number for each function.
void sc_flame_sources_add(sc_json *json, const sc_flame *flame, const sc_map *places,
                          const sc_listings *listings);

#endif
