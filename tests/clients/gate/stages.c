// Also C++. Usage: stages LEXING EMITTING. Built with -DINLINED, parse has lex inlined.
#include <stdlib.h>

#define APART __attribute__((noinline))
#ifdef INLINED
#define LEX inline __attribute__((always_inline))
#else
#define LEX APART
#endif

static volatile unsigned long sink; // NOLINT(*-avoid-non-const-global-variables): keeps the work.

static LEX unsigned long lex(unsigned long state, long length)
{
    for (long i = 0; i < length; i++)
        state = state * 6364136223846793005UL + (state >> 29);
    return state;
}

APART static unsigned long parse(unsigned long state, long length)
{
    for (int token = 0; token < 10000; token++) {
        state = lex(state, length);
        for (int i = 0; i < 20; i++)
            state = state * 31 + (state >> 7);
    }
    return state;
}

APART static unsigned long emit(unsigned long state, long length)
{
    for (long i = 0; i < 5000 * length; i++)
        state = state * 2862933555777941757UL + (state >> 27);
    return state;
}

// A round spans many samples. One as short as their period would fall into step with them.
int main(int argc, char **argv)
{
    for (int round = 0; argc == 3 && round < 50; round++) {
        sink = parse(sink + 1, 200 * strtol(argv[1], NULL, 10));
        sink = emit(sink + 1, 200 * strtol(argv[2], NULL, 10));
    }
    return 0;
}
