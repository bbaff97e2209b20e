// A private libelf handle on an ELF file, to give to libdw.
//
// libelf and libdw write to what they read, so each handle has its own copy of the pages. One
// thread at a time may use it, beside any number of other handles on the same file.
#ifndef SC_BINARY_ELF_HANDLE_H
#define SC_BINARY_ELF_HANDLE_H

#include <libelf.h>

#include "base/arena.h"
#include "binary/elf/elf.h"

typedef struct {
    Elf *libelf; // Sections compressed with zlib or zstd can be read through libdw.
    sc_span mapping;
    sc_arena unpacked;
} sc_elf_handle;

// `debug_sections` lists those that are needed, as "info line" for .debug_info and .debug_line.
// The others are hidden, or libdw would spend time on unpacking them.
// False, with `handle` zeroed, if the file can no longer be read. It may outlive `elf`.
SC_MUST_USE bool sc_elf_handle_init(sc_elf_handle *handle, const sc_elf *elf,
                                    const char *debug_sections);
// End whatever libdw made from the handle first.
void sc_elf_handle_deinit(sc_elf_handle *handle);

#endif
