#include "symbols/java_positions.h"

#include "binary/dex_lines.h"
#include "binary/retrace.h"
#include "symbols/dex_files.h"

typedef struct {
    sc_names *names;
    const sc_frame *frame;
    const sc_placed_dex *placed;
    const sc_dex_method *method;
    sc_span class_name; // These two are as in the dex.
    sc_span own_name;
    sc_dex_lines lines;
    const sc_dex_line *row; // NULL if the address has none.
    sc_buffer text;
} lookup;

// What R8 and ProGuard put in the place of a file's name.
static bool is_placeholder(sc_span file)
{
    return !sc_span_contains(file, ".") || sc_span_starts_with(file, "r8-map-id-");
}

static const sc_name *take_text(lookup *state)
{
    const sc_name *name = sc_name_of(state->names, sc_buffer_span(&state->text));
    state->text.count = 0;
    return name;
}

// "a/b/File.kt" for a class "a.b.C".
static const sc_name *path_in_package(lookup *state, sc_span class_name, sc_span file,
                                      const char *suffix)
{
    sc_span package = {0};
    if (sc_span_split_last(class_name, '.', &package, &class_name))
        package.size++;
    for (size_t i = 0; i < package.size; i++)
        sc_buffer_add_char(&state->text, (char)(package.data[i] == '.' ? '/' : package.data[i]));
    sc_buffer_add(&state->text, file);
    sc_buffer_add_text(&state->text, suffix);
    return take_text(state);
}

static const sc_name *original_file(lookup *state, const sc_proguard *mapping,
                                    const sc_mapped_method *mapped, sc_span class_name)
{
    sc_span file = sc_proguard_source_file(mapping, class_name);
    if (!file.size && sc_span_equal(class_name, mapped->class_name) &&
        !is_placeholder(state->row->file))
        file = state->row->file;
    if (file.size)
        return is_placeholder(file) ? NULL : path_in_package(state, class_name, file, "");
    // R8 leaves the comment out where the file is named as Java would have it.
    sc_span package;
    sc_span simple_name = class_name;
    sc_span_split_last(class_name, '.', &package, &simple_name);
    return path_in_package(state, class_name, sc_span_next_field(&simple_name, '$'), ".java");
}

static sc_source_position original_function(lookup *state, const sc_original_frame *frame)
{
    sc_buffer_printf(&state->text, "%.*s.%.*s", SC_SPAN_ARGS(frame->class_name),
                     SC_SPAN_ARGS(frame->method));
    const sc_name *name = take_text(state);
    return (sc_source_position){name, name};
}

// Without a line of its own, a frame is still known to be in the method that all the lines are in.
static void retrace_method(lookup *state, const sc_mapped_method *mapped, sc_positions *out)
{
    sc_retraced retraced;
    for (size_t i = 0; i < state->lines.count; i++) {
        sc_retrace(mapped, state->own_name, state->lines.items[i].line, 0, &retraced);
        sc_source_position outermost = {0};
        if (retraced.count)
            outermost = original_function(state, &retraced.frames[retraced.count - 1]);
        out->count = outermost.function && (!i || outermost.function == out->items[0].function);
        if (!out->count)
            return;
        out->items[0] = outermost;
        out->is_synthesized = retraced.is_synthesized;
    }
}

static void retrace_line(lookup *state, const sc_proguard *mapping, const sc_mapped_method *mapped,
                         uint32_t outline_line, sc_positions *out)
{
    sc_retraced retraced;
    sc_retrace(mapped, state->own_name, state->row->line, outline_line, &retraced);
    for (; out->count < retraced.count; out->count++) {
        const sc_original_frame *frame = &retraced.frames[out->count];
        sc_source_position *position = &out->items[out->count];
        *position = original_function(state, frame);
        if (frame->line && !retraced.is_outline)
            position->file = original_file(state, mapping, mapped, frame->class_name);
        position->line = position->file ? frame->line : 0;
    }
    out->is_synthesized = retraced.is_synthesized || retraced.is_outline;
    if (retraced.is_outline && state->row->line <= UINT16_MAX)
        out->outline_line = (uint16_t)state->row->line;
}

static sc_line_outcome restore(lookup *state, const sc_proguard *mapping,
                               const sc_mapped_method *mapped, uint64_t vaddr, sc_positions *out)
{
    sc_span map_id = sc_proguard_comment_text(state->placed->r8_marker, "\"pg-map-id\"");
    if (map_id.size && mapped->map_id.size && !sc_span_equal(map_id, mapped->map_id))
        return SC_LINE_OTHER_MAPPING;
    if (state->row)
        retrace_line(state, mapping, mapped,
                     vaddr == state->frame->vaddr ? state->frame->outline_line : 0, out);
    else
        retrace_method(state, mapped, out);
    out->is_retraced = out->count > 0;
    return out->count && out->items[0].line ? SC_LINE_FOUND : SC_LINE_NOT_IN_MAPPING;
}

static sc_line_outcome describe(lookup *state, const sc_proguard *mapping, uint64_t vaddr,
                                sc_positions *out)
{
    sc_mapped_method mapped;
    if (mapping && sc_proguard_find(mapping, sc_name_span(state->frame->raw_name), &mapped))
        return restore(state, mapping, &mapped, vaddr, out);
    const sc_dex_line *row = state->row;
    if (!row || !row->line)
        return SC_LINE_NOT_IN_DEX;
    if (state->placed->r8_marker.size || is_placeholder(row->file))
        return mapping ? SC_LINE_NOT_IN_MAPPING : SC_LINE_NO_MAPPING;
    const sc_name *name = state->frame->raw_name;
    out->items[out->count++] = (sc_source_position){
        name, name, path_in_package(state, state->class_name, row->file, ""),
        sc_dex_line_of_inline_call(state->placed->dex, state->method, row->line)};
    return SC_LINE_FOUND;
}

sc_line_outcome sc_java_positions_find(sc_names *names, const sc_frame *frame, uint64_t vaddr,
                                       const sc_proguard *mapping, sc_positions *out)
{
    if (frame->flags & SC_FRAME_JIT)
        return SC_LINE_COMPILED_JAVA;
    bool is_exact = !(frame->flags & (SC_FRAME_METHOD_ONLY | SC_FRAME_HANDED_OVER));
    sc_line_outcome inexact =
        frame->flags & SC_FRAME_HANDED_OVER ? SC_LINE_COMPILED_JAVA : SC_LINE_SWITCH_INTERPRETER;
    lookup state = {names, frame, frame->code.dex};
    if (state.placed)
        state.method =
            sc_dex_find_named(state.placed->dex, frame->symbol_vaddr - state.placed->shift,
                              sc_name_span(frame->raw_name));
    if (!state.method)
        return is_exact ? SC_LINE_NO_DEX : inexact;
    sc_span_split_last(sc_name_span(frame->raw_name), '.', &state.class_name, &state.own_name);
    sc_dex_read_lines(state.placed->dex, state.method, &state.lines);
    for (size_t i = 0; is_exact && i < state.lines.count; i++)
        if (state.lines.items[i].address <= vaddr - state.placed->shift)
            state.row = &state.lines.items[i];
    sc_line_outcome outcome = describe(&state, mapping, vaddr, out);
    if (!state.row)
        outcome = is_exact ? SC_LINE_NOT_IN_DEX : inexact;
    SC_ARRAY_DEINIT(&state.lines);
    sc_buffer_deinit(&state.text);
    return outcome;
}
