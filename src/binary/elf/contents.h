// Makes the bytes of a section fit to read. For the other files of this folder.
#ifndef SC_BINARY_ELF_CONTENTS_H
#define SC_BINARY_ELF_CONTENTS_H

#include "base/buffer.h"
#include "binary/elf/headers.h"

typedef enum { SC_SECTION_AS_STORED, SC_SECTION_CONVERTED, SC_SECTION_DAMAGED } sc_section_state;

// How large a packed section says that it was, if that can be so; otherwise 0.
size_t sc_elf_unpacked_size(const sc_elf_headers *elf, const sc_elf_section *section);
// Fills an empty buffer, which has room for that many bytes, with the section, unpacked and
// relocated, if it needs either.
sc_section_state sc_elf_convert_section(const sc_elf_headers *elf, const sc_elf_section *section,
                                        sc_buffer *out);

#endif
