// --remove-gaps: a few broken stacks in a row tear a flame chart, so such runs are left out.
#ifndef SC_OUTPUT_EXPORT_GAPS_H
#define SC_OUTPUT_EXPORT_GAPS_H

#include "base/arena.h"
#include "base/map.h"
#include "output/export/tracks.h"

// Leaves out the runs of up to `longest` samples, and tells the log how many that were.
void sc_gaps_remove_from_tracks(const sc_profile *profile, sc_track_list *tracks, unsigned longest);

// One thread's run of broken stacks, with the context switches among them.
typedef struct {
    SC_ARRAY(sc_sample) held;
    size_t length;
    sc_arena copies;
} sc_gap;

// The same for a stream. Fill in the first four fields and zero the rest.
typedef struct {
    const sc_session *session;
    unsigned longest; // 0 keeps every sample.
    void (*keep)(void *context, const sc_sample *sample);
    void *context;
    SC_ARRAY(sc_gap) gaps;
    sc_map gap_of_thread;
    uint64_t removed;
} sc_gap_filter;

// Passes each thread's samples on in their order, some of them later.
void sc_gap_filter_add(sc_gap_filter *filter, const sc_sample *sample);
// Passes on what is still held, tells the log how much was left out, and frees the filter.
void sc_gap_filter_finish(sc_gap_filter *filter);

#endif
