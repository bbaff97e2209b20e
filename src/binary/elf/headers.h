// Decodes the headers of an ELF file. For the other files of this folder.
#ifndef SC_BINARY_ELF_HEADERS_H
#define SC_BINARY_ELF_HEADERS_H

#include "base/array.h"
#include "binary/elf/elf.h"

typedef struct {
    uint16_t machine;
    sc_arch arch;
    bool is_64_bit;
    bool is_relocatable;
    sc_build_id build_id;
    SC_ARRAY(sc_elf_segment) segments;
    SC_ARRAY(sc_elf_section) sections;
} sc_elf_headers;

// Fills zeroed headers. False if this is no little-endian ELF file. A table of segments or sections
// that is cut short counts as empty.
bool sc_elf_headers_read(sc_elf_headers *headers, sc_span file);
void sc_elf_headers_deinit(sc_elf_headers *headers);

#endif
