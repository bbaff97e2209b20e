#include "output/frame_lines.h"

enum { ADDRESS_WIDTH = 16, MOST_KEPT_BYTES = 16 << 20, VARIED_LEVELS = 5, COPY_STEP = 64 };

void sc_frame_lines_deinit(sc_frame_lines *lines)
{
    SC_ARRAY_DEINIT(&lines->by_frame);
    sc_buffer_deinit(&lines->kept);
    for (size_t i = 0; i < SC_COUNT(lines->written); i++)
        SC_ARRAY_DEINIT(&lines->written[i].sizes);
}

// The innermost frames are seldom in the processor's cache, and nor is what they lead to. In loops
// of their own, the waits overlap.
static void prefetch(const sc_frame_lines *lines, const sc_sample_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const sc_sample *sample = &batch->samples[i];
        const sc_frame *sampled = sc_frame_at(lines->frames, sample->frames[0]);
        SC_PREFETCH(sampled);
        SC_PREFETCH(&sampled->ip);
        for (size_t level = 1; level < SC_MIN(sample->depth, VARIED_LEVELS); level++)
            if (sample->frames[level].index < lines->by_frame.count)
                SC_PREFETCH(&lines->by_frame.items[sample->frames[level].index]);
    }
    for (size_t i = 0; i < batch->count; i++) {
        const sc_sample *sample = &batch->samples[i];
        const sc_name *name = sc_frame_at(lines->frames, sample->frames[0])->name;
        SC_PREFETCH(name);
        SC_PREFETCH((const char *)name + 64);
        for (size_t level = 1; level < SC_MIN(sample->depth, VARIED_LEVELS); level++)
            if (sample->frames[level].index < lines->by_frame.count) {
                sc_kept_line line = lines->by_frame.items[sample->frames[level].index];
                SC_PREFETCH(lines->kept.items + line.start);
                SC_PREFETCH(lines->kept.items + line.start + line.size / 2);
                SC_PREFETCH(lines->kept.items + line.start + line.size);
            }
    }
}

void sc_frame_lines_begin(sc_frame_lines *lines, const sc_sample_batch *batch)
{
    for (size_t i = 0; i < SC_COUNT(lines->written); i++)
        lines->written[i].sample = NULL;
    prefetch(lines, batch);
}

static void format_line(const sc_frame_lines *lines, sc_frame_id id, sc_buffer *out)
{
    const sc_frame *frame = sc_frame_at(lines->frames, id);
    sc_buffer_add_char(out, '\t');
    sc_buffer_repeat(out, ' ', ADDRESS_WIDTH - (sc_bit_width(frame->ip) + 3) / 4);
    sc_buffer_add_hex(out, frame->ip);
    sc_buffer_add_char(out, ' ');
    sc_buffer_add(out, sc_name_span(frame->name));
    sc_buffer_add_text(out, " (");
    sc_buffer_add(out, sc_name_span(frame->binary->shown));
    sc_buffer_add_text(out, ")\n");
}

static SC_NO_INLINE void format_and_keep_line(sc_frame_lines *lines, sc_frame_id id, sc_buffer *out)
{
    size_t start = out->count;
    format_line(lines, id, out);
    sc_span line = sc_span_skip(sc_buffer_span(out), start);
    if (line.size > MOST_KEPT_BYTES)
        return;
    if (lines->kept.count > MOST_KEPT_BYTES)
        lines->by_frame.count = lines->kept.count = 0;
    SC_EXTEND(&lines->by_frame, id.index + 1);
    lines->by_frame.items[id.index] =
        (sc_kept_line){(uint32_t)lines->kept.count, (uint32_t)line.size};
    SC_RESERVE(&lines->kept, line.size + COPY_STEP);
    sc_buffer_add(&lines->kept, line);
}

// Adds the callers from `level` on while their lines are kept and the text has room, notes where
// each starts, and returns where it stopped. Copying in whole steps spares a call for each line.
static size_t add_kept_lines(const sc_frame_lines *lines, const sc_sample *sample, size_t level,
                             size_t end, size_t *starts, sc_buffer *text)
{
    const sc_frame_id *frames = sample->frames;
    const sc_kept_line *by_frame = lines->by_frame.items;
    const size_t known = lines->by_frame.count;
    const char *kept = lines->kept.items;
    sc_buffer out = *text;
    for (; level < end && frames[level].index < known; level++) {
        sc_kept_line line = by_frame[frames[level].index];
        if (!line.size || out.capacity - out.count < line.size + COPY_STEP)
            break;
        *(starts - level) = out.count;
        for (size_t at = 0; at < line.size; at += COPY_STEP)
            memcpy(out.items + out.count + at, kept + line.start + at, COPY_STEP);
        out.count += line.size;
    }
    text->count = out.count;
    return level;
}

static size_t count_shared_callers(const sc_sample *a, const sc_sample *b)
{
    size_t most = SC_MIN(a->depth, b->depth);
    size_t count = 0;
    while (count < most &&
           a->frames[a->depth - 1 - count].index == b->frames[b->depth - 1 - count].index)
        count++;
    return count;
}

// A thread's next stack has mostly the same callers, so their lines are copied in one piece.
void sc_frame_lines_add(sc_frame_lines *lines, const sc_sample *sample, sc_buffer *text)
{
    sc_written_stack *last = &lines->written[sample->thread->tid % SC_COUNT(lines->written)];
    size_t shared = last->sample ? count_shared_callers(last->sample, sample) : 0;
    SC_EXTEND(&last->sizes, (size_t)sample->depth + 1);
    size_t *sizes = last->sizes.items;
    size_t *starts = sizes + sample->depth; // Backwards, until the end is known.
    for (size_t level = 0, end = sample->depth - shared; level < end;) {
        *(starts - level) = text->count;
        if (level) // Sampled addresses are too varied to be worth keeping.
            format_and_keep_line(lines, sample->frames[level], text);
        else
            format_line(lines, sample->frames[0], text);
        level = add_kept_lines(lines, sample, level + 1, end, starts, text);
    }
    SC_RESERVE(text, sizes[shared]);
    if (shared)
        sc_buffer_add_bytes(text, text->items + last->end - sizes[shared], sizes[shared]);
    const size_t text_end = text->count;
    for (size_t count = sample->depth; count > shared; count--)
        sizes[count] = text_end - sizes[count];
    last->sample = sample;
    last->end = text_end;
}
