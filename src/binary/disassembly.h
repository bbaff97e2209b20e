// Machine code as text, from llvm-objdump or objdump.
#ifndef SC_BINARY_DISASSEMBLY_H
#define SC_BINARY_DISASSEMBLY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/log.h"
#include "binary/elf/elf.h"

typedef struct {
    uint64_t vaddr;
    uint64_t end;
    sc_span text;
} sc_instruction;

// Zeroed is empty.
typedef struct {
    SC_ARRAY(sc_instruction) instructions;
    sc_arena arena;
} sc_disassembly;

// The path of a disassembler, to be freed: that of the NDK, unless `ndk` is NULL, or one in PATH.
SC_MUST_USE sc_error *sc_disassembler_find(const char *ndk, char **out);
// Warns if `ndk` is given and has none.
void sc_disassembler_check_ndk(const char *ndk, const sc_log *log);

// Appends the instructions in `size` bytes from `vaddr`. `path` is where the file was found.
SC_MUST_USE sc_error *sc_disassemble(const char *disassembler, const sc_elf *elf, const char *path,
                                     uint64_t vaddr, uint64_t size, sc_disassembly *code);
// The same for code that is in no file. `machine` is ELF's number for the processor.
SC_MUST_USE sc_error *sc_disassemble_bytes(const char *disassembler, uint32_t machine,
                                           uint64_t vaddr, sc_span instructions,
                                           sc_disassembly *code);
void sc_disassembly_deinit(sc_disassembly *code);

#endif
