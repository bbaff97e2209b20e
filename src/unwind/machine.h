// What unwinding needs to know about each architecture. Registers go by their DWARF numbers, which
// are called columns.
#ifndef SC_UNWIND_MACHINE_H
#define SC_UNWIND_MACHINE_H

#include "base/arch.h"
#include "base/cursor.h"

enum {
    SC_MOST_REGISTERS = 33,
    // Two more columns that rules read and write like registers.
    SC_COLUMN_CFA = SC_MOST_REGISTERS, // The stack pointer at the call that made the frame.
    SC_COLUMN_DEX_PC,                  // The Java bytecode that the frame interprets.
    SC_COLUMN_COUNT,
};

typedef struct {
    sc_arch arch;
    uint8_t word_size;
    uint8_t pc; // Always the last register.
    uint8_t sp;
    uint8_t fp;
    uint8_t link; // Where a call leaves its return address; `pc` if that is on the stack.
    const uint8_t *perf_numbers; // The bit of each column in a sample's register mask.
} sc_machine;

// The machine of a process under a kernel of `arch`, or NULL if scorch cannot unwind it.
const sc_machine *sc_machine_of(sc_arch arch, bool is_32_bit);

static inline bool sc_machine_has_link_register(const sc_machine *machine)
{
    return machine->link != machine->pc;
}

static inline uint64_t sc_machine_load_word(const sc_machine *machine, const char *bytes)
{
    return machine->word_size == 8 ? sc_load_u64(bytes) : sc_load_u32(bytes);
}

// On 32-bit ARM, bit 0 of a return address only says that the code is Thumb.
static inline uint64_t sc_machine_instruction_at(const sc_machine *machine, uint64_t address)
{
    return machine->arch == SC_ARCH_ARM ? address & ~(uint64_t)1 : address;
}

// A call may end its function, so what follows it says nothing about the caller.
static inline uint64_t sc_machine_last_byte_of_call(const sc_machine *machine,
                                                    uint64_t return_address)
{
    return sc_machine_instruction_at(machine, return_address) - 1;
}

#endif
