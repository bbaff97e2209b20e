// The frames of a recorded sample: from its call chain, its branch stack or its saved stack.
#ifndef SC_SAMPLES_FRAMES_CHAIN_READER_H
#define SC_SAMPLES_FRAMES_CHAIN_READER_H

#include "recording/sample_fields.h"
#include "samples/frames/java_callers.h"
#include "unwind/unwinder.h"

// Each worker has one.
typedef struct {
    const sc_recording_info *info;
    sc_address_cache cache;
    sc_java_callers java_callers;
    sc_unwinder *unwinder; // Made when first needed.
    sc_u64_list addresses;
} sc_chain_reader;

void sc_chain_reader_deinit(sc_chain_reader *reader);

// `out` ends with the sampled frames. Adds to the sample's flags too.
void sc_chain_add_callers(sc_chain_reader *reader, sc_pending *pending,
                          const sc_sample_fields *fields, sc_frame_list *out);

// Appends the one frame for an end of a branch, which does not say whose address it is.
void sc_chain_add_branch_end(sc_chain_reader *reader, const sc_pending *pending, uint64_t ip,
                             sc_frame_list *out);

#endif
