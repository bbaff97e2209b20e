// The program of linux.data. It has no C library, so that every frame lies in this one small file.
static volatile long sink;

static void spin(long rounds)
{
    for (long i = 0; i < rounds; i++)
        sink += i;
}

static void descend(int depth)
{
    spin(300000);
    if (depth)
        descend(depth - 1);
}

static void checksum(void)
{
    for (long i = 0; i < 1000000; i++)
        sink ^= i;
}

__attribute__((noreturn)) void start(void);

void start(void)
{
    for (int round = 0; round < 12; round++) {
        descend(round % 3);
        checksum();
    }
    __asm__ volatile("syscall" : : "a"(60), "D"(0)); // exit(0), on x86-64.
    __builtin_unreachable();
}
