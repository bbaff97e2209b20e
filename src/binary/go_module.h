// Finds Go's table in an ELF file, and the runtime's description of the module that goes with it.
#ifndef SC_BINARY_GO_MODULE_H
#define SC_BINARY_GO_MODULE_H

#include "base/array.h"
#include "base/cursor.h"
#include "base/map.h"
#include "binary/elf/elf.h"

// Each is named after the first release to write it.
#define SC_GO_1_16 0xfffffffaU
#define SC_GO_1_18 0xfffffff0U
#define SC_GO_1_20 0xfffffff1U

typedef struct {
    const sc_elf *elf;
    size_t word_size;
    uint64_t table_vaddr;
    uint64_t vaddr; // Of the runtime's `moduledata`.
    // The pointers that the loader fills in, by their addresses.
    sc_map relocated;
    sc_u64_list targets;
} sc_go_module;

// Even after a failure, the module is to be released.
SC_MUST_USE bool sc_go_module_find(const sc_elf *elf, sc_go_module *out);
void sc_go_module_deinit(sc_go_module *module);

// The pointer at `vaddr`, as if the file were loaded where it was linked; 0 if there is none.
uint64_t sc_go_pointer_at(const sc_go_module *module, uint64_t vaddr);

#endif
