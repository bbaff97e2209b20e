// Clocks and the calendar.
#ifndef SC_PLATFORM_CLOCK_H
#define SC_PLATFORM_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// For deadlines and progress. It must never reach an output.
uint64_t sc_clock_ms(void);
// The processor time that has been used.
uint64_t sc_thread_cpu_ns(void);
uint64_t sc_process_cpu_ns(void);
// A signal may end it early.
void sc_sleep_ms(unsigned duration);

bool sc_os_local_time(int64_t time_s, struct tm *out);

#endif
