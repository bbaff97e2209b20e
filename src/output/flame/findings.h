// The lists of a summary, as the JSON that web/src/findings.js shows.
#ifndef SC_OUTPUT_FLAME_FINDINGS_H
#define SC_OUTPUT_FLAME_FINDINGS_H

#include "output/flame/flame.h"
#include "output/json.h"

// `places` gives the page's index for a function's number.
void sc_flame_findings_add(sc_json *json, const sc_flame *flame, const sc_map *places);

#endif
