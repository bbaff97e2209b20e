// Saves its own registers and stack at a known depth, as the kernel does for a sample.
//
// probe trap     one sample, in innermost
// probe signal   one sample, in innermost, under a handler that interrupted another innermost
//                (a second argument gives the handler a siginfo_t)
// probe timer    samples at whatever instruction a timer interrupts
//
// Each sample goes to standard output as 64-bit words: the register mask, the registers, the size
// of the stack, and then its bytes. The memory map goes to standard error.
#define _GNU_SOURCE
#include <alloca.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#define FUNCTION __attribute__((noinline))

enum { TIMER_SAMPLES = 150, MOST_REGISTERS = 33 };

static char *stack_end;
static volatile sig_atomic_t samples_left;
static volatile double sink;
static volatile int *volatile nowhere;
static enum { TRAP, FAULT, RETURN } ending;

// Fills `out` in the order of the kernel's perf_regs.h.
static uint64_t read_registers(const mcontext_t *context, uint64_t *out, uintptr_t *out_sp)
{
#if defined __x86_64__
    static const int order[] = {REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RSI, REG_RDI,
                                REG_RBP, REG_RSP, REG_RIP, REG_R8,  REG_R9,  REG_R10,
                                REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    for (int i = 0; i < 17; i++)
        out[i] = context->gregs[order[i]];
    *out_sp = out[7];
    return 0xff01ff;
#elif defined __i386__
    static const int order[] = {REG_EAX, REG_EBX, REG_ECX, REG_EDX, REG_ESI,
                                REG_EDI, REG_EBP, REG_ESP, REG_EIP};
    for (int i = 0; i < 9; i++)
        out[i] = (uint32_t)context->gregs[order[i]];
    *out_sp = out[7];
    return 0x1ff;
#elif defined __aarch64__
    memcpy(out, context->regs, sizeof context->regs);
    out[31] = *out_sp = context->sp;
    out[32] = context->pc;
    return 0x1ffffffff;
#elif defined __arm__
    uint32_t words[16];
    memcpy(words, &context->arm_r0, sizeof words);
    for (int i = 0; i < 16; i++)
        out[i] = words[i];
    *out_sp = out[13];
    return 0xffff;
#else
    memcpy(out, context->__gregs, sizeof context->__gregs);
    *out_sp = out[2];
    return 0xffffffff;
#endif
}

static void put(int fd, const void *bytes, size_t size)
{
    if (write(fd, bytes, size) != (ssize_t)size)
        _exit(1);
}

static void finish(void)
{
    char text[4096];
    int fd = open("/proc/self/maps", O_RDONLY);
    for (ssize_t size; (size = read(fd, text, sizeof text)) > 0;)
        put(STDERR_FILENO, text, size);
    _exit(0);
}

static void set_timer(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 300}, NULL);
}

#ifdef __x86_64__ // qemu 7.2 misaligns the stack of a signal handler.
__attribute__((force_align_arg_pointer))
#endif
static void
save_sample(int number, siginfo_t *info, void *context)
{
    uint64_t registers[MOST_REGISTERS];
    uintptr_t sp;
    uint64_t mask = read_registers(&((ucontext_t *)context)->uc_mcontext, registers, &sp);
    uint64_t size = ((uintptr_t)stack_end - sp) & ~7;
    put(STDOUT_FILENO, &mask, sizeof mask);
    put(STDOUT_FILENO, registers, sizeof *registers * __builtin_popcountll(mask));
    put(STDOUT_FILENO, &size, sizeof size);
    put(STDOUT_FILENO, (void *)sp, size);
    if (--samples_left <= 0)
        finish();
    set_timer();
}

// Keeps no frame, so its return address stays in the link register.
FUNCTION int innermost(int value)
{
    if (ending == TRAP)
        __builtin_trap();
    if (ending == FAULT)
        *nowhere = value;
    return value + (int)sink;
}

// Saves floating-point registers.
FUNCTION int with_doubles(int value)
{
    double a = sink, b = sink, c = sink;
    int result = innermost(value);
    sink = a * b * c * result;
    return result;
}

FUNCTION int with_large_frame(int value)
{
    volatile char bytes[1000];
    bytes[value] = 1;
    return with_doubles(value) + bytes[value];
}

// Its CFA is an expression on x86.
FUNCTION int with_aligned_frame(int value)
{
    _Alignas(64) volatile char aligned[64];
    volatile char *sized = alloca(value + 1);
    aligned[value] = sized[value] = 1;
    return with_large_frame(value) + aligned[value] + sized[value];
}

FUNCTION int recursive(int depth)
{
    volatile int kept = depth;
    return (depth ? recursive(depth - 1) : with_aligned_frame(kept)) ^ kept;
}

FUNCTION void handler(int number)
{
    ending = TRAP;
    sink = with_doubles(number);
}

int main(int argc, char **argv)
{
    static char signal_stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction saver = {.sa_sigaction = save_sample, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGILL, &saver, NULL);
    sigaction(SIGTRAP, &saver, NULL);
    sigaction(SIGALRM, &saver, NULL);
    stack_end = (char *)(argv + 2);

    // With and without a siginfo_t, the 32-bit kernels lay the frame out differently.
    int flags = argc > 2 ? SA_SIGINFO : 0;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
    if (strcmp(argv[1], "signal") == 0)
        ending = FAULT;
    if (strcmp(argv[1], "timer") == 0) {
        ending = RETURN;
        samples_left = TIMER_SAMPLES;
        set_timer();
    }
    for (;;)
        sink = recursive(2);
}
