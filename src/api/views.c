#include "api/views.h"

_Static_assert((int)SCORCH_BUILD_ID_SIZE == (int)SC_BUILD_ID_SIZE, "build ids are copied whole");
_Static_assert((int)SCORCH_FRAME_KERNEL == (int)SC_FRAME_KERNEL &&
                   (int)SCORCH_FRAME_INTERPRETED == (int)SC_FRAME_INTERPRETED &&
                   (int)SCORCH_FRAME_JIT == (int)SC_FRAME_JIT &&
                   (int)SCORCH_FRAME_INLINED == (int)SC_FRAME_INLINED,
               "the flags of frames are copied as they are");

enum {
    PUBLIC_FRAME_FLAGS = SC_FRAME_KERNEL | SC_FRAME_INTERPRETED | SC_FRAME_JIT | SC_FRAME_INLINED
};

static void view_fields(sc_arena *arena, const sc_trace_format *format, scorch_event *event)
{
    scorch_field *fields = sc_arena_alloc(arena, format->field_count, sizeof *fields);
    for (size_t i = 0; i < format->field_count; i++) {
        const sc_trace_field *field = &format->fields[i];
        fields[i] = (scorch_field){field->name,          field->offset,    field->element_size,
                                   field->element_count, field->is_signed, field->is_dynamic};
    }
    event->fields = fields;
    event->field_count = format->field_count;
}

static void view_events(sc_views *views, const sc_stream *stream)
{
    const sc_recording_info *info = sc_stream_info(stream);
    const scorch_event **events =
        (const scorch_event **)sc_arena_alloc(&views->arena, info->attrs.count, sizeof(void *));
    for (uint32_t i = 0; i < info->attrs.count; i++) {
        const sc_attr *attr = &info->attrs.items[i];
        scorch_event *event = SC_ARENA_NEW(&views->arena, scorch_event);
        *event = (scorch_event){
            .name = attr->name, .index = i, .is_time = sc_stream_weighs_time(stream, i)};
        if (attr->trace_format)
            view_fields(&views->arena, attr->trace_format, event);
        events[i] = event;
    }
    views->info.events = events;
    views->info.event_count = info->attrs.count;
}

static void view_build_ids(sc_views *views, const sc_recording_info *info)
{
    scorch_build_id *ids = sc_arena_alloc(&views->arena, info->build_ids.count, sizeof *ids);
    for (size_t i = 0; i < info->build_ids.count; i++) {
        ids[i].path = info->build_ids.items[i].path;
        memcpy(ids[i].bytes, info->build_ids.items[i].id.bytes, sizeof ids[i].bytes);
    }
    views->info.build_ids = ids;
    views->info.build_id_count = info->build_ids.count;
}

static const char **new_texts(sc_views *views, size_t count)
{
    return (const char **)sc_arena_alloc_zeroed(&views->arena, count + 1, sizeof(char *));
}

void sc_view_info(sc_views *views, const sc_stream *stream)
{
    const sc_recording_info *info = sc_stream_info(stream);
    const char **words = new_texts(views, info->command_line.count);
    for (size_t i = 0; i < info->command_line.count; i++)
        words[i] = info->command_line.items[i];
    const char **meta = new_texts(views, 2 * info->meta.count);
    for (size_t i = 0; i < info->meta.count; i++) {
        meta[2 * i] = info->meta.items[i].key;
        meta[2 * i + 1] = info->meta.items[i].value;
    }
    views->info = (scorch_info){
        .machine = info->machine,
        .os_release = info->os_release,
        .command_line = words,
        .meta = meta,
        .traces_off_cpu = info->traces_off_cpu || sc_stream_wait_plan(stream)->has_modes,
    };
    view_events(views, stream);
    view_build_ids(views, info);
}

const scorch_frame *sc_view_frame(sc_views *views, const sc_frames *frames, sc_frame_id id)
{
    SC_EXTEND(&views->frame_by_id, (size_t)id.index + 1);
    if (views->frame_by_id.items[id.index])
        return views->frame_by_id.items[id.index];
    const sc_frame *frame = sc_frame_at(frames, id);
    scorch_frame view = {
        .name = frame->name->text,
        .raw_name = frame->raw_name ? frame->raw_name->text : NULL,
        .binary = frame->binary->shown->text,
        .source_file = frame->source_file ? frame->source_file->text : NULL,
        .source_line = frame->source_line,
        .flags = frame->flags & PUBLIC_FRAME_FLAGS,
        .ip = frame->ip,
        .vaddr = frame->vaddr,
        .symbol_vaddr = frame->symbol_vaddr,
        .symbol_size = frame->symbol_size,
        .map_start = frame->map_start,
        .map_end = frame->map_end,
        .map_file_offset = frame->map_file_offset,
    };
    return views->frame_by_id.items[id.index] = sc_arena_copy(&views->arena, &view, sizeof view);
}

scorch_thread sc_view_thread(const sc_thread *thread)
{
    return (scorch_thread){thread->pid, thread->tid, thread->name->text};
}

const scorch_sample *sc_view_sample(sc_views *views, const sc_frames *frames,
                                    const sc_sample *sample)
{
    views->stack.count = 0;
    for (size_t level = 0; level < sample->depth; level++)
        SC_PUSH(&views->stack, sc_view_frame(views, frames, sample->frames[level]));
    views->counters.count = 0;
    for (size_t i = 0; i < sample->counter_count; i++) {
        const sc_counter *counter = &sample->counters[i];
        SC_PUSH(&views->counters,
                (scorch_counter){views->info.events[counter->event], counter->id, counter->total});
    }
    views->sample = (scorch_sample){
        .event = views->info.events[sample->event],
        .thread = sc_view_thread(sample->thread),
        .process_name = sample->process_name->text,
        .time_ns = sample->time_ns,
        .weight = sample->weight,
        .data_address = sample->data_address,
        .cpu = sample->cpu,
        .in_kernel = sample->flags & SC_SAMPLE_IN_KERNEL,
        .off_cpu = sample->flags & SC_SAMPLE_OFF_CPU,
        .frames = views->stack.items,
        .depth = views->stack.count,
        .counters = views->counters.items,
        .counter_count = views->counters.count,
        .raw = sample->raw.size ? sample->raw.data : NULL,
        .raw_size = sample->raw.size,
    };
    return &views->sample;
}

void sc_views_deinit(sc_views *views)
{
    sc_arena_deinit(&views->arena);
    SC_ARRAY_DEINIT(&views->frame_by_id);
    SC_ARRAY_DEINIT(&views->stack);
    SC_ARRAY_DEINIT(&views->counters);
}
