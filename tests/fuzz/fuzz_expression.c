// DWARF expressions. The first byte chooses the word size; then each operation is its code and two
// signed LEB128 operands.
#include "base/array.h"
#include "fuzz.h"
#include "saved_state.h"
#include "unwind/expression.h"

FUZZ_TARGET(input)
{
    sc_cursor cursor = sc_cursor_of(input);
    uint64_t stack[STACK_WORDS];
    sc_cpu cpu;
    fill_cpu(&cpu, sc_machine_of(SC_ARCH_ARM64, sc_cursor_u8(&cursor) & 1), stack);

    SC_ARRAY(Dwarf_Op) operations = {0};
    while (cursor.left) {
        Dwarf_Op operation = {.offset = input.size - cursor.left};
        operation.atom = sc_cursor_u8(&cursor);
        operation.number = (Dwarf_Word)sc_cursor_sleb(&cursor);
        operation.number2 = (Dwarf_Word)sc_cursor_sleb(&cursor);
        SC_PUSH(&operations, operation);
    }
    uint64_t value;
    if (sc_expression_evaluate((sc_expression){operations.items, operations.count}, &cpu, &value))
        require(value <= cpu.address_mask, "a value fits in a word");
    SC_ARRAY_DEINIT(&operations);
}
