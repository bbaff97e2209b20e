#include "unwind/idioms.h"

#define CODE(bytes)                                                                                \
    {                                                                                              \
        bytes, sizeof(bytes) - 1                                                                   \
    }

// Where the kernel's signal frame keeps the interrupted registers, from the stack pointer.
typedef struct {
    sc_arch arch;
    int32_t registers_offset;
    sc_span code;
} trampoline;

// The first of each architecture calls rt_sigreturn.
static const trampoline trampolines[] = {
    {SC_ARCH_X86_64, 40, CODE("\x48\xc7\xc0\x0f\x00\x00\x00\x0f\x05")},
    {SC_ARCH_X86_64, 40, CODE("\xb8\x0f\x00\x00\x00\x0f\x05")},
    {SC_ARCH_X86, 176, CODE("\xb8\xad\x00\x00\x00\xcd\x80")},
    {SC_ARCH_X86, 20, CODE("\x58\xb8\x77\x00\x00\x00\xcd\x80")},
    {SC_ARCH_ARM64, 312, CODE("\x68\x11\x80\xd2\x01\x00\x00\xd4")},
    {SC_ARCH_RISCV64, 304, CODE("\x93\x08\xb0\x08\x73\x00\x00\x00")},
    // In ARM, Thumb and Thumb-2 code.
    {SC_ARCH_ARM, 160, CODE("\xad\x70\xa0\xe3\x00\x00\x00\xef")},
    {SC_ARCH_ARM, 160, CODE("\xad\x27\x00\xdf")},
    {SC_ARCH_ARM, 160, CODE("\x4f\xf0\xad\x07\x00\xdf")},
    {SC_ARCH_ARM, 32, CODE("\x77\x70\xa0\xe3\x00\x00\x00\xef")},
    {SC_ARCH_ARM, 32, CODE("\x77\x27\x00\xdf")},
    {SC_ARCH_ARM, 32, CODE("\x4f\xf0\x77\x07\x00\xdf")},
};

static bool starts_with(sc_span code, sc_span pattern)
{
    return sc_span_equal(sc_span_head(code, pattern.size), pattern);
}

// The place of a column among the registers of a struct sigcontext.
static unsigned context_slot(const sc_machine *machine, unsigned column)
{
    static const uint8_t x86[] = {7, 6, 5, 4, 3, 2, 1, 0, 10};
    static const uint8_t x86_64[] = {13, 12, 14, 11, 9, 8, 10, 15, 0, 1, 2, 3, 4, 5, 6, 7, 16};
    if (machine->arch == SC_ARCH_X86)
        return x86[column];
    return machine->arch == SC_ARCH_X86_64 ? x86_64[column] : machine->perf_numbers[column];
}

static const sc_rule *signal_rule(const sc_machine *machine, int32_t offset, sc_arena *arena)
{
    sc_recovery saved[SC_MOST_REGISTERS];
    for (unsigned column = 0; column <= machine->pc; column++)
        saved[column] = (sc_recovery){
            .column = (uint8_t)column,
            .base = machine->sp,
            .offset = offset + (int32_t)(context_slot(machine, column) * machine->word_size),
            .is_stored = true,
        };
    sc_rule rule = {
        .cfa = {.column = SC_COLUMN_CFA, .base = machine->sp},
        .return_address = saved[machine->pc],
        .others = saved,
        .other_count = machine->pc,
        .is_signal_frame = true,
    };
    return sc_rule_keep(arena, &rule, machine);
}

const sc_rule *sc_idiom_signal_return(const sc_machine *machine, sc_span code, sc_arena *arena)
{
    for (size_t i = 0; i < SC_COUNT(trampolines); i++)
        if (trampolines[i].arch == machine->arch && starts_with(code, trampolines[i].code))
            return signal_rule(machine, trampolines[i].registers_offset, arena);
    return NULL;
}

const sc_rule *sc_idiom_unseen_signal_return(const sc_machine *machine, sc_arena *arena)
{
    const trampoline *usual = trampolines;
    while (usual->arch != machine->arch)
        usual++;
    return signal_rule(machine, usual->registers_offset, arena);
}

// For an x86 frame that has so many words after its return address, and has saved no register.
static const sc_rule *pushed_rule(const sc_machine *machine, int32_t words_pushed, sc_arena *arena)
{
    int32_t word = machine->word_size;
    sc_rule rule = {
        .cfa = {.column = SC_COLUMN_CFA, .base = machine->sp, .offset = word * (words_pushed + 1)},
        .return_address = {.column = machine->pc,
                           .base = SC_COLUMN_CFA,
                           .offset = -word,
                           .is_stored = true},
    };
    return sc_rule_keep(arena, &rule, machine);
}

const sc_rule *sc_idiom_frameless(const sc_machine *machine, sc_span code, sc_arena *arena)
{
    static const struct {
        sc_span code;
        int32_t words_pushed; // After the return address.
    } instructions[] = {
        {CODE("\xf3\x0f\x1e"), 0},     // endbr
        {CODE("\x55"), 0},             // push %rbp
        {CODE("\x48\x89\xe5"), 1},     // mov %rsp, %rbp
        {CODE("\x89\xe5"), 1},         // mov %esp, %ebp
        {CODE("\xc3"), 0},             // ret
        {CODE("\x8b\x1c\x24\xc3"), 0}, // __x86.get_pc_thunk.bx, which glibc gives no table
        // The entries of procedure linkage tables.
        {CODE("\xff\x25"), 0},     // jmp *slot(%rip)
        {CODE("\xf2\xff\x25"), 0}, // bnd jmp *slot(%rip)
        {CODE("\xff\xa3"), 0},     // jmp *slot(%ebx)
        {CODE("\x41\xbb"), 0},     // mov $index, %r11d
    };
    if (sc_machine_has_link_register(machine))
        return NULL;
    for (size_t i = 0; i < SC_COUNT(instructions); i++) {
        if (starts_with(code, instructions[i].code))
            return pushed_rule(machine, instructions[i].words_pushed, arena);
    }
    return NULL;
}

// sub $8, %rsp; call *%rcx; add $8, %rsp; ret
const sc_rule *sc_idiom_python_trampoline(const sc_machine *machine, uint64_t bytes_left,
                                          sc_arena *arena)
{
    enum { FROM_CALL = 7, FROM_RET = 1 };
    return pushed_rule(machine, bytes_left <= FROM_CALL && bytes_left > FROM_RET, arena);
}
