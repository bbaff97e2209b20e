// The frames of a sample from a trace or from folded stacks, which come with their names.
#ifndef SC_SAMPLES_FRAMES_NAMED_FRAMES_H
#define SC_SAMPLES_FRAMES_NAMED_FRAMES_H

#include "base/keys.h"
#include "samples/frames/address_cache.h"

// One worker's memory of the frames that it has met. Zeroed is empty.
typedef struct {
    sc_keys seen;
    sc_u32_list locations; // By the number in `seen`.
    sc_buffer key;
} sc_named_frames;

void sc_named_frames_deinit(sc_named_frames *memory);

// `frames` holds an array of sc_named_frame.
void sc_named_frames_add(sc_named_frames *memory, sc_address_cache *cache, sc_span frames,
                         sc_frame_list *out);

#endif
