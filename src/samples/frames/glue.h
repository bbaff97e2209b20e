// Hides the frames that only serve to run a script or a Java method, other than ART's.
#ifndef SC_SAMPLES_FRAMES_GLUE_H
#define SC_SAMPLES_FRAMES_GLUE_H

#include "samples/frames/traits.h"
#include "symbols/frame.h"

// What the rule needs to know about a frame.
sc_traits sc_glue_traits_of(const sc_frame *frame);

// Rewrites a chain in place, and returns its new depth, which is not 0.
size_t sc_glue_hide(const sc_traits *traits, sc_frame_id *frames, size_t depth);

#endif
