// The page that compares two profiles: red for slower, blue for faster and grey for noise. A box is
// as wide as both sides together, so code that vanished is there too.
#ifndef SC_OUTPUT_FLAME_DIFF_H
#define SC_OUTPUT_FLAME_DIFF_H

#include "analysis/profile.h"
#include "base/writer.h"
#include "output/flame/function.h"

typedef struct {
    const sc_profile *profile; // The two sides must share a session.
    uint32_t event;
    double scale;     // Multiplies each weight: 1 / runs, or whatever makes the totals equal.
    const char *name; // For the heading: its files.
} sc_flame_side;

typedef struct {
    sc_flame_side before;
    sc_flame_side after;
    sc_flame_matcher matcher; // The page tells new and vanished code by itself.
} sc_flame_diff;

// A failed write is reported when `out` is closed.
void sc_flame_diff_write(const sc_flame_diff *diff, sc_writer *out);

#endif
