// --time: a part of a recording. FROM-TO counts from its first sample, and A,B is on its clock.
#ifndef SC_SAMPLES_FILTERS_TIME_WINDOW_H
#define SC_SAMPLES_FILTERS_TIME_WINDOW_H

#include "base/error.h"
#include "samples/filters/ranges.h"

typedef struct {
    double amount; // Nanoseconds, or a share of the whole.
    bool is_share;
    bool is_given;
} sc_time_edge;

// A zeroed window is the whole recording.
typedef struct {
    sc_time_edge from;
    sc_time_edge to;
    bool is_absolute; // Then `times` holds instead of the edges.
    sc_range times;
    // How far `times` reaches past the end that was typed, which `script` has rounded down. A wait
    // is cut at that end itself.
    uint64_t overhang_ns;
} sc_time_window;

SC_MUST_USE sc_error *sc_time_window_parse(const char *text, sc_time_window *out);

static inline bool sc_time_window_needs_end(const sc_time_window *window)
{
    return window->from.is_share || window->to.is_share;
}

// The times inside the window. Windows that meet, such as 0-50% and 50%-100%, share no sample.
sc_range sc_time_window_place(const sc_time_window *window, uint64_t first_ns, uint64_t last_ns);

#endif
