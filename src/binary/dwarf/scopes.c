#include "binary/dwarf/scopes.h"

#include "binary/dwarf/format.h"
#include "binary/dwarf/ranges.h"
#include "binary/dwarf/source_position.h"
#include "binary/elf/window.h"

enum { USUAL_FUNCTION_SIZE = 8 << 10 };

typedef struct {
    const sc_dwarf_unit *unit;
    sc_scopes *scopes;
    sc_range_entries ranges;
} builder;

static uint32_t number_in(const sc_dwarf_entry *entry, sc_dwarf_field field, uint32_t otherwise)
{
    sc_dwarf_value value = sc_dwarf_entry_get(entry, field);
    return value.kind == SC_VALUE_NUMBER ? (uint32_t)value.number : otherwise;
}

// All the calls of one function refer to one entry.
static sc_dwarf_place function_of(const sc_dwarf_unit *unit, const sc_dwarf_entry *entry,
                                  uint64_t offset)
{
    sc_dwarf_place origin = sc_dwarf_reference(unit, sc_dwarf_entry_get(entry, SC_FIELD_ORIGIN));
    bool has_name = sc_dwarf_entry_has(entry, SC_FIELD_LINKAGE_NAME) ||
                    sc_dwarf_entry_has(entry, SC_FIELD_NAME);
    return origin.unit && !has_name ? origin : (sc_dwarf_place){unit, offset};
}

// A call may say nothing of its code, as in strict DWARF 2, and still be the caller of others.
static uint32_t add_scope(builder *state, const sc_dwarf_entry *entry, uint64_t offset,
                          uint32_t caller)
{
    uint32_t number = (uint32_t)state->scopes->list.count;
    (void)sc_dwarf_entry_ranges(state->unit, entry, number, &state->ranges);
    sc_file_line call = {number_in(entry, SC_FIELD_CALL_FILE, UINT32_MAX),
                         number_in(entry, SC_FIELD_CALL_LINE, 0)};
    SC_PUSH(&state->scopes->list,
            (sc_scope){function_of(state->unit, entry, offset), call, caller});
    return number;
}

// `bytes` begin with the function's entry, at `start` in the unit. False if they end too soon.
static bool read_scopes(builder *state, sc_span bytes, uint64_t start)
{
    const sc_dwarf_layouts *layouts = sc_dwarf_unit_layouts(state->unit);
    sc_cursor entries = sc_cursor_of(bytes);
    uint64_t offset = start;
    uint32_t inside[SC_MOST_INLINE_LEVELS]; // The scope of each open list of children.
    size_t depth = 0;
    sc_dwarf_entry entry;
    while (sc_dwarf_entry_read(&entries, layouts, &entry)) {
        // A function nested in this one has scopes of its own.
        bool is_ours = depth && depth <= SC_COUNT(inside) && entry.tag != DW_TAG_subprogram;
        uint32_t scope = is_ours ? inside[depth - 1] : SC_NO_RANGE;
        if (!depth || (entry.tag == DW_TAG_inlined_subroutine && scope != SC_NO_RANGE))
            scope = add_scope(state, &entry, offset, scope);
        if (entry.has_children && depth++ < SC_COUNT(inside))
            inside[depth - 1] = scope;
        if (!depth || (!entry.tag && !--depth))
            return true;
        offset = start + bytes.size - entries.left;
    }
    return false;
}

sc_scopes *sc_scopes_create(sc_dwarf_place function, size_t size_hint)
{
    builder state = {function.unit, SC_NEW(sc_scopes)};
    sc_elf_window window = sc_elf_window_on(function.unit->file->elf,
                                            sc_span_skip(function.unit->bytes, function.offset),
                                            SC_MAX(size_hint, USUAL_FUNCTION_SIZE));
    while (!state.scopes->is_whole && sc_elf_window_widen(&window)) {
        state.scopes->list.count = state.ranges.count = 0;
        state.scopes->is_whole = read_scopes(&state, window.bytes, function.offset);
    }
    sc_elf_window_deinit(&window);
    sc_range_table_fill(&state.scopes->scope_at, &state.ranges);
    SC_ARRAY_DEINIT(&state.ranges);
    return state.scopes;
}

void sc_scopes_destroy(sc_scopes *scopes)
{
    if (!scopes)
        return;
    SC_ARRAY_DEINIT(&scopes->list);
    sc_range_table_deinit(&scopes->scope_at);
    free(scopes);
}
