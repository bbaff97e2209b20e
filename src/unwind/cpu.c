#include "unwind/cpu.h"

enum { ARM64_PC_NUMBER = 32 };

static void load(sc_cpu *cpu, unsigned column, unsigned number, uint64_t mask, sc_span registers)
{
    uint64_t bit = (uint64_t)1 << number;
    size_t offset = sizeof(uint64_t) * sc_count_bits(mask & (bit - 1));
    if ((mask & bit) && offset + sizeof(uint64_t) <= registers.size)
        sc_cpu_set(cpu, column, sc_load_u64(registers.data + offset));
}

void sc_cpu_init(sc_cpu *cpu, const sc_machine *machine, uint64_t mask, sc_span registers,
                 sc_span stack)
{
    *cpu = (sc_cpu){
        .machine = machine,
        .stack = stack,
        .address_mask = machine->word_size == 8 ? UINT64_MAX : UINT32_MAX,
    };
    for (unsigned column = 0; column <= machine->pc; column++)
        load(cpu, column, machine->perf_numbers[column], mask, registers);
    // An arm64 kernel keeps the program counter of a 32-bit process where it keeps its own.
    if (machine->arch == SC_ARCH_ARM)
        load(cpu, machine->pc, ARM64_PC_NUMBER, mask, registers);
    cpu->stack_address = cpu->columns[machine->sp];
}
