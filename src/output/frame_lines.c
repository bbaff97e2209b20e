#include "output/frame_lines.h"

enum { ADDRESS_WIDTH = 16, MOST_KEPT_BYTES = 16 << 20, VARIED_LEVELS = 5 };

void sc_frame_lines_deinit(sc_frame_lines *lines)
{
    SC_ARRAY_DEINIT(&lines->by_frame);
    sc_arena_deinit(&lines->arena);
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
                sc_span line = lines->by_frame.items[sample->frames[level].index];
                SC_PREFETCH(line.data);
                SC_PREFETCH(line.size ? line.data + line.size / 2 : NULL);
                SC_PREFETCH(line.size ? line.data + line.size : NULL);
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
    if (lines->kept_size > MOST_KEPT_BYTES) {
        sc_arena_clear(&lines->arena);
        lines->by_frame.count = lines->kept_size = 0;
    }
    lines->kept_size += out->count - start;
    SC_EXTEND(&lines->by_frame, id.index + 1);
    lines->by_frame.items[id.index] =
        sc_arena_copy_span(&lines->arena, sc_span_skip(sc_buffer_span(out), start));
}

static inline void add_line(sc_frame_lines *lines, const sc_sample *sample, size_t level,
                            sc_buffer *out)
{
    sc_frame_id id = sample->frames[level];
    if (!level) // Sampled addresses are too varied to be worth keeping.
        format_line(lines, id, out);
    else if (SC_LIKELY(id.index < lines->by_frame.count && lines->by_frame.items[id.index].size))
        sc_buffer_add(out, lines->by_frame.items[id.index]);
    else
        format_and_keep_line(lines, id, out);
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
    for (size_t count = sample->depth; count > shared; count--) {
        sizes[count] = text->count; // Its start, until the end is known.
        add_line(lines, sample, sample->depth - count, text);
    }
    SC_RESERVE(text, sizes[shared]);
    if (shared)
        sc_buffer_add_bytes(text, text->items + last->end - sizes[shared], sizes[shared]);
    for (size_t count = sample->depth; count > shared; count--)
        sizes[count] = text->count - sizes[count];
    last->sample = sample;
    last->end = text->count;
}
