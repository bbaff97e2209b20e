// DWARF expressions. The first byte chooses the word size.
#include "fuzz.h"
#include "saved_state.h"
#include "unwind/expression.h"

FUZZ_TARGET(input)
{
    sc_cursor cursor = sc_cursor_of(input);
    uint64_t stack[STACK_WORDS];
    sc_cpu cpu;
    fill_cpu(&cpu, sc_machine_of(SC_ARCH_ARM64, sc_cursor_u8(&cursor) & 1), stack);

    uint64_t value;
    if (sc_expression_evaluate((sc_expression){sc_cursor_rest(&cursor)}, &cpu, &value))
        require(value <= cpu.address_mask, "a value fits in a word");
}
