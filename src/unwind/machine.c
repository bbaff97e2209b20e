#include "unwind/machine.h"

static const uint8_t x86_numbers[] = {0, 2, 3, 1, 7, 6, 4, 5, 8};
static const uint8_t x86_64_numbers[] = {0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8};
static const uint8_t arm_numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32};
// The program counter takes the place of x0, which is always zero.
static const uint8_t riscv_numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                        11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                        22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 0};

static const sc_machine x86 = {SC_ARCH_X86, 4, .pc = 8, .sp = 4, .fp = 5, .link = 8, x86_numbers};
static const sc_machine x86_64 = {SC_ARCH_X86_64, 8,          .pc = 16,      .sp = 7,
                                  .fp = 6,        .link = 16, x86_64_numbers};
static const sc_machine arm = {SC_ARCH_ARM, 4,          .pc = 15,   .sp = 13,
                               .fp = 11,    .link = 14, arm_numbers};
static const sc_machine arm64 = {SC_ARCH_ARM64, 8,          .pc = 32,   .sp = 31,
                                 .fp = 29,      .link = 30, arm_numbers};
static const sc_machine riscv64 = {SC_ARCH_RISCV64, 8,         .pc = 32,     .sp = 2,
                                   .fp = 8,         .link = 1, riscv_numbers};

const sc_machine *sc_machine_of(sc_arch arch, bool is_32_bit)
{
    switch (arch) {
    case SC_ARCH_X86:
    case SC_ARCH_X86_64:
        return is_32_bit ? &x86 : &x86_64;
    case SC_ARCH_ARM:
    case SC_ARCH_ARM64:
        return is_32_bit ? &arm : &arm64;
    case SC_ARCH_RISCV64:
        return is_32_bit ? NULL : &riscv64;
    default:
        return NULL;
    }
}
