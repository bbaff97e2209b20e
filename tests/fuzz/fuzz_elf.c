// ELF files: their symbols, their PLT stubs, and the rules compiled from their unwind tables.
#include "binary/dwarf/cfi_table.h"
#include "binary/elf/plt.h"
#include "binary/elf/symbols.h"
#include "saved_state.h"
#include "symbol_table.h"
#include "unwind/cfi.h"

enum { ADDRESSES_TRIED = 24 };

static void apply_rules(const sc_elf *elf, void (*open_table)(sc_cfi_table *, const sc_elf *))
{
    const sc_machine *machine = sc_machine_of(sc_elf_arch(elf), !sc_elf_is_64_bit(elf));
    const sc_elf_section *text = sc_elf_section_named(elf, ".text");
    if (!machine || !text)
        return;
    sc_cfi_table table = {0};
    sc_arena arena = {0};
    open_table(&table, elf);
    for (uint64_t i = 0; i < ADDRESSES_TRIED; i++) {
        uint64_t vaddr = text->vaddr + text->size / ADDRESSES_TRIED * i;
        uint64_t stack[STACK_WORDS];
        sc_cpu cpu;
        const sc_rule *rule;
        fill_cpu(&cpu, machine, stack);
        sc_cfi_entry entry;
        if (sc_cfi_table_find(&table, vaddr, &entry) &&
            sc_cfi_compile(&entry, machine, vaddr, &arena, &rule) && rule)
            sc_rule_apply(rule, &cpu);
    }
    sc_arena_deinit(&arena);
    sc_cfi_table_deinit(&table);
}

FUZZ_TARGET(input)
{
    sc_elf *elf;
    if (!succeeded(sc_elf_open_bytes("input", input, &elf)))
        return;
    check_and_destroy(sc_elf_load_functions(elf, SC_PREFER_PUBLIC_ALIAS));
    check_and_destroy(sc_plt_load(elf));
    apply_rules(elf, sc_cfi_table_init_eh_frame);
    apply_rules(elf, sc_cfi_table_init_debug_frame);
    sc_elf_close(elf);
}
