// Makes the bytes of a section fit to read. For the other files of this folder.
#ifndef SC_BINARY_ELF_CONTENTS_H
#define SC_BINARY_ELF_CONTENTS_H

#include "base/buffer.h"
#include "binary/elf/headers.h"

typedef enum { SC_SECTION_AS_STORED, SC_SECTION_CONVERTED, SC_SECTION_DAMAGED } sc_section_state;

// Fills an empty buffer with the section, unpacked and relocated, if it needs either.
sc_section_state sc_elf_convert_section(const sc_elf_headers *elf, const sc_elf_section *section,
                                        sc_buffer *out);

#endif
