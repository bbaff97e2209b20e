// Call frame information. The first byte chooses the machine, and .eh_frame or .debug_frame.
#include "fuzz.h"
#include "saved_state.h"
#include "unwind/cfi.h"
#include "unwind/jit_tables.h"

static void apply(const sc_rule *rule, const sc_machine *machine)
{
    uint64_t stack[STACK_WORDS];
    sc_cpu cpu;
    fill_cpu(&cpu, machine, stack);
    if (rule)
        sc_rule_apply(rule, &cpu);
}

FUZZ_TARGET(input)
{
    sc_cursor cursor = sc_cursor_of(input);
    uint8_t choice = sc_cursor_u8(&cursor);
    const sc_machine *machine =
        sc_machine_of(choice & 4 ? SC_ARCH_ARM64 : SC_ARCH_X86_64, choice & 2);
    sc_cfi_section section = {sc_cursor_rest(&cursor), 0x2000, machine->word_size, choice & 1};
    sc_arena arena = {0};
    sc_cfi_entry entry;
    for (uint64_t next = 0; sc_cfi_entry_next(&section, &next, &entry);) {
        const sc_rule *rule;
        if (sc_cfi_compile(&entry, machine, entry.start + entry.size / 2, &arena, &rule))
            apply(rule, machine);
    }
    sc_jit_code code = {.address = 0x1000, .eh_frame = section.bytes, .eh_frame_vaddr = 0x2000};
    apply(sc_jit_tables_compile(&code, machine, code.address + choice, &arena).rule, machine);
    sc_arena_deinit(&arena);
}
