// The rules that look at a whole call chain: what to hide, merge, remove and cut.
#ifndef SC_SAMPLES_FRAMES_CHAIN_RULES_H
#define SC_SAMPLES_FRAMES_CHAIN_RULES_H

#include "samples/frames/frame_maker.h"

// Whether the first frame alone cannot tell what becomes of a sample.
bool sc_chain_rules_need_callers(const sc_session *session);

// Rewrites the chain in place and returns its new depth: 0 if the sample is to be dropped.
// `traits` is by frame id. Adds to the sample's `flags`.
size_t sc_chain_rules_apply(const sc_session *session, const sc_traits *traits, sc_frame_id *frames,
                            size_t depth, uint32_t *flags);

#endif
