// The lines of `script` that list a sample's frames.
#ifndef SC_OUTPUT_FRAME_LINES_H
#define SC_OUTPUT_FRAME_LINES_H

#include "base/buffer.h"
#include "samples/stream.h"

// A stack that is in the text already.
typedef struct {
    const sc_sample *sample; // NULL if there is none.
    size_t end;
    SC_ARRAY(size_t) sizes; // Of its outermost lines, by their count.
} sc_written_stack;

typedef struct {
    uint32_t start;
    uint32_t size; // 0 if the line is not kept.
} sc_kept_line;

// Each worker has one. Fill in the first field and zero the rest.
typedef struct {
    const sc_frames *frames;
    SC_ARRAY(sc_kept_line) by_frame; // Each caller's line is formatted once.
    sc_buffer kept;
    sc_written_stack written[16]; // The latest of each thread, but where threads share a slot.
} sc_frame_lines;

void sc_frame_lines_deinit(sc_frame_lines *lines);

// Until the next call, the samples must be the batch's, and the text may only grow.
void sc_frame_lines_begin(sc_frame_lines *lines, const sc_sample_batch *batch);
void sc_frame_lines_add(sc_frame_lines *lines, const sc_sample *sample, sc_buffer *text);

#endif
