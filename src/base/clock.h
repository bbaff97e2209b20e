// Time for deadlines and progress. It must never reach an output.
#ifndef SC_BASE_CLOCK_H
#define SC_BASE_CLOCK_H

#include <time.h>

#include "base/compiler.h"

static inline uint64_t sc_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
