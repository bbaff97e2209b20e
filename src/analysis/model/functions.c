#include "analysis/model/functions.h"

#include "base/workers.h"
#include "binary/short_name.h"
#include "samples/frames/patterns.h"

enum { FUNCTIONS_PER_TASK = 1024 };

static sc_function function_of(const sc_session *session, const sc_frame *frame)
{
    bool has_label = frame->raw_name || session->rules.frames.unnamed != SC_UNNAMED_UNKNOWN;
    return (sc_function){
        .name = has_label ? frame->name : sc_name_of_text(session->names, SC_UNNAMED_FUNCTION),
        .library = sc_name_of(session->names, sc_library_of(frame->binary)),
        .path = frame->binary->shown,
        .kind = sc_code_kind_of(frame),
        .is_named = frame->raw_name != NULL,
        .is_inlined = frame->flags & SC_FRAME_INLINED,
    };
}

// The order of frames depends on scheduling, so the result must not.
static void join(sc_function *known, const sc_function *other)
{
    known->path = known->path == other->path ? known->path : known->library;
    known->kind = SC_MAX(known->kind, other->kind);
    known->is_named |= other->is_named;
    known->is_inlined &= other->is_inlined;
}

static void describe(void *context, size_t task, unsigned thread SC_UNUSED)
{
    const sc_functions *functions = context;
    sc_buffer label = {0};
    size_t end = SC_MIN((task + 1) * FUNCTIONS_PER_TASK, functions->list.count);
    for (size_t i = task * FUNCTIONS_PER_TASK; i < end; i++) {
        sc_function *function = &functions->list.items[i];
        label.count = 0;
        sc_short_name(sc_name_span(function->name), &label);
        bool is_same = sc_span_equal(sc_buffer_span(&label), sc_name_span(function->name));
        function->short_name =
            is_same ? function->name : sc_name_of(functions->names, sc_buffer_span(&label));
        function->origin =
            sc_origin_of(sc_name_span(function->name), sc_name_span(function->short_name),
                         sc_name_span(function->path), function->kind);
    }
    sc_buffer_deinit(&label);
}

void sc_functions_init(sc_functions *functions, const sc_session *session,
                       const sc_renaming *renaming)
{
    uint32_t frame_count = sc_frames_count(session->frames);
    *functions =
        (sc_functions){.of_frame = sc_alloc(frame_count, sizeof(uint32_t)), session->names};
    for (uint32_t i = 0; i < frame_count; i++) {
        const sc_frame *frame = sc_frame_at(session->frames, (sc_frame_id){i});
        sc_function function = function_of(session, frame);
        if (renaming)
            renaming->rename(renaming->context, frame, &function);
        uint32_t number = sc_map_number(&functions->numbers,
                                        sc_map_key(function.name->index, function.library->index));
        if (number == functions->list.count)
            SC_PUSH(&functions->list, function);
        join(&functions->list.items[number], &function);
        functions->of_frame[i] = number;
    }
    sc_parallel_for(session->jobs,
                    (functions->list.count + FUNCTIONS_PER_TASK - 1) / FUNCTIONS_PER_TASK, describe,
                    functions);
}

void sc_functions_deinit(sc_functions *functions)
{
    SC_ARRAY_DEINIT(&functions->list);
    free(functions->of_frame);
    sc_map_deinit(&functions->numbers);
}

const uint32_t *sc_functions_find(const sc_functions *functions, const sc_name *name,
                                  const sc_binary *binary)
{
    const sc_name *library = sc_name_of(functions->names, sc_library_of(binary));
    return sc_map_find(&functions->numbers, sc_map_key(name->index, library->index));
}

int sc_function_compare(const sc_function *a, const sc_function *b)
{
    int order = sc_name_compare(a->name, b->name);
    return order ? order : sc_name_compare(a->library, b->library);
}
