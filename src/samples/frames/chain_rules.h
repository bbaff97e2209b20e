// The rules that look at a whole call chain: what to hide, merge, remove and cut.
#ifndef SC_SAMPLES_FRAMES_CHAIN_RULES_H
#define SC_SAMPLES_FRAMES_CHAIN_RULES_H

#include "samples/frames/frame_maker.h"

// Whether the first frame alone cannot tell what becomes of a sample.
bool sc_chain_rules_need_callers(const sc_session *session);

// Rewrites a chain of the maker's frames in place, and returns its new depth: 0 if the sample is to
// be dropped. Adds to the sample's `flags`.
size_t sc_chain_rules_apply(sc_frame_maker *maker, sc_frame_id *frames, size_t depth,
                            uint32_t *flags);

// The same for a branch's target and source, of which nothing is hidden or cut. If one frame is
// left, it becomes both. False if the branch is to be dropped.
bool sc_chain_rules_apply_to_branch(sc_frame_maker *maker, sc_frame_id ends[2]);

#endif
