// The facts at the top of a flame graph: what was recorded, when and on what.
#ifndef SC_OUTPUT_FLAME_HEADING_H
#define SC_OUTPUT_FLAME_HEADING_H

#include "base/buffer.h"
#include "output/flame/flame.h"

typedef struct {
    const char *label;
    sc_buffer value;  // Not yet escaped.
    sc_buffer remedy; // Of a notice; may be empty.
} sc_flame_fact;

typedef SC_ARRAY(sc_flame_fact) sc_flame_facts;

typedef struct {
    sc_flame_facts facts;
    size_t
        live_count; // The first facts, which a page replaces when the event or the range changes.
    sc_flame_facts notices; // Whole sentences, labelled "result" or "caveat".
} sc_flame_heading;

// These two return an empty value, which is valid until the next is added.
sc_buffer *sc_flame_heading_add(sc_flame_heading *heading, const char *label);
sc_buffer *sc_flame_heading_add_notice(sc_flame_heading *heading, const char *kind);
void sc_flame_heading_add_filters(sc_flame_heading *heading, const sc_spelled_options *options);
// Adds all that is known of a flame graph that is no comparison.
void sc_flame_heading_describe(sc_flame_heading *heading, const sc_flame *flame);
void sc_flame_heading_deinit(sc_flame_heading *heading);

#endif
