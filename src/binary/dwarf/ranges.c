#include "binary/dwarf/ranges.h"

#include "binary/dwarf/format.h"
#include "binary/dwarf/values.h"

// Any number of entries can name one long list, so the size of a file does not bound its ranges.
enum { MOST_RANGES = 1 << 23 };

typedef struct {
    const sc_dwarf_unit *unit;
    uint32_t value;
    sc_range_entries *ranges;
} collector;

static void add_range(const collector *to, uint64_t start, uint64_t end)
{
    if (start >= to->unit->file->lowest_code && start < end)
        SC_PUSH(to->ranges, (sc_range_entry){start, end, to->value});
}

static uint64_t base_of(const sc_dwarf_unit *unit)
{
    return unit->low_pc.kind ? sc_dwarf_address(unit, unit->low_pc) : 0;
}

// A base of 0 makes the offsets plain addresses, unless a list sets it for discarded code.
static uint64_t new_base(const collector *to, uint64_t address)
{
    return address < to->unit->file->lowest_code ? SC_DWARF_NO_ADDRESS : address;
}

static void add_offsets(const collector *to, uint64_t base, uint64_t start, uint64_t end)
{
    if (base != SC_DWARF_NO_ADDRESS)
        add_range(to, base + start, base + end);
}

// The lists of .debug_ranges, before DWARF 5.
static void add_pairs(const collector *to, sc_cursor list)
{
    size_t size = to->unit->encoding.address_size;
    uint64_t sets_base = UINT64_MAX >> (64 - 8 * size);
    for (uint64_t base = base_of(to->unit);;) {
        uint64_t start = sc_cursor_uint(&list, size);
        uint64_t end = sc_cursor_uint(&list, size);
        if (list.overran || (!start && !end))
            return;
        if (start == sets_base)
            base = end;
        else
            add_offsets(to, base, start, end);
    }
}

static uint64_t read_address(const collector *to, sc_cursor *list, bool is_index)
{
    if (!is_index)
        return sc_cursor_uint(list, to->unit->encoding.address_size);
    sc_dwarf_value index = {SC_VALUE_ADDRESS_INDEX, .number = sc_cursor_uleb(list)};
    return sc_dwarf_address(to->unit, index);
}

// The lists of .debug_rnglists.
static void add_list(const collector *to, sc_cursor list)
{
    uint64_t base = base_of(to->unit);
    for (uint8_t kind; (kind = sc_cursor_u8(&list)) && kind <= DW_RLE_start_length;) {
        bool is_index = kind < DW_RLE_offset_pair;
        if (kind == DW_RLE_offset_pair) {
            uint64_t start = sc_cursor_uleb(&list);
            add_offsets(to, base, start, sc_cursor_uleb(&list));
            continue;
        }
        uint64_t start = read_address(to, &list, is_index);
        if (kind == DW_RLE_base_address || kind == DW_RLE_base_addressx)
            base = new_base(to, start);
        else if (kind == DW_RLE_start_length || kind == DW_RLE_startx_length)
            add_range(to, start, start + sc_cursor_uleb(&list));
        else
            add_range(to, start, read_address(to, &list, is_index));
    }
}

static sc_cursor indexed_list(const sc_dwarf_unit *unit, uint64_t index)
{
    size_t size = unit->encoding.offset_size;
    sc_cursor item = sc_dwarf_item(unit, SC_DEBUG_RNGLISTS, unit->ranges_base, index, size);
    uint64_t offset = sc_cursor_uint(&item, size);
    return item.overran ? item
                        : sc_dwarf_item(unit, SC_DEBUG_RNGLISTS, unit->ranges_base, offset, 1);
}

static bool add_code(collector to, sc_dwarf_value low, sc_dwarf_value high, sc_dwarf_value list)
{
    const sc_dwarf_unit *unit = to.unit;
    const sc_span *sections = unit->file->sections.bytes;
    size_t count_before = to.ranges->count;
    if (count_before >= MOST_RANGES)
        return false;
    if (list.kind == SC_VALUE_RANGES_INDEX) {
        add_list(&to, indexed_list(unit, list.number));
    } else if (list.kind == SC_VALUE_NUMBER && unit->encoding.version >= 5) {
        add_list(&to, sc_cursor_at(sections[SC_DEBUG_RNGLISTS], list.number));
    } else if (list.kind == SC_VALUE_NUMBER) {
        add_pairs(&to, sc_cursor_at(sections[SC_DEBUG_RANGES], list.number));
    } else if (high.kind) {
        uint64_t start = sc_dwarf_address(unit, low);
        add_range(&to, start,
                  high.kind == SC_VALUE_NUMBER ? start + high.number
                                               : sc_dwarf_address(unit, high));
    }
    return to.ranges->count > count_before;
}

bool sc_dwarf_entry_ranges(const sc_dwarf_unit *unit, const sc_dwarf_entry *entry, uint32_t value,
                           sc_range_entries *out)
{
    return add_code((collector){unit, value, out}, sc_dwarf_entry_get(entry, SC_FIELD_LOW_PC),
                    sc_dwarf_entry_get(entry, SC_FIELD_HIGH_PC),
                    sc_dwarf_entry_get(entry, SC_FIELD_RANGES));
}

// Strict DWARF 2 has no other way to say that a unit's code is in pieces.
static void add_listed_ranges(const sc_dwarf_file *file, sc_range_entries *out)
{
    sc_span section = sc_elf_contents(file->elf, sc_elf_debug_section(file->elf, "aranges", NULL));
    for (sc_cursor sets = sc_cursor_of(section); sets.left;) {
        uint8_t offset_size;
        size_t left_before = sets.left;
        sc_cursor set = sc_dwarf_take_sized(&sets, &offset_size);
        sc_cursor_skip(&set, 2); // The version.
        const sc_dwarf_unit *unit = sc_dwarf_unit_at(file, sc_cursor_uint(&set, offset_size));
        if (set.overran || !unit || unit->ranges.kind || unit->high_pc.kind)
            continue;
        collector to = {unit, (uint32_t)(unit - file->units.items), out};
        size_t size = unit->encoding.address_size;
        sc_cursor_skip(&set, 2); // The sizes of an address and of a segment selector.
        sc_cursor_skip(&set, -(left_before - sets.left - set.left) % (2 * size));
        while (set.left) {
            uint64_t start = sc_cursor_uint(&set, size);
            add_range(&to, start, start + sc_cursor_uint(&set, size));
        }
    }
}

// .debug_aranges may be missing, or list only some units, so the units themselves are asked first.
void sc_dwarf_unit_ranges(const sc_dwarf_file *file, sc_range_entries *out)
{
    for (uint32_t i = 0; i < file->units.count; i++) {
        const sc_dwarf_unit *unit = &file->units.items[i];
        (void)add_code((collector){unit, i, out}, unit->low_pc, unit->high_pc, unit->ranges);
    }
    add_listed_ranges(file, out);
}
