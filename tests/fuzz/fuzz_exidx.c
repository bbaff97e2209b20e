// ARM's unwind tables. The first word gives the size of the index, which follows it.
#include "fuzz.h"
#include "saved_state.h"
#include "unwind/exidx.h"

FUZZ_TARGET(input)
{
    sc_cursor cursor = sc_cursor_of(input);
    uint32_t index_size = sc_cursor_u32(&cursor);
    sc_span rest = sc_cursor_rest(&cursor);
    sc_exidx table = {.index = {sc_span_head(rest, index_size)}, .extra = {rest}};

    uint64_t stack[STACK_WORDS];
    sc_cpu before;
    fill_cpu(&before, sc_machine_of(SC_ARCH_ARM, true), stack);
    for (uint64_t vaddr = 1; vaddr <= UINT32_MAX; vaddr *= 16) {
        sc_cpu cpu = before;
        sc_exidx_program program;
        if (sc_exidx_find(&table, vaddr, &program) && !sc_exidx_run(program, &cpu))
            require(memcmp(cpu.columns, before.columns, sizeof cpu.columns) == 0,
                    "a failed step changes no register");
    }
}
