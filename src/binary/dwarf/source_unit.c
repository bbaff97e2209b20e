#include "binary/dwarf/source_unit.h"

#include "binary/dwarf/functions.h"
#include "binary/dwarf/split.h"

struct sc_source_unit {
    const sc_dwarf_unit *unit;
    sc_function_names *names;
    sc_split_unit split;
    sc_function_index functions;
    sc_once lines_once;
    sc_line_table lines;
};

sc_source_unit *sc_source_unit_create(const sc_dwarf_unit *unit, sc_function_names *names,
                                      sc_companion_finder finder)
{
    sc_source_unit *source = SC_NEW(sc_source_unit);
    source->unit = unit;
    source->names = names;
    sc_split_unit_init(&source->split, unit, finder);
    return source;
}

void sc_source_unit_destroy(sc_source_unit *source)
{
    if (!source)
        return;
    sc_line_table_deinit(&source->lines);
    sc_function_index_deinit(&source->functions);
    sc_split_unit_deinit(&source->split);
    free(source);
}

bool sc_source_unit_lacks(const sc_source_unit *source, sc_companion *out)
{
    return !source->split.unit && sc_split_file_of(source->unit, out);
}

static sc_source_position position_of(sc_source_unit *source, sc_scope *scope, sc_file_line place)
{
    sc_source_position position = {
        .file = sc_line_header_file(&source->lines.header, place.file, source->names->names),
        .line = place.line,
    };
    if (!scope)
        return position;
    if (!scope->name) // Threads that race here store the same value.
        scope->name = sc_function_name_of(source->names, scope->function);
    const sc_function_name *name = scope->name;
    position.function = name->readable;
    position.raw_function = name->raw;
    return position;
}

size_t sc_source_unit_find(sc_source_unit *source, uint64_t vaddr, sc_source_position *out,
                           size_t capacity, const char **out_damaged)
{
    if (sc_once_begin(&source->lines_once)) {
        sc_line_table_read(&source->lines, source->unit);
        sc_once_end(&source->lines_once);
    }
    sc_file_line place = {.file = UINT32_MAX};
    bool has_line = sc_line_table_find(&source->lines, vaddr, &place);
    const sc_dwarf_unit *described = source->split.unit ? source->split.unit : source->unit;
    bool has_damaged_entries;
    sc_scopes *scopes =
        sc_function_index_find(&source->functions, described, vaddr, &has_damaged_entries);
    if (described->file->sections.damaged)
        *out_damaged = described->file->sections.damaged;
    else if (has_damaged_entries)
        *out_damaged = ".debug_info";
    else if (source->lines.is_damaged)
        *out_damaged = ".debug_line";
    uint32_t level = scopes ? sc_range_table_find(&scopes->scope_at, vaddr) : SC_NO_RANGE;
    if (!capacity || (level == SC_NO_RANGE && !has_line))
        return 0;
    if (level == SC_NO_RANGE) {
        *out = position_of(source, NULL, place);
        return 1;
    }
    size_t count = 0;
    while (level != SC_NO_RANGE) {
        sc_scope *scope = &scopes->list.items[level];
        count += count < capacity;
        out[count - 1] = position_of(source, scope, place);
        place = scope->call;
        level = scope->caller;
    }
    return count;
}
