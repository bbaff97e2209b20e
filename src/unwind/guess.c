#include "unwind/guess.h"

enum { THUMB_FRAME_POINTER = 7 };

// Returns the site of the caller, or NULL if `*address` cannot be a return address.
static const sc_site *check_return(sc_sites *sites, const sc_cpu *cpu, uint64_t *address)
{
    // Recordings may map the stack too.
    return sc_cpu_stack_at(cpu, *address, 1) ? NULL : sc_sites_at_return(sites, address);
}

static void enter_caller(sc_cpu *cpu, unsigned column, uint64_t frame_pointer,
                         uint64_t return_address, uint64_t record_end)
{
    const sc_machine *machine = cpu->machine;
    cpu->known = 0;
    sc_cpu_set(cpu, column, frame_pointer);
    sc_cpu_set(cpu, machine->pc, return_address);
    sc_cpu_set(cpu, machine->sp, record_end);
    if (machine->arch == SC_ARCH_ARM || machine->arch == SC_ARCH_ARM64)
        sc_cpu_forget(cpu, machine->sp);
}

// A frame record is the caller's frame pointer followed by the return address.
static bool follow_record(sc_sites *sites, sc_cpu *cpu, unsigned column, int words_from_pointer)
{
    const sc_machine *machine = cpu->machine;
    uint64_t word = machine->word_size;
    uint64_t record = cpu->columns[column] + (uint64_t)(int64_t)words_from_pointer * word;
    uint64_t frame_pointer;
    uint64_t return_address;
    if (!sc_cpu_knows(cpu, column) || record % word || record < cpu->columns[machine->sp] ||
        !sc_cpu_read_word(cpu, record, &frame_pointer) ||
        !sc_cpu_read_word(cpu, record + word, &return_address) ||
        !check_return(sites, cpu, &return_address))
        return false;
    enter_caller(cpu, column, frame_pointer, return_address, record + 2 * word);
    return true;
}

bool sc_guess_from_frame_pointer(sc_sites *sites, sc_cpu *cpu)
{
    unsigned fp = cpu->machine->fp;
    switch (cpu->machine->arch) {
    case SC_ARCH_ARM:
        if (cpu->columns[cpu->machine->pc] & 1)
            return follow_record(sites, cpu, THUMB_FRAME_POINTER, 0);
        // GCC points at the return address, and Clang at the word before it.
        return follow_record(sites, cpu, fp, -1) || follow_record(sites, cpu, fp, 0);
    case SC_ARCH_RISCV64:
        return follow_record(sites, cpu, fp, -2);
    default:
        return follow_record(sites, cpu, fp, 0);
    }
}

// GCC's leaf functions save only the frame pointer, where the others save the return address.
static bool follow_leaf_record(sc_sites *sites, sc_cpu *cpu)
{
    const sc_machine *machine = cpu->machine;
    if (machine->arch != SC_ARCH_ARM && machine->arch != SC_ARCH_RISCV64)
        return false;
    uint64_t slot = cpu->columns[machine->fp];
    if (machine->arch == SC_ARCH_RISCV64)
        slot -= machine->word_size;
    uint64_t frame_pointer;
    uint64_t return_address = cpu->columns[machine->link];
    if (!sc_cpu_knows(cpu, machine->fp) || !sc_cpu_knows(cpu, machine->link) ||
        !sc_cpu_read_word(cpu, slot, &frame_pointer) || frame_pointer <= slot ||
        !sc_cpu_stack_at(cpu, frame_pointer, 1) || !check_return(sites, cpu, &return_address))
        return false;
    enter_caller(cpu, machine->fp, frame_pointer, return_address, slot + machine->word_size);
    return true;
}

static bool follow_interrupted_record(sc_sites *sites, sc_cpu *cpu)
{
    // The program counter, unlike a return address, does not say whether the code is Thumb.
    return sc_guess_from_frame_pointer(sites, cpu) || follow_leaf_record(sites, cpu) ||
           (cpu->machine->arch == SC_ARCH_ARM && follow_record(sites, cpu, THUMB_FRAME_POINTER, 0));
}

bool sc_guess_just_called(sc_sites *sites, sc_cpu *cpu)
{
    const sc_machine *machine = cpu->machine;
    uint64_t sp = cpu->columns[machine->sp];
    uint64_t return_address = cpu->columns[machine->link];
    bool in_register = sc_machine_has_link_register(machine);
    if (in_register ? !sc_cpu_knows(cpu, machine->link)
                    : !sc_cpu_read_word(cpu, sp, &return_address))
        return false;
    // After a call of its own, the link register points into the function itself, which has none.
    const sc_site *caller = check_return(sites, cpu, &return_address);
    if (!caller || !sc_site_has_table(caller))
        return false;

    sc_cpu_forget(cpu, machine->link);
    sc_cpu_set(cpu, machine->pc, return_address);
    if (!in_register)
        sc_cpu_set(cpu, machine->sp, sp + machine->word_size);
    return true;
}

bool sc_guess_interrupted(sc_sites *sites, sc_cpu *cpu)
{
    unsigned pc = cpu->machine->pc;
    sc_cpu frameless = *cpu;
    bool is_framed = follow_interrupted_record(sites, cpu);
    // The top of an x86 stack often holds a return address that an earlier call left behind.
    if (is_framed && !sc_machine_has_link_register(cpu->machine))
        return true;
    if (!sc_guess_just_called(sites, &frameless))
        return is_framed;
    // Where they differ, the frame record is still the caller's.
    if (!is_framed || frameless.columns[pc] != cpu->columns[pc])
        *cpu = frameless;
    return true;
}
