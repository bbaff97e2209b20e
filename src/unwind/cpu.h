// The registers of one frame, and the saved stack that they point into.
#ifndef SC_UNWIND_CPU_H
#define SC_UNWIND_CPU_H

#include "unwind/machine.h"

typedef struct {
    const sc_machine *machine;
    sc_span stack;
    uint64_t stack_address;
    uint64_t address_mask; // Arithmetic wraps at the size of a word.
    uint64_t known;        // A bit for each column whose value is right.
    uint64_t columns[SC_COLUMN_COUNT];
} sc_cpu;

// Takes eight bytes of `registers` for each bit of `mask`. `stack` starts at the stack pointer.
void sc_cpu_init(sc_cpu *cpu, const sc_machine *machine, uint64_t mask, sc_span registers,
                 sc_span stack);

static inline uint64_t sc_column_bit(unsigned column)
{
    return (uint64_t)1 << column;
}

static inline bool sc_cpu_knows(const sc_cpu *cpu, unsigned column)
{
    return cpu->known & sc_column_bit(column);
}

static inline void sc_cpu_set(sc_cpu *cpu, unsigned column, uint64_t value)
{
    cpu->columns[column] = value & cpu->address_mask;
    cpu->known |= sc_column_bit(column);
}

static inline void sc_cpu_forget(sc_cpu *cpu, unsigned column)
{
    cpu->known &= ~sc_column_bit(column);
}

// The `size` bytes at `address`, or NULL if they were not saved.
static inline const char *sc_cpu_stack_at(const sc_cpu *cpu, uint64_t address, size_t size)
{
    uint64_t offset = (address & cpu->address_mask) - cpu->stack_address;
    if (offset >= cpu->stack.size || cpu->stack.size - offset < size)
        return NULL;
    return cpu->stack.data + offset;
}

static inline bool sc_cpu_read_word(const sc_cpu *cpu, uint64_t address, uint64_t *out)
{
    const char *bytes = sc_cpu_stack_at(cpu, address, cpu->machine->word_size);
    if (!bytes)
        return false;
    *out = sc_machine_load_word(cpu->machine, bytes);
    return true;
}

#endif
