// From a place in a mapping of an ELF file to the address that its symbols use.
#ifndef SC_BINARY_ELF_LAYOUT_H
#define SC_BINARY_ELF_LAYOUT_H

#include "binary/elf/elf.h"

typedef struct {
    uint64_t start;
    uint64_t size;
    uint64_t file_offset;
} sc_mapped_range;

// False for a separate debug file, whose segments keep their addresses but not their offsets.
bool sc_elf_holds_code(const sc_elf *elf);

// Fails only for a separate debug file with no segment of the mapping's shape.
SC_MUST_USE bool sc_elf_vaddr_of(const sc_elf *elf, sc_mapped_range mapped, uint64_t ip,
                                 uint64_t *out);

#endif
