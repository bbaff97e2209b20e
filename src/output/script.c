#include "output/script.h"

#include "base/workers.h"
#include "output/frame_lines.h"
#include "output/header.h"
#include "output/summary/wording.h"
#include "output/trace_fields.h"

typedef struct {
    const sc_recording_info *info;
    sc_script_style style;
    sc_perf_printer perfs;
    sc_writer *writer;
    sc_frame_lines *lines; // By thread.
    sc_buffer *texts;      // By slot.
} script;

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

static void format_batch(void *context, const sc_sample_batch *batch, unsigned thread)
{
    const script *work = context;
    sc_frame_lines *lines = &work->lines[thread];
    sc_frame_lines_begin(lines, batch);
    // A copy, so that threads do not write to one cache line all the time.
    sc_buffer text = work->texts[batch->slot];
    text.count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const sc_sample *sample = &batch->samples[i];
        if (SC_UNLIKELY(work->style.perfs_form)) {
            sc_perf_printer_add(&work->perfs, sample, &text);
        } else {
            add_heading(work, sample, &text);
            sc_frame_lines_add(lines, sample, &text);
        }
        const sc_trace_format *format = work->info->attrs.items[sample->event].trace_format;
        if (work->style.shows_trace_fields && format && sample->raw.size) {
            sc_buffer_repeat(&text, '\n', !sc_span_ends_with(sc_buffer_span(&text), "\n"));
            sc_trace_fields_add(&text, format, sample->raw);
        }
        sc_buffer_add_char(&text, '\n');
    }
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
        .info = sc_stream_info(stream),
        .style = style,
        .writer = writer,
        .lines = sc_alloc_zeroed(session->jobs, sizeof *work.lines),
        .texts = sc_alloc_zeroed(slots, sizeof *work.texts),
    };
    if (style.perfs_form)
        work.perfs = sc_perf_printer_of(*style.perfs_form, work.info, session->frames);
    for (unsigned i = 0; i < session->jobs; i++)
        work.lines[i].frames = session->frames;
    if (style.shows_header)
        sc_header_add(work.info, &writer->buffer);
    sc_error *error = sc_wording_run_and_warn(
        session, stream, &(sc_sample_consumer){format_batch, write_batch, &work});
    for (unsigned i = 0; i < session->jobs; i++)
        sc_frame_lines_deinit(&work.lines[i]);
    for (unsigned i = 0; i < slots; i++)
        sc_buffer_deinit(&work.texts[i]);
    free(work.lines);
    free(work.texts);
    return error;
}
