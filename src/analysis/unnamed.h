// The weight that has no function name, by binary, and why.
#ifndef SC_ANALYSIS_UNNAMED_H
#define SC_ANALYSIS_UNNAMED_H

#include "analysis/profile.h"
#include "symbols/cause.h"

// Binaries that are shown alike and have one build id count as one.
typedef struct {
    const sc_binary *binary;
    sc_cause cause;             // SC_CAUSE_NONE if all its frames are named.
    uint64_t weight;            // Of the stacks with a frame in it.
    uint64_t affected_weight;   // Of those with an unnamed frame in it.
    uint64_t self_weight;       // Of those whose sampled frame is such a one.
    uint64_t incomplete_weight; // Of those with a frame in it whose DWARF lacks a file.
    sc_companion missing;       // The first such file.
    bool lacks_others;
    uint64_t damaged_weight;     // Of those with a frame in it whose DWARF is damaged.
    const char *damaged_section; // The first such section, and its file.
    const char *damaged_path;
} sc_unnamed_row;

typedef struct {
    SC_ARRAY(sc_unnamed_row) binaries; // Every binary with a frame; the most affected first.
    uint64_t weight;                   // These three are as above, over all binaries.
    uint64_t affected_weight;
    uint64_t self_weight;
} sc_unnamed;

// Looks at the stacks of one event.
sc_unnamed sc_unnamed_of(const sc_profile *profile, uint32_t event);
void sc_unnamed_deinit(sc_unnamed *unnamed);

#endif
