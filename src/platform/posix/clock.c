#include "platform/clock.h"

#include <poll.h>

static uint64_t time_ns(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t sc_clock_ms(void)
{
    return time_ns(CLOCK_MONOTONIC) / 1000000;
}

uint64_t sc_thread_cpu_ns(void)
{
    return time_ns(CLOCK_THREAD_CPUTIME_ID);
}

uint64_t sc_process_cpu_ns(void)
{
    return time_ns(CLOCK_PROCESS_CPUTIME_ID);
}

void sc_sleep_ms(unsigned duration)
{
    poll(NULL, 0, (int)duration);
}

bool sc_os_local_time(int64_t time_s, struct tm *out)
{
    time_t seconds = (time_t)time_s;
    return localtime_r(&seconds, out) != NULL;
}
