#include "binary/dwarf/discarded_lines.h"

#include <dwarf.h>

#include "base/cursor.h"

// The instructions of the line table at `offset`, without its header.
static sc_span program_at(sc_span section, uint64_t offset)
{
    sc_cursor tables = sc_cursor_of(sc_span_skip(section, offset));
    uint64_t size = sc_cursor_u32(&tables);
    bool is_wide = size == UINT32_MAX;
    sc_cursor table =
        sc_cursor_of(sc_cursor_bytes(&tables, is_wide ? sc_cursor_u64(&tables) : size));
    if (sc_cursor_u16(&table) >= 5)
        sc_cursor_skip(&table, 2); // The sizes of an address and of a segment selector.
    sc_cursor_skip(&table, is_wide ? sc_cursor_u64(&table) : sc_cursor_u32(&table));
    return sc_cursor_rest(&table);
}

void sc_discarded_lines_move(Elf_Data *debug_line, Dwarf_Die *unit_entry)
{
    Dwarf_Attribute attribute;
    Dwarf_Word offset;
    uint8_t address_size;
    if (!debug_line || !debug_line->d_buf ||
        dwarf_formudata(dwarf_attr(unit_entry, DW_AT_stmt_list, &attribute), &offset) != 0 ||
        dwarf_cu_info(unit_entry->cu, NULL, NULL, NULL, NULL, NULL, &address_size, NULL) != 0 ||
        address_size > sizeof(uint64_t))
        return;
    // No other instructions have these bytes, for a zero cannot follow the zero of an extended one.
    const char set_to_zero[3 + sizeof(uint64_t)] = {0, (char)(1 + address_size),
                                                    DW_LNE_set_address};
    size_t size = 3U + address_size;
    sc_span rest = program_at((sc_span){debug_line->d_buf, debug_line->d_size}, offset);
    for (char *found; (found = memmem(rest.data, rest.size, set_to_zero, size));) {
        found[size - 1] = (char)0xf0;
        rest = sc_span_skip(rest, (size_t)(found - rest.data) + size);
    }
}
