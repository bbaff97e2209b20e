// Java frames whose position depends on what they are calling: ART's switch interpreter or their
// own compiled code, which hide the position, or one of R8's outlines, whose line completes it.
#ifndef SC_SAMPLES_FRAMES_JAVA_CALLERS_H
#define SC_SAMPLES_FRAMES_JAVA_CALLERS_H

#include "base/keys.h"
#include "samples/frames/address_cache.h"

typedef struct {
    size_t first_frame;
    size_t frame_count;
    uint16_t outline_line; // Its own, if it is an outline.
} sc_java_caller;

// One worker's. Zeroed is empty.
typedef struct {
    sc_keys keys;
    SC_ARRAY(sc_java_caller) known; // By the number of the key.
    sc_frame_list frames;
} sc_java_callers;

// What a chain has met since its last Java frame.
typedef struct {
    uint16_t outline_line;
    const sc_frame *compiled; // JIT code that is shown as its dex method, or NULL.
} sc_java_callees;

void sc_java_callers_deinit(sc_java_callers *callers);

// What a chain's `outline_line` starts as, given the sampled address and its frames.
uint16_t sc_java_callers_start(sc_java_callers *callers, sc_address_cache *cache,
                               const sc_space *space, uint64_t ip, const sc_frame_list *sampled);
// Appends the frames of any address, which is the caller of the last frame in `out`.
void sc_java_callers_add(sc_java_callers *callers, sc_address_cache *cache, const sc_space *space,
                         uint64_t ip, sc_java_callees *callees, sc_frame_list *out);

#endif
