#include "base/arch.h"

#include "platform/traits.h"

static bool is_armv8_or_later(sc_span machine)
{
    if (!sc_span_starts_with(machine, "armv"))
        return false;
    unsigned version = 0;
    for (size_t i = 4; i < machine.size && i < 8; i++) {
        if (machine.data[i] < '0' || machine.data[i] > '9')
            break;
        version = version * 10 + (unsigned)(machine.data[i] - '0');
    }
    return version >= 8;
}

sc_arch sc_arch_of_machine(sc_span machine)
{
    if (sc_span_is(machine, "x86_64"))
        return SC_ARCH_X86_64;
    if (sc_span_is(machine, "x86") ||
        (sc_span_starts_with(machine, "i") && sc_span_ends_with(machine, "86")))
        return SC_ARCH_X86;
    if (sc_span_is(machine, "riscv64"))
        return SC_ARCH_RISCV64;
    if (sc_span_is(machine, "aarch64") || sc_span_is(machine, "arm64") ||
        is_armv8_or_later(machine))
        return SC_ARCH_ARM64;
    return sc_span_starts_with(machine, "arm") ? SC_ARCH_ARM : SC_ARCH_UNKNOWN;
}

sc_arch sc_arch_of_host(void)
{
    return sc_arch_of_machine(sc_span_of(SC_OS_MACHINE));
}

const char *sc_arch_name(sc_arch arch)
{
    static const char *const names[] = {"unknown", "x86", "x86_64", "arm", "arm64", "riscv64"};
    return names[arch];
}
