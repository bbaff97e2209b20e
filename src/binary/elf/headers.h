// Decodes the headers of an ELF file.
#ifndef SC_BINARY_ELF_HEADERS_H
#define SC_BINARY_ELF_HEADERS_H

#include "base/arch.h"
#include "base/array.h"
#include "base/build_id.h"

typedef struct {
    uint32_t type;  // PT_...
    uint32_t flags; // PF_...
    uint64_t vaddr;
    uint64_t memory_size;
    uint64_t file_offset;
    uint64_t file_size;
} sc_elf_segment;

typedef struct {
    const char *name; // "" if it has none.
    uint32_t type;    // SHT_...
    uint32_t link;
    uint32_t info;
    uint64_t flags; // SHF_...
    uint64_t vaddr; // In an object file, as binary/elf/relocatable.h gives it.
    uint64_t size;
    uint64_t alignment;
    uint64_t entry_size;
    sc_span bytes; // As stored; empty if the file does not hold them all.
} sc_elf_section;

typedef struct {
    uint16_t machine;
    sc_arch arch;
    size_t word_size; // 4 or 8.
    bool is_relocatable;
    sc_build_id build_id;
    SC_ARRAY(sc_elf_segment) segments;
    SC_ARRAY(sc_elf_section) sections;
} sc_elf_headers;

// Fills zeroed headers. False if this is no little-endian ELF file. A table of segments or sections
// that is cut short counts as empty.
bool sc_elf_headers_read(sc_elf_headers *headers, sc_span file);
void sc_elf_headers_deinit(sc_elf_headers *headers);

// The id in a run of ELF notes, such as /sys/kernel/notes holds.
sc_build_id sc_elf_build_id_in_notes(sc_span notes);

#endif
