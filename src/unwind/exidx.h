// The unwind tables of 32-bit ARM, .ARM.exidx and .ARM.extab, as its exception handling ABI gives
// them.
#ifndef SC_UNWIND_EXIDX_H
#define SC_UNWIND_EXIDX_H

#include "unwind/cpu.h"

typedef struct {
    sc_span bytes;
    uint64_t vaddr;
} sc_exidx_section;

typedef struct {
    sc_exidx_section index;
    sc_exidx_section extra;
} sc_exidx;

// The opcodes of one function, borrowed from its table. They fill each word from the high byte
// down.
typedef struct {
    const char *words;
    uint16_t first;
    uint16_t end;
} sc_exidx_program;

// False if no entry covers `vaddr`, or if it says that the code cannot be unwound.
bool sc_exidx_find(const sc_exidx *table, uint64_t vaddr, sc_exidx_program *out);

// Moves `cpu` to the caller's frame. False, with the registers unchanged, if the program is
// malformed or needs what was not saved.
bool sc_exidx_run(sc_exidx_program program, sc_cpu *cpu);

#endif
