#include "unwind/jit_tables.h"

#include "unwind/cfi.h"

// The first entry is of the start of the code, whatever it says: Python 3.13 has a constant there.
static bool find_entry(const sc_jit_code *code, const sc_machine *machine, uint64_t address,
                       sc_cfi_entry *out)
{
    sc_cfi_section section = {code->eh_frame, code->eh_frame_vaddr, machine->word_size, true};
    uint64_t next = 0;
    if (!sc_cfi_entry_next(&section, &next, out))
        return false;
    out->start = code->address;
    while (address - out->start >= out->size) {
        if (!sc_cfi_entry_next(&section, &next, out))
            return false;
    }
    return true;
}

sc_site sc_jit_tables_compile(const sc_jit_code *code, const sc_machine *machine, uint64_t address,
                              sc_arena *arena)
{
    sc_cfi_entry entry;
    const sc_rule *rule;
    // Generated code always has a caller, so a table that denies it is only incomplete.
    if (find_entry(code, machine, address, &entry) &&
        sc_cfi_compile(&entry, machine, address, arena, &rule) && rule)
        return (sc_site){SC_SITE_RULE, .rule = rule};
    return (sc_site){SC_SITE_GENERATED};
}
