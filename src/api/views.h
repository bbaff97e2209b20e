// The public form of what a stream yields. Zeroed views are empty.
#ifndef SC_API_VIEWS_H
#define SC_API_VIEWS_H

#include "base/arena.h"
#include "samples/stream.h"
#include "scorch.h"

typedef SC_ARRAY(const scorch_frame *) sc_frame_view_list;

typedef struct {
    sc_arena arena; // For all that lasts as long as the reader.
    scorch_info info;
    sc_frame_view_list frame_by_id;
    scorch_sample sample;
    sc_frame_view_list stack;
    SC_ARRAY(scorch_counter) counters;
} sc_views;

// Sets `views->info`, which the samples refer to.
void sc_view_info(sc_views *views, const sc_stream *stream);
const scorch_frame *sc_view_frame(sc_views *views, const sc_frames *frames, sc_frame_id id);
scorch_thread sc_view_thread(const sc_thread *thread);
// Valid until the next sample is viewed.
const scorch_sample *sc_view_sample(sc_views *views, const sc_frames *frames,
                                    const sc_sample *sample);

void sc_views_deinit(sc_views *views);

#endif
