#include "binary/dwarf/entry.h"

#include "binary/dwarf/format.h"

// Real entries have twenty at most. Steps that read no bytes could make a short file slow.
enum { MOST_STEPS = 255 };
enum { LARGEST_SHORT_CODE = 0x3fff }; // In two bytes of LEB128.

struct sc_dwarf_step {
    uint8_t skip; // Bytes before the value.
    sc_dwarf_form form;
    uint8_t field;
    uint32_t constant; // The value of a form that has no bytes; those that are wanted are small.
};

struct sc_dwarf_layout {
    uint64_t code;
    uint32_t first_step;
    uint32_t present;
    uint16_t tag;
    uint8_t last_skip;
    uint8_t step_count;
    bool has_children;
};

// How to pass an entry without reading it. Both count from the end of its code.
struct sc_dwarf_shortcut {
    uint8_t distance; // To the next entry, or to the four bytes of its sibling's offset.
    uint8_t way;
};

enum { MUST_READ, BY_SIZE, BY_SIBLING };

static const struct {
    uint16_t attribute;
    uint8_t field;
} fields[] = {
    {DW_AT_name, SC_FIELD_NAME},
    {DW_AT_linkage_name, SC_FIELD_LINKAGE_NAME},
    {DW_AT_MIPS_linkage_name, SC_FIELD_LINKAGE_NAME},
    {DW_AT_abstract_origin, SC_FIELD_ORIGIN},
    {DW_AT_specification, SC_FIELD_SPECIFICATION},
    {DW_AT_low_pc, SC_FIELD_LOW_PC},
    {DW_AT_high_pc, SC_FIELD_HIGH_PC},
    {DW_AT_ranges, SC_FIELD_RANGES},
    {DW_AT_call_file, SC_FIELD_CALL_FILE},
    {DW_AT_call_line, SC_FIELD_CALL_LINE},
    {DW_AT_stmt_list, SC_FIELD_LINES},
    {DW_AT_comp_dir, SC_FIELD_FOLDER},
    {DW_AT_str_offsets_base, SC_FIELD_TEXT_BASE},
    {DW_AT_addr_base, SC_FIELD_ADDRESS_BASE},
    {DW_AT_GNU_addr_base, SC_FIELD_ADDRESS_BASE},
    {DW_AT_rnglists_base, SC_FIELD_RANGES_BASE},
    {DW_AT_GNU_ranges_base, SC_FIELD_SPLIT_RANGES_BASE},
    {DW_AT_dwo_name, SC_FIELD_SPLIT_NAME},
    {DW_AT_GNU_dwo_name, SC_FIELD_SPLIT_NAME},
    {DW_AT_GNU_dwo_id, SC_FIELD_SPLIT_ID},
};

static bool describes_code(uint16_t tag)
{
    return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine ||
           tag == DW_TAG_compile_unit || tag == DW_TAG_partial_unit || tag == DW_TAG_skeleton_unit;
}

bool sc_dwarf_is_class(uint16_t tag)
{
    return tag == DW_TAG_class_type || tag == DW_TAG_structure_type;
}

bool sc_dwarf_groups_functions(uint16_t tag)
{
    return tag == DW_TAG_module || tag == DW_TAG_compile_unit;
}

static uint8_t field_of(uint16_t tag, uint64_t attribute)
{
    if (attribute == DW_AT_sibling)
        return SC_FIELD_SIBLING;
    if (attribute == DW_AT_name && (sc_dwarf_is_class(tag) || tag == DW_TAG_namespace))
        return SC_FIELD_NAME;
    if (attribute == DW_AT_decl_line && sc_dwarf_is_class(tag))
        return SC_FIELD_DECLARED_LINE;
    if (!describes_code(tag))
        return SC_FIELD_UNWANTED;
    for (size_t i = 0; i < SC_COUNT(fields); i++) {
        if (fields[i].attribute == attribute)
            return fields[i].field;
    }
    return SC_FIELD_UNWANTED;
}

typedef struct {
    uint64_t name;
    uint64_t form;
    uint64_t constant;
} attribute;

static bool next_attribute(sc_cursor *cursor, attribute *out)
{
    out->name = sc_cursor_uleb(cursor);
    out->form = sc_cursor_uleb(cursor);
    out->constant = out->form == DW_FORM_implicit_const ? (uint64_t)sc_cursor_sleb(cursor) : 0;
    return out->name || out->form;
}

static sc_dwarf_shortcut shortcut_for(const sc_dwarf_layouts *table, const sc_dwarf_layout *layout)
{
    sc_dwarf_shortcut none = {0, MUST_READ};
    if (layout->present & (1U << SC_FIELD_HIGH_PC | 1U << SC_FIELD_RANGES) ||
        sc_dwarf_groups_functions(layout->tag))
        return none;
    size_t distance = 0;
    for (size_t i = 0; i < layout->step_count; i++) {
        const sc_dwarf_step *step = &table->steps.items[layout->first_step + i];
        distance += step->skip;
        if (distance > UINT8_MAX || !sc_dwarf_form_has_fixed_size(step->form))
            return none;
        if (step->field == SC_FIELD_SIBLING && step->form.size == 4 &&
            step->form.kind == SC_VALUE_ENTRY_IN_UNIT)
            return (sc_dwarf_shortcut){(uint8_t)distance, BY_SIBLING};
        distance += step->form.size;
    }
    distance += layout->last_skip;
    return layout->has_children || distance > UINT8_MAX
               ? none
               : (sc_dwarf_shortcut){(uint8_t)distance, BY_SIZE};
}

