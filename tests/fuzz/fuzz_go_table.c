// The tables of functions, lines and inlined calls in Go's binaries.
#include "binary/go_table.h"
#include "fuzz.h"

enum { FIRST_ADDRESS = 0xf8, LAST_ADDRESS = 0x140, MOST_LEVELS = 16 };

static void check_address(const sc_go_table *table, uint64_t vaddr)
{
    sc_go_function function;
    bool is_named = sc_go_table_function(table, vaddr, &function);
    require(!is_named || vaddr - function.vaddr < function.size, "a function covers what it names");
    sc_go_position positions[MOST_LEVELS];
    size_t count = sc_go_table_positions(table, vaddr, positions, MOST_LEVELS);
    require(!count || (is_named && sc_span_equal(positions[count - 1].function, function.name)),
            "the outermost position is in the function");
    for (size_t i = 0; i < count; i++) {
        touch(positions[i].function);
        touch(positions[i].file);
    }
}

FUZZ_TARGET(input)
{
    sc_elf *elf;
    if (!succeeded(sc_elf_open_bytes("input", input, &elf)))
        return;
    sc_go_table *table = sc_go_table_open(elf);
    for (uint64_t vaddr = FIRST_ADDRESS; table && vaddr < LAST_ADDRESS; vaddr += 8)
        check_address(table, vaddr);
    sc_go_table_close(table);
    sc_elf_close(elf);
}
