#include "unwind/cfi_table.h"

#include <gelf.h>

void sc_cfi_table_init_eh_frame(sc_cfi_table *table, const sc_elf *elf)
{
    if (elf && sc_elf_handle_init(&table->handle, elf, ""))
        table->cfi = dwarf_getcfi_elf(table->handle.libelf);
}

// Linkers leave the entries of discarded functions at address 0, where they would hide real ones.
// libdw passes over an entry whose length is 0.
static void empty_discarded_entries(Elf *libelf, Elf_Data *data)
{
    static const char zeros[sizeof(uint64_t)];
    const unsigned char *identity = (const unsigned char *)elf_getident(libelf, NULL);
    size_t word = gelf_fsize(libelf, ELF_T_ADDR, 1, EV_CURRENT);
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off at = 0, next; dwarf_next_cfi(identity, data, false, at, &next, &entry) == 0;
         at = next) {
        if (!dwarf_cfi_cie_p(&entry) && entry.fde.end - entry.fde.start >= (ptrdiff_t)(2 * word) &&
            memcmp(entry.fde.start, zeros, word) == 0)
            memset((void *)(entry.fde.start + word), 0, word);
    }
}

void sc_cfi_table_init_debug_frame(sc_cfi_table *table, const sc_elf *elf)
{
    const sc_elf_section *found = elf ? sc_elf_section_named(elf, ".debug_frame") : NULL;
    if (!found || !sc_elf_handle_init(&table->handle, elf, "frame"))
        return;
    size_t count;
    Elf *libelf = table->handle.libelf;
    Elf_Scn *section = elf_getscn(libelf, (size_t)(found - sc_elf_sections(elf, &count)));
    table->dwarf = dwarf_begin_elf(libelf, DWARF_C_READ, NULL);
    table->cfi = dwarf_getcfi(table->dwarf);
    Elf_Data *data = table->cfi ? elf_getdata(section, NULL) : NULL;
    if (data && data->d_buf)
        empty_discarded_entries(libelf, data);
}

void sc_cfi_table_deinit(sc_cfi_table *table)
{
    if (table->dwarf)
        (void)dwarf_end(table->dwarf);
    else
        (void)dwarf_cfi_end(table->cfi);
    sc_elf_handle_deinit(&table->handle);
}
