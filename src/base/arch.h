// The processor architectures that scorch tells apart.
#ifndef SC_BASE_ARCH_H
#define SC_BASE_ARCH_H

#include "base/span.h"

typedef enum {
    SC_ARCH_UNKNOWN,
    SC_ARCH_X86,
    SC_ARCH_X86_64,
    SC_ARCH_ARM,
    SC_ARCH_ARM64,
    SC_ARCH_RISCV64,
} sc_arch;

// From a name as `uname -m` prints it.
sc_arch sc_arch_of_machine(sc_span machine);
sc_arch sc_arch_of_host(void);
// "x86", "x86_64", "arm", "arm64", "riscv64" or "unknown".
const char *sc_arch_name(sc_arch arch);

#endif
