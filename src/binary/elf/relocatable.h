// Links what scorch reads of an object file, such as a kernel module, whose sections all start at
// 0.
#ifndef SC_BINARY_ELF_RELOCATABLE_H
#define SC_BINARY_ELF_RELOCATABLE_H

#include "base/cursor.h"
#include "binary/elf/headers.h"

// The vaddr from which those sections lie that are not in a loaded module's code.
enum { SC_ELF_SET_ASIDE = 1 << 30 };

// Gives the sections their vaddrs as Linux lays out a module: .text at 0, and after it the other
// code in the file's order, each section aligned, without .init.
void sc_elf_place_sections(sc_elf_section *sections, size_t count);
// How far into a loaded module its .text starts, as far as the file can tell.
uint64_t sc_elf_code_before_text(const sc_elf_headers *elf);

typedef struct {
    uint64_t offset;
    uint64_t addend; // 0 in a table without addends.
    uint32_t symbol;
    uint32_t type;
} sc_elf_relocation;

// Takes the next entry of `table` from `entries`.
sc_elf_relocation sc_elf_relocation_read(const sc_elf_headers *elf, const sc_elf_section *table,
                                         sc_cursor *entries);

// The table of relocations for a section of an object file, or NULL.
const sc_elf_section *sc_elf_relocations_for(const sc_elf_headers *elf,
                                             const sc_elf_section *section);
// Applies the kinds of relocation that debug information uses to a copy of that section.
void sc_elf_relocate(const sc_elf_headers *elf, const sc_elf_section *table, char *bytes,
                     size_t size);

#endif
