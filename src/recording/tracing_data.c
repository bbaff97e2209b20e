#include "recording/tracing_data.h"

#include "base/cursor.h"
#include "base/lines.h"

// The number in a part such as " offset:8".
static bool read_attribute(sc_span part, const char *key, uint64_t *out)
{
    part = sc_span_trim(part);
    return sc_span_starts_with(part, key) &&
           sc_span_parse_u64(sc_span_trim(sc_span_skip(part, strlen(key))), out);
}

// Some kernels give a bound by name, as in "char comm[TASK_COMM_LEN]". perf still shows text.
static bool is_text_of_perf(const sc_catalog *catalog, sc_span declaration)
{
    return catalog->info.recorder->events.shows_any_chars &&
           sc_span_starts_with(declaration, "char ");
}

// `line` is what follows "field:", as in "char comm[16]; offset:8; size:16; signed:0;".
static bool read_field(sc_catalog *catalog, sc_span line, sc_trace_field *out)
{
    sc_span declaration = sc_span_trim(sc_span_next_field(&line, ';'));
    uint64_t offset = 0;
    uint64_t size = 0;
    uint64_t is_signed = 0;
    if (!read_attribute(sc_span_next_field(&line, ';'), "offset:", &offset) ||
        !read_attribute(sc_span_next_field(&line, ';'), "size:", &size))
        return false;
    read_attribute(sc_span_next_field(&line, ';'), "signed:", &is_signed); // Absent in old kernels.

    sc_span name = declaration;
    sc_span type;
    sc_span bound;
    uint64_t count = 1;
    if (sc_span_ends_with(name, "]") && sc_span_split_last(name, '[', &name, &bound) &&
        (!sc_span_parse_u64(sc_span_head(bound, bound.size - 1), &count) || !count))
        count = is_text_of_perf(catalog, declaration) ? size : 1;
    sc_span_split_last(sc_span_trim(name), ' ', &type, &name);
    if (!size || size % count || size > UINT16_MAX || offset > UINT16_MAX)
        return false;
    *out = (sc_trace_field){
        .name = sc_catalog_keep(catalog, name),
        .offset = (uint32_t)offset,
        .element_size = (uint32_t)(size / count),
        .element_count = (uint32_t)count,
        .is_signed = is_signed != 0,
        .is_dynamic = sc_span_starts_with(declaration, "__data_loc char[]"),
        .is_relative = sc_span_starts_with(declaration, "__rel_loc char[]"),
    };
    return true;
}

static void read_format(sc_catalog *catalog, sc_span system, sc_span text)
{
    enum { MOST_SYSTEM_BYTES = 255 }; // It is a folder's name, and is copied for every event.
    SC_ARRAY(sc_trace_field) fields = {0};
    sc_trace_format format = {0};
    sc_span name = {0};
    sc_span line;
    for (sc_lines lines = sc_lines_of(text); sc_lines_next(&lines, &line);) {
        sc_span key = sc_span_next_field(&line, ':');
        sc_trace_field field;
        if (sc_span_is(key, "name"))
            name = sc_span_trim(line);
        else if (sc_span_is(key, "ID") && !sc_span_parse_u64(sc_span_trim(line), &format.id))
            name.size = 0;
        else if (sc_span_is(key, "field") && read_field(catalog, line, &field))
            SC_PUSH(&fields, field);
    }
    if (name.size) {
        system = sc_span_head(system, MOST_SYSTEM_BYTES);
        char *full_name = sc_format("%.*s:%.*s", SC_SPAN_ARGS(system), SC_SPAN_ARGS(name));
        format.name = sc_catalog_keep(catalog, sc_span_of(full_name));
        free(full_name);
        format.fields =
            sc_arena_copy(&catalog->arena, fields.items, fields.count * sizeof *fields.items);
        format.field_count = fields.count;
        SC_PUSH(&catalog->trace_formats, format);
    }
    SC_ARRAY_DEINIT(&fields);
}

static void read_system(sc_catalog *catalog, sc_cursor *cursor, sc_span system)
{
    for (uint32_t left = sc_cursor_u32(cursor); left && !cursor->overran; left--)
        read_format(catalog, system, sc_cursor_bytes(cursor, sc_cursor_u64(cursor)));
}

bool sc_tracing_data_read(sc_catalog *catalog, sc_span data)
{
    sc_cursor cursor = sc_cursor_of(data);
    if (!sc_span_is(sc_cursor_bytes(&cursor, 10), "\x17\x08\x44tracing"))
        return false;
    sc_cursor_cstring(&cursor); // The version.
    sc_cursor_skip(&cursor, 6); // The byte order, and the sizes of a long and of a page.
    for (int header = 0; header < 2; header++) {
        sc_cursor_cstring(&cursor);
        sc_cursor_skip(&cursor, sc_cursor_u64(&cursor));
    }
    read_system(catalog, &cursor, sc_span_of("ftrace"));
    for (uint32_t left = sc_cursor_u32(&cursor); left && !cursor.overran; left--)
        read_system(catalog, &cursor, sc_cursor_cstring(&cursor));
    return !cursor.overran;
}
