// The facts at the top of a flame graph: what was recorded, when and on what.
#ifndef SC_OUTPUT_FLAME_HEADING_H
#define SC_OUTPUT_FLAME_HEADING_H

#include "base/buffer.h"
#include "output/flame/flame.h"

typedef struct {
    const char *label;
    sc_buffer value; // Not yet escaped.
} sc_flame_fact;

typedef SC_ARRAY(sc_flame_fact) sc_flame_heading;

// Adds a fact and returns its empty value, which is valid until the next is added.
sc_buffer *sc_flame_heading_add(sc_flame_heading *heading, const char *label);
// Adds all that is known of the profile that `flame` was made from.
void sc_flame_heading_describe(sc_flame_heading *heading, const sc_flame *flame,
                               const sc_profile *profile);
void sc_flame_heading_deinit(sc_flame_heading *heading);

#endif
