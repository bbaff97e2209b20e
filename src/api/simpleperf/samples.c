// The calls that step through the samples.
#include "api/simpleperf/handle.h"

// The wrapper follows a dynamic field's 16-bit offset and length without knowing the raw size.
enum { FARTHEST_DYNAMIC_BYTE = 2 << 16 };

sc_abi_symbol sc_report_lib_symbol(sc_report_lib *lib, const scorch_frame *frame)
{
    sc_abi_mapping mapping = {frame->map_start, frame->map_end ? frame->map_end : UINT64_MAX,
                              frame->map_file_offset};
    sc_abi_symbol symbol = {
        .binary = sc_report_lib_text(lib, frame->binary),
        .vaddr = frame->vaddr,
        .name = sc_report_lib_text(lib, frame->name),
        .symbol_vaddr = frame->symbol_vaddr,
        .symbol_size = frame->symbol_size,
        .mapping = sc_arena_copy(&lib->arena, &mapping, sizeof mapping),
    };
    // Upstream makes up a symbol: one for each address, or one for all.
    if (!frame->raw_name) {
        bool is_per_address = lib->options.flags & SCORCH_NAME_ADDRESSES;
        symbol.symbol_vaddr = is_per_address ? frame->vaddr : 0;
        symbol.symbol_size = is_per_address ? 1 : UINT64_MAX;
    }
    return symbol;
}

static sc_abi_frame known_frame(sc_report_lib *lib, const scorch_frame *frame)
{
    uint32_t number = sc_map_number(&lib->known_frame_numbers, (uintptr_t)frame);
    if (number == lib->known_frames.count)
        SC_PUSH(&lib->known_frames, (sc_abi_frame){frame->ip, sc_report_lib_symbol(lib, frame)});
    return lib->known_frames.items[number];
}

static sc_abi_event convert_event(sc_report_lib *lib, const scorch_event *event)
{
    sc_abi_event converted = {.name = sc_report_lib_text(lib, event->name)};
    if (!event->field_count)
        return converted;
    sc_abi_field *fields = sc_arena_alloc(&lib->arena, event->field_count, sizeof *fields);
    uint64_t raw_size = 0;
    for (size_t i = 0; i < event->field_count; i++) {
        const scorch_field *field = &event->fields[i];
        fields[i] = (sc_abi_field){sc_report_lib_text(lib, field->name),
                                   field->offset,
                                   field->element_size,
                                   field->element_count,
                                   field->is_signed,
                                   field->is_dynamic};
        raw_size =
            SC_MAX(raw_size, field->offset + (uint64_t)field->element_size * field->element_count);
    }
    converted.raw_size = (uint32_t)SC_MIN(raw_size, UINT32_MAX);
    converted.field_count = (uint32_t)event->field_count;
    converted.fields = fields;
    return converted;
}

static sc_error *start(sc_report_lib *lib)
{
    SC_TRY(sc_report_lib_open(lib));
    lib->has_started = true;
    const scorch_info *info = scorch_reader_info(lib->reader);
    for (size_t i = 0; i < info->event_count; i++)
        SC_PUSH(&lib->events, convert_event(lib, info->events[i]));
    return NULL;
}

static const char *keep_raw(sc_report_lib *lib, const scorch_sample *sample)
{
    const sc_abi_event *event = &lib->events.items[sample->event->index];
    if (!sample->raw || !event->field_count || sample->raw_size < event->raw_size)
        return NULL;
    SC_EXTEND(&lib->raw, sample->raw_size + FARTHEST_DYNAMIC_BYTE);
    return memcpy(lib->raw.items, sample->raw, sample->raw_size);
}

static void make_current(sc_report_lib *lib, const scorch_sample *sample)
{
    lib->callers.count = 0;
    for (size_t level = 1; level < sample->depth; level++)
        SC_PUSH(&lib->callers, known_frame(lib, sample->frames[level]));
    lib->counters.count = 0;
    for (size_t i = 0; i < sample->counter_count; i++) {
        const scorch_counter *counter = &sample->counters[i];
        const char *name = lib->events.items[counter->event->index].name;
        SC_PUSH(&lib->counters, (sc_abi_counter){name, counter->id, counter->total});
    }
    lib->current = (sc_current_sample){
        .sample.ip = sample->frames[0]->ip,
        .sample.pid = sample->thread.pid,
        .sample.tid = sample->thread.tid,
        .sample.thread_name = sc_report_lib_text(lib, sample->thread.name),
        .sample.time_ns = sample->time_ns,
        .sample.in_kernel = sample->in_kernel,
        .sample.cpu = sample->cpu,
        .sample.period = sample->weight,
        .sample.data_address = sample->data_address,
        .event = lib->events.items[sample->event->index],
        .leaf = known_frame(lib, sample->frames[0]).symbol,
        .callers = {(uint32_t)lib->callers.count, lib->callers.items},
        .counters = {lib->counters.count, lib->counters.items},
        .process_name = sc_report_lib_text(lib, sample->process_name),
        .raw = keep_raw(lib, sample),
    };
}

static sc_error *advance(sc_report_lib *lib, const void *argument SC_UNUSED)
{
    if (!lib->has_started)
        SC_TRY(start(lib));
    const scorch_sample *sample;
    scorch_error outcome;
    lib->has_ended = scorch_reader_next(lib->reader, &sample, &outcome) != SCORCH_OK;
    if (!lib->has_ended)
        make_current(lib, sample);
    return sc_report_lib_error(&outcome);
}

const sc_abi_sample *GetNextSample(sc_report_lib *lib)
{
    return sc_report_lib_run(lib, advance, NULL) && !lib->has_ended ? &lib->current.sample : NULL;
}

const sc_abi_event *GetEventOfCurrentSample(sc_report_lib *lib)
{
    return &lib->current.event;
}

const sc_abi_symbol *GetSymbolOfCurrentSample(sc_report_lib *lib)
{
    return &lib->current.leaf;
}

const sc_abi_callers *GetCallChainOfCurrentSample(sc_report_lib *lib)
{
    return &lib->current.callers;
}

const sc_abi_counters *GetEventCountersOfCurrentSample(sc_report_lib *lib)
{
    return &lib->current.counters;
}

const char *GetTracingDataOfCurrentSample(sc_report_lib *lib)
{
    return lib->current.raw;
}

const char *GetProcessNameOfCurrentSample(sc_report_lib *lib)
{
    return lib->current.process_name ? lib->current.process_name : "unknown";
}
