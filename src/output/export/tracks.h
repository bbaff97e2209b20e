// A profile split by thread, for the viewers that show one thread at a time.
#ifndef SC_OUTPUT_EXPORT_TRACKS_H
#define SC_OUTPUT_EXPORT_TRACKS_H

#include "analysis/profile.h"

typedef struct {
    const sc_stack *latest; // Has the thread under its last name.
    uint64_t weight;
    // Indexes into the profile's timeline in order of time, or without one, into its stacks.
    sc_u32_list entries;
} sc_track;

typedef SC_ARRAY(sc_track) sc_track_list;

// A track per input and thread, and with `events_apart` per event, in first-seen order.
sc_track_list sc_tracks_of(const sc_profile *profile, bool events_apart);
void sc_tracks_deinit(sc_track_list *tracks);

// The entry at `position`. That of a whole stack has its total weight and no time.
sc_moment sc_track_moment(const sc_profile *profile, const sc_track *track, size_t position);

#endif
