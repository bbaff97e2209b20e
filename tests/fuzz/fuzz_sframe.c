// .sframe tables, of code that lies just before them.
#include "fuzz.h"
#include "saved_state.h"
#include "unwind/sframe.h"

enum { TABLE_VADDR = 0x100, STEP = 13 };

static void apply_rules(sc_sframe table, const sc_machine *machine)
{
    sc_arena arena = {0};
    for (uint64_t vaddr = 0; vaddr < TABLE_VADDR; vaddr += STEP) {
        uint64_t stack[STACK_WORDS];
        sc_cpu cpu;
        const sc_rule *rule;
        if (!sc_sframe_compile(table, machine, vaddr, &arena, &rule) || !rule)
            continue;
        fill_cpu(&cpu, machine, stack);
        sc_rule_apply(rule, &cpu);
    }
    sc_arena_deinit(&arena);
}

FUZZ_TARGET(input)
{
    apply_rules((sc_sframe){input, TABLE_VADDR}, sc_machine_of(SC_ARCH_X86_64, false));
    apply_rules((sc_sframe){input, TABLE_VADDR}, sc_machine_of(SC_ARCH_ARM64, false));
}