static void add_layout(sc_dwarf_layouts *table, sc_dwarf_layout layout, sc_cursor *cursor)
{
    layout.first_step = (uint32_t)table->steps.count;
    for (attribute next; next_attribute(cursor, &next);) {
        sc_dwarf_step step = {layout.last_skip, sc_dwarf_form_of(next.form, table->encoding),
                              field_of(layout.tag, next.name), (uint32_t)next.constant};
        if (step.field == SC_FIELD_UNWANTED && sc_dwarf_form_has_fixed_size(step.form) &&
            layout.last_skip + step.form.size <= UINT8_MAX) {
            layout.last_skip = (uint8_t)(layout.last_skip + step.form.size);
        } else if (layout.step_count == MOST_STEPS) {
            sc_cursor_fail(cursor);
        } else {
            SC_PUSH(&table->steps, step);
            layout.step_count++;
            layout.last_skip = 0;
            layout.present |= (uint32_t)1 << step.field;
        }
    }
    if (cursor->overran)
        return;
    table->has_siblings |= layout.present & 1U << SC_FIELD_SIBLING;
    if (layout.code == table->shortcuts.count + 1 && !table->irregular.count)
        SC_PUSH(&table->shortcuts, shortcut_for(table, &layout));
    else
        (void)sc_map_get(&table->irregular, layout.code, (uint32_t)table->layouts.count);
    SC_PUSH(&table->layouts, layout);
}

void sc_dwarf_layouts_read(sc_dwarf_layouts *table, sc_span bytes, sc_dwarf_encoding encoding,
                           uint64_t only_code)
{
    table->encoding = encoding;
    sc_cursor cursor = sc_cursor_of(bytes);
    for (uint64_t code; !(only_code && table->layouts.count) && (code = sc_cursor_uleb(&cursor));) {
        sc_dwarf_layout layout = {code, .tag = (uint16_t)sc_cursor_uleb(&cursor)};
        layout.has_children = sc_cursor_u8(&cursor);
        if (!only_code || code == only_code) {
            add_layout(table, layout, &cursor);
            continue;
        }
        for (attribute unwanted; next_attribute(&cursor, &unwanted);) {
        }
    }
}

bool sc_dwarf_abbreviations_name_split_file(sc_span section)
{
    for (sc_cursor cursor = sc_cursor_of(section); cursor.left;) {
        if (!sc_cursor_uleb(&cursor)) // The end of one table.
            continue;
        (void)sc_cursor_uleb(&cursor); // The tag, and whether it has children.
        sc_cursor_skip(&cursor, 1);
        for (attribute next; next_attribute(&cursor, &next);) {
            if (next.name == DW_AT_dwo_name || next.name == DW_AT_GNU_dwo_name)
                return true;
        }
    }
    return false;
}

void sc_dwarf_layouts_deinit(sc_dwarf_layouts *table)
{
    SC_ARRAY_DEINIT(&table->layouts);
    SC_ARRAY_DEINIT(&table->steps);
    SC_ARRAY_DEINIT(&table->shortcuts);
    sc_map_deinit(&table->irregular);
}

static const sc_dwarf_layout *layout_of(const sc_dwarf_layouts *table, uint64_t code)
{
    if (SC_LIKELY(code <= table->layouts.count && table->layouts.items[code - 1].code == code))
        return &table->layouts.items[code - 1];
    const uint32_t *place = sc_map_find(&table->irregular, code);
    return place ? &table->layouts.items[*place] : NULL;
}

bool sc_dwarf_entry_read(sc_cursor *cursor, const sc_dwarf_layouts *table, sc_dwarf_entry *out)
{
    static const sc_dwarf_layout end_mark = {0};
    uint64_t code = sc_cursor_uleb(cursor);
    const sc_dwarf_layout *layout = code ? layout_of(table, code) : &end_mark;
    if (!layout)
        return false;
    out->tag = layout->tag;
    out->has_children = layout->has_children;
    out->present = layout->present;
    for (size_t i = 0, count = layout->step_count; i < count; i++) {
        const sc_dwarf_step *step = &table->steps.items[layout->first_step + i];
        sc_dwarf_value *value = &out->values[step->field];
        sc_cursor_skip(cursor, step->skip);
        if (SC_LIKELY(step->form.size == 4))
            *value = (sc_dwarf_value){step->form.kind, .number = sc_cursor_u32(cursor)};
        else if (step->form.size == 0)
            *value = (sc_dwarf_value){step->form.kind, .number = step->constant};
        else
            *value = sc_dwarf_value_read(cursor, step->form, table->encoding);
    }
    sc_cursor_skip(cursor, layout->last_skip);
    return !cursor->overran;
}

// Which kind of entry comes next cannot be predicted, so this selects instead of branching.
size_t sc_dwarf_entries_pass(sc_span unit, size_t offset, const sc_dwarf_layouts *table,
                             bool may_jump)
{
    enum { MARGIN = 1024 }; // Covers all that one round reads or fetches.
    unsigned last_way = may_jump ? BY_SIBLING : BY_SIZE;
    while (offset + MARGIN < unit.size) {
        SC_PREFETCH(unit.data + offset + MARGIN);
        const uint8_t *entry = (const uint8_t *)unit.data + offset;
        size_t is_long = entry[0] >> 7;
        size_t code = (entry[0] & 0x7fU) | (entry[1] & -is_long) << 7;
        if (code - 1 >= SC_MIN(table->shortcuts.count, LARGEST_SHORT_CODE))
            break;
        sc_dwarf_shortcut shortcut = table->shortcuts.items[code - 1];
        size_t after = offset + 1 + is_long + shortcut.distance;
        size_t sibling = sc_load_u32(unit.data + after);
        size_t next = after + ((sibling - after) & -(size_t)(shortcut.way == BY_SIBLING));
        if (shortcut.way - 1U >= last_way || next < after || next > unit.size)
            break;
        offset = next;
    }
    return offset;
}
