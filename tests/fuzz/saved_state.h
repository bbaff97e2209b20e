// A fixed frame for the unwinder's interpreters to work on.
#ifndef SC_TESTS_FUZZ_SAVED_STATE_H
#define SC_TESTS_FUZZ_SAVED_STATE_H

#include "unwind/cpu.h"

enum { STACK_ADDRESS = 0x1000, STACK_WORDS = 128 };

// Every register and every word of `stack` points into it. Register 1 was not saved.
static inline void fill_cpu(sc_cpu *cpu, const sc_machine *machine, uint64_t stack[STACK_WORDS])
{
    uint64_t registers[64];
    for (size_t i = 0; i < SC_COUNT(registers); i++)
        registers[i] = STACK_ADDRESS + 8 * i;
    for (size_t i = 0; i < STACK_WORDS; i++)
        stack[i] = STACK_ADDRESS + 8 * (i * 7 % STACK_WORDS);
    sc_cpu_init(cpu, machine, ~(uint64_t)2, (sc_span){(char *)registers, sizeof registers},
                (sc_span){(char *)stack, STACK_WORDS * sizeof *stack});
}

#endif
