// Makes the bytes of a section fit to read. For the other files of this folder.
#ifndef SC_BINARY_ELF_CONTENTS_H
#define SC_BINARY_ELF_CONTENTS_H

#include "base/buffer.h"
#include "binary/elf/headers.h"

// Fills an empty buffer with the section, unpacked and relocated; a damaged one leaves it empty.
// False if the stored bytes serve as they are.
bool sc_elf_convert_section(const sc_elf_headers *elf, const sc_elf_section *section,
                            sc_buffer *out);

#endif
