#include "platform/clock.h"

#include <windows.h>

uint64_t sc_clock_ms(void)
{
    return GetTickCount64();
}

static uint64_t nanoseconds(FILETIME time)
{
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

uint64_t sc_thread_cpu_ns(void)
{
    FILETIME times[4] = {0}; // Of creation, of exit, in the kernel, and outside it.
    GetThreadTimes(GetCurrentThread(), &times[0], &times[1], &times[2], &times[3]);
    return nanoseconds(times[2]) + nanoseconds(times[3]);
}

uint64_t sc_process_cpu_ns(void)
{
    FILETIME times[4] = {0};
    GetProcessTimes(GetCurrentProcess(), &times[0], &times[1], &times[2], &times[3]);
    return nanoseconds(times[2]) + nanoseconds(times[3]);
}

void sc_sleep_ms(unsigned duration)
{
    Sleep(duration);
}

bool sc_os_local_time(int64_t time_s, struct tm *out)
{
    return _localtime64_s(out, &time_s) == 0;
}
