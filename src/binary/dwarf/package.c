#include "binary/dwarf/package.h"

#include "binary/dwarf/format.h"

// A hash table from ids to rows, and two tables with a column for each kind of section.
typedef struct {
    uint32_t version; // 2 for GNU's format, which goes with DWARF 4; or 5.
    uint32_t column_count;
    uint32_t row_count;
    uint32_t slot_count;
    sc_span ids;
    sc_span rows; // From 1; 0 in an empty slot.
    sc_span kinds;
    sc_span offsets;
    sc_span sizes;
} unit_index;

static bool read_index(sc_span bytes, unit_index *out)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    out->version = sc_cursor_u32(&cursor);
    out->column_count = sc_cursor_u32(&cursor);
    out->row_count = sc_cursor_u32(&cursor);
    out->slot_count = sc_cursor_u32(&cursor);
    uint64_t cell_count = (uint64_t)out->row_count * out->column_count;
    out->ids = sc_cursor_items(&cursor, out->slot_count, sizeof(uint64_t));
    out->rows = sc_cursor_items(&cursor, out->slot_count, sizeof(uint32_t));
    out->kinds = sc_cursor_items(&cursor, out->column_count, sizeof(uint32_t));
    out->offsets = sc_cursor_items(&cursor, cell_count, sizeof(uint32_t));
    out->sizes = sc_cursor_items(&cursor, cell_count, sizeof(uint32_t));
    return !cursor.overran && (out->version == 2 || out->version == 5);
}

static uint32_t cell(sc_span table, uint64_t number)
{
    return sc_load_u32(table.data + number * sizeof(uint32_t));
}

static uint32_t row_of(const unit_index *index, uint64_t id)
{
    uint64_t stride = id >> 32 | 1;
    for (uint64_t probes = 0; probes < index->slot_count; probes++) {
        uint64_t slot = (id + probes * stride) & (index->slot_count - 1);
        uint32_t row = cell(index->rows, slot);
        if (!row || sc_load_u64(index->ids.data + slot * sizeof id) == id)
            return row;
    }
    return 0;
}

static sc_span *section_of_kind(sc_debug_sections *sections, uint32_t kind, uint32_t version)
{
    switch (kind) {
    case DW_SECT_INFO:
        return &sections->bytes[SC_DEBUG_INFO];
    case DW_SECT_ABBREV:
        return &sections->bytes[SC_DEBUG_ABBREV];
    case DW_SECT_STR_OFFSETS:
        return &sections->bytes[SC_DEBUG_STR_OFFSETS];
    case DW_SECT_RNGLISTS:
        return version == 5 ? &sections->bytes[SC_DEBUG_RNGLISTS] : NULL;
    default:
        return NULL;
    }
}

bool sc_dwarf_package_find(const sc_elf *package, uint64_t id, sc_debug_sections *out)
{
    unit_index index;
    sc_span bytes = sc_elf_contents(package, sc_elf_debug_section(package, "cu_index", NULL));
    uint32_t row = read_index(bytes, &index) ? row_of(&index, id) : 0;
    if (!row || row > index.row_count)
        return false;
    *out = sc_debug_sections_of(package, true);
    for (uint32_t column = 0; column < index.column_count; column++) {
        sc_span *section = section_of_kind(out, cell(index.kinds, column), index.version);
        uint64_t number = (uint64_t)(row - 1) * index.column_count + column;
        if (section)
            *section =
                sc_span_part(*section, cell(index.offsets, number), cell(index.sizes, number));
    }
    return true;
}
