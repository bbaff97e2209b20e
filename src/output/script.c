#include "output/script.h"

#include "base/arena.h"
#include "base/workers.h"
#include "output/header.h"
#include "output/summary/wording.h"
#include "output/trace_fields.h"

enum { ADDRESS_WIDTH = 16, MOST_KEPT_BYTES = 16 << 20, PREFETCH_DISTANCE = 4 };

// One worker's lines for the callers that it has met, each formatted once.
typedef struct {
    SC_ARRAY(sc_span) by_frame;
    sc_arena arena;
    size_t size;
} frame_lines;

typedef struct {
    const sc_frames *frames;
    const sc_recording_info *info;
    sc_script_style style;
    sc_perf_printer perfs;
    sc_writer *writer;
    frame_lines *lines; // By thread.
    sc_buffer *texts;   // By slot.
} script;

static void add_frame_line(const script *work, sc_frame_id id, sc_buffer *out)
{
    const sc_frame *frame = sc_frame_at(work->frames, id);
    sc_buffer_add_char(out, '\t');
    sc_buffer_repeat(out, ' ', ADDRESS_WIDTH - (sc_bit_width(frame->ip) + 3) / 4);
    sc_buffer_add_hex(out, frame->ip);
    sc_buffer_add_char(out, ' ');
    sc_buffer_add(out, sc_name_span(frame->name));
    sc_buffer_add_text(out, " (");
    sc_buffer_add(out, sc_name_span(frame->binary->shown));
    sc_buffer_add_text(out, ")\n");
}

static SC_NO_INLINE void add_and_keep_line(const script *work, frame_lines *lines, sc_frame_id id,
                                           sc_buffer *out)
{
    size_t start = out->count;
    add_frame_line(work, id, out);
    if (lines->size > MOST_KEPT_BYTES) {
        sc_arena_clear(&lines->arena);
        lines->by_frame.count = lines->size = 0;
    }
    lines->size += out->count - start;
    SC_EXTEND(&lines->by_frame, id.index + 1);
    lines->by_frame.items[id.index] =
        sc_arena_copy_span(&lines->arena, sc_span_skip(sc_buffer_span(out), start));
}

// Linux perf shows the -1 of a thread that is going away; simpleperf's scripts have no sign.
static void add_id(const script *work, uint32_t id, sc_buffer *out)
{
    sc_buffer_add_signed(out, work->info->recorder->threads.outlive_their_exit ? (int32_t)id
                                                                               : (int64_t)id);
}

static void add_heading(const script *work, const sc_sample *sample, sc_buffer *out)
{
    uint64_t time_us = sample->time_ns / 1000;
    sc_buffer_add(out, sc_name_span(sample->thread->name));
    sc_buffer_add_char(out, '\t');
    add_id(work, sample->thread->pid, out);
    sc_buffer_add_char(out, '/');
    add_id(work, sample->thread->tid, out);
    sc_buffer_add_text(out, " [");
    sc_buffer_add_padded(out, sample->cpu, 3);
    sc_buffer_add_text(out, "] ");
    sc_buffer_add_decimal(out, time_us / 1000000);
    sc_buffer_add_char(out, '.');
    sc_buffer_add_padded(out, time_us % 1000000, 6);
    sc_buffer_add_text(out, ": ");
    sc_buffer_add_decimal(out, sample->weight);
    sc_buffer_add_char(out, ' ');
    sc_buffer_add_text(out, work->info->attrs.items[sample->event].name);
    sc_buffer_add_text(out, ":\n");
}

static void add_frames(const script *work, frame_lines *lines, const sc_sample *sample,
                       sc_buffer *out)
{
    // Sampled addresses are too varied to be worth keeping.
    add_frame_line(work, sample->frames[0], out);
    for (uint32_t level = 1; level < sample->depth; level++) {
        sc_frame_id id = sample->frames[level];
        if (SC_LIKELY(id.index < lines->by_frame.count && lines->by_frame.items[id.index].size))
            sc_buffer_add(out, lines->by_frame.items[id.index]);
        else
            add_and_keep_line(work, lines, id, out);
    }
}

// The sampled frame is seldom in the processor's cache, and nor is the name that it leads to.
static inline void prefetch(const script *work, const sc_sample *next, size_t left)
{
    if (left <= 2 * (size_t)PREFETCH_DISTANCE)
        return;
    const sc_frame *frame =
        sc_frame_at(work->frames, next[2 * (size_t)PREFETCH_DISTANCE].frames[0]);
    SC_PREFETCH(frame);
    SC_PREFETCH(&frame->ip);
    SC_PREFETCH(sc_frame_at(work->frames, next[PREFETCH_DISTANCE].frames[0])->name);
}

static void format_batch(void *context, const sc_sample_batch *batch, unsigned thread)
{
    const script *work = context;
    // Copies, so that threads do not write to one cache line all the time.
    frame_lines lines = work->lines[thread];
    sc_buffer text = work->texts[batch->slot];
    text.count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const sc_sample *sample = &batch->samples[i];
        prefetch(work, sample, batch->count - i);
        if (SC_UNLIKELY(work->style.perfs_form)) {
            sc_perf_printer_add(&work->perfs, sample, &text);
        } else {
            add_heading(work, sample, &text);
            add_frames(work, &lines, sample, &text);
        }
        const sc_trace_format *format = work->info->attrs.items[sample->event].trace_format;
        if (work->style.shows_trace_fields && format && sample->raw.size) {
            sc_buffer_repeat(&text, '\n', !sc_span_ends_with(sc_buffer_span(&text), "\n"));
            sc_trace_fields_add(&text, format, sample->raw);
        }
        sc_buffer_add_char(&text, '\n');
    }
    work->lines[thread] = lines;
    work->texts[batch->slot] = text;
}

static sc_error *write_batch(void *context, const sc_sample_batch *batch)
{
    const script *work = context;
    if (batch->count)
        sc_writer_write(work->writer, sc_buffer_span(&work->texts[batch->slot]));
    return sc_writer_check(work->writer);
}

sc_error *sc_script_write(const sc_session *session, sc_stream *stream, sc_script_style style,
                          sc_writer *writer)
{
    unsigned slots = sc_pipeline_slots(session->jobs);
    script work = {
        .frames = session->frames,
        .info = sc_stream_info(stream),
        .style = style,
        .writer = writer,
        .lines = sc_alloc_zeroed(session->jobs, sizeof *work.lines),
        .texts = sc_alloc_zeroed(slots, sizeof *work.texts),
    };
    if (style.perfs_form)
        work.perfs = sc_perf_printer_of(*style.perfs_form, work.info, work.frames);
    if (style.shows_header)
        sc_header_add(work.info, &writer->buffer);
    sc_error *error = sc_wording_run_and_warn(
        session, stream, &(sc_sample_consumer){format_batch, write_batch, &work});
    for (unsigned i = 0; i < session->jobs; i++) {
        SC_ARRAY_DEINIT(&work.lines[i].by_frame);
        sc_arena_deinit(&work.lines[i].arena);
    }
    for (unsigned i = 0; i < slots; i++)
        sc_buffer_deinit(&work.texts[i]);
    free(work.lines);
    free(work.texts);
    return error;
}
