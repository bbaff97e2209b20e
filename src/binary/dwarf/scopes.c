#include "binary/dwarf/scopes.h"

#include "binary/dwarf/format.h"
#include "binary/dwarf/ranges.h"
#include "binary/dwarf/source_position.h"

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

// Returns the new scope, or `caller` if the entry has no code.
static uint32_t add_scope(builder *state, const sc_dwarf_entry *entry, uint64_t offset,
                          uint32_t caller)
{
    uint32_t number = (uint32_t)state->scopes->list.count;
    if (!sc_dwarf_entry_ranges(state->unit, entry, number, &state->ranges))
        return caller;
    sc_file_line call = {number_in(entry, SC_FIELD_CALL_FILE, UINT32_MAX),
                         number_in(entry, SC_FIELD_CALL_LINE, 0)};
    SC_PUSH(&state->scopes->list, (sc_scope){offset, call, caller});
    return number;
}

static void read_scopes(builder *state, uint64_t offset)
{
    const sc_dwarf_unit *unit = state->unit;
    const sc_dwarf_layouts *layouts = sc_dwarf_unit_layouts(unit);
    sc_cursor entries = sc_cursor_at(unit->bytes, offset);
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
            return;
        offset = unit->bytes.size - entries.left;
    }
}

sc_scopes *sc_scopes_create(sc_dwarf_place function)
{
    builder state = {function.unit, SC_NEW(sc_scopes)};
    read_scopes(&state, function.offset);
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
