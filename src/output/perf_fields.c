#include "output/perf_fields.h"

#include <inttypes.h>

#include "recording/format.h"

enum { NS_PER_S = 1000000000, NS_PER_US = 1000 };

unsigned sc_perf_field_named(sc_span name)
{
    sc_span rest = sc_span_of(SC_PERF_FIELD_NAMES);
    for (unsigned field = 1; rest.size; field <<= 1)
        if (sc_span_equal(sc_span_next_field(&rest, ','), name))
            return field;
    return 0;
}

sc_perf_printer sc_perf_printer_of(sc_perf_choice choice, const sc_recording_info *info,
                                   const sc_frames *frames)
{
    sc_perf_printer printer = {choice, info, frames};
    for (size_t i = 0; i < info->attrs.count; i++)
        printer.event_width = SC_MAX(printer.event_width, (int)strlen(info->attrs.items[i].name));
    return printer;
}

static bool has_chains(const sc_perf_printer *printer, const sc_attr *attr)
{
    return !printer->choice.hides_chains &&
           (printer->info->recorder->names_frames ||
            (attr->sample_type & (SC_FIELD_CALLCHAIN | SC_FIELD_STACK_USER)));
}

static unsigned fields_of(const sc_perf_printer *printer, const sc_attr *attr)
{
    unsigned fields = SC_PERF_COMM | SC_PERF_TID | SC_PERF_TIME | SC_PERF_EVENT;
    if (attr->sample_type & SC_FIELD_CPU)
        fields |= SC_PERF_CPU;
    if (attr->type != SC_TYPE_TRACEPOINT)
        fields |= SC_PERF_PERIOD;
    if (attr->type != SC_TYPE_TRACEPOINT || has_chains(printer, attr))
        fields |= SC_PERF_IP | SC_PERF_SYM | SC_PERF_SYMOFF | SC_PERF_DSO;
    return (fields & ~printer->choice.removed) | printer->choice.added;
}

static void add_thread(const sc_thread *thread, unsigned fields, bool is_padded, sc_buffer *out)
{
    int32_t pid = (int32_t)thread->pid;
    int32_t tid = (int32_t)thread->tid;
    if (fields & SC_PERF_COMM)
        sc_buffer_printf(out, "%*s ", is_padded ? 16 : 0, thread->name->text);
    if ((fields & SC_PERF_PID) && (fields & SC_PERF_TID))
        sc_buffer_printf(out, "%5" PRId32 "/%-5" PRId32 " ", pid, tid);
    else if (fields & (SC_PERF_PID | SC_PERF_TID))
        sc_buffer_printf(out, "%5" PRId32 " ", fields & SC_PERF_PID ? pid : tid);
}

static void add_moment(const sc_perf_printer *printer, const sc_sample *sample, unsigned fields,
                       sc_buffer *out)
{
    bool in_ns = printer->choice.shows_ns;
    if (fields & SC_PERF_CPU)
        sc_buffer_printf(out, "[%03" PRIu32 "] ", sample->cpu);
    if (fields & SC_PERF_TIME)
        sc_buffer_printf(out, "%5" PRIu64 ".%0*" PRIu64 ": ", sample->time_ns / NS_PER_S,
                         in_ns ? 9 : 6, sample->time_ns % NS_PER_S / (in_ns ? 1 : NS_PER_US));
    if (fields & SC_PERF_PERIOD)
        sc_buffer_printf(out, "%10" PRIu64 " ", sample->weight);
    if (fields & SC_PERF_EVENT)
        sc_buffer_printf(out, "%*s: ", printer->event_width,
                         printer->info->attrs.items[sample->event].name);
    if (fields & SC_PERF_ADDR)
        sc_buffer_printf(out, "%16" PRIx64, sample->data_address);
}

static void add_frame(const sc_frame *frame, uint64_t address, unsigned fields, sc_buffer *out)
{
    sc_buffer_printf(out, "%16" PRIx64, address);
    if (fields & SC_PERF_SYM) {
        sc_buffer_add_char(out, ' ');
        sc_buffer_add(out, frame->raw_name ? sc_name_span(frame->name) : sc_span_of("[unknown]"));
        if ((fields & SC_PERF_SYMOFF) && frame->symbol_vaddr && frame->vaddr >= frame->symbol_vaddr)
            sc_buffer_printf(out, "+0x%" PRIx64, frame->vaddr - frame->symbol_vaddr);
    }
    if (frame->flags & SC_FRAME_INLINED)
        sc_buffer_add_text(out, " (inlined)");
    else if (fields & SC_PERF_DSO)
        sc_buffer_printf(out, " (%s)",
                         frame->binary->kind == SC_BINARY_UNKNOWN ? "[unknown]"
                                                                  : frame->binary->shown->text);
    if ((fields & SC_PERF_SRCLINE) && frame->source_file)
        sc_buffer_printf(out, "\n  %.*s:%" PRIu32,
                         SC_SPAN_ARGS(sc_span_base_name(sc_name_span(frame->source_file))),
                         frame->source_line);
}

// In a chain, perf gives the place in a program's file, and not in memory.
static uint64_t address_in_chain(const sc_frame *frame)
{
    bool is_in_file = frame->binary->kind == SC_BINARY_ELF && frame->map_end;
    return is_in_file ? frame->ip - frame->map_start + frame->map_file_offset : frame->ip;
}

void sc_perf_printer_add(const sc_perf_printer *printer, const sc_sample *sample, sc_buffer *out)
{
    const sc_attr *attr = &printer->info->attrs.items[sample->event];
    unsigned fields = fields_of(printer, attr);
    bool shows_chain = (fields & SC_PERF_IP) && has_chains(printer, attr);
    add_thread(sample->thread, fields, !shows_chain, out);
    add_moment(printer, sample, fields, out);
    if (!(fields & SC_PERF_IP))
        return;
    sc_buffer_add_char(out, shows_chain ? '\n' : ' ');
    if (!shows_chain) {
        const sc_frame *frame = sc_frame_at(printer->frames, sample->frames[0]);
        add_frame(frame, frame->ip, fields, out);
    }
    for (uint32_t level = 0; shows_chain && level < sample->depth; level++) {
        const sc_frame *frame = sc_frame_at(printer->frames, sample->frames[level]);
        sc_buffer_add_char(out, '\t');
        add_frame(frame, address_in_chain(frame), fields, out);
        sc_buffer_add_char(out, '\n');
    }
}
