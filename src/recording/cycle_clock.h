// How the times of samples relate to the processor's own counter, as a TIME_CONV record tells:
// time = zero + cycles * multiplier / 2^shift.
#ifndef SC_RECORDING_CYCLE_CLOCK_H
#define SC_RECORDING_CYCLE_CLOCK_H

#include "base/span.h"

// A zeroed clock is unknown.
typedef struct {
    uint64_t shift;
    uint64_t multiplier;
    uint64_t zero_ns;
    // A counter of fewer than 64 bits has these, the full count at some moment and its own mask.
    uint64_t base_cycles;
    uint64_t mask;
} sc_cycle_clock;

// Unknown if the record is damaged.
sc_cycle_clock sc_cycle_clock_decode(sc_span body);

// False if the clock is unknown.
bool sc_cycle_clock_time(const sc_cycle_clock *clock, uint64_t cycles, uint64_t *out_ns);
bool sc_cycle_clock_cycles(const sc_cycle_clock *clock, uint64_t time_ns, uint64_t *out);

#endif
