#include "recording/cycle_clock.h"

#include "base/cursor.h"

// The kernel's own bounds. Within them, no product below overflows before the result does.
enum { LARGEST_SHIFT = 32 };

sc_cycle_clock sc_cycle_clock_decode(sc_span body)
{
    sc_cursor cursor = sc_cursor_of(body);
    sc_cycle_clock clock = {.mask = UINT64_MAX};
    clock.shift = sc_cursor_u64(&cursor);
    clock.multiplier = sc_cursor_u64(&cursor);
    clock.zero_ns = sc_cursor_u64(&cursor);
    if (cursor.overran || clock.shift > LARGEST_SHIFT || clock.multiplier > UINT32_MAX)
        return (sc_cycle_clock){0};

    // Older records end here, so these read as zero.
    uint64_t base_cycles = sc_cursor_u64(&cursor);
    uint64_t mask = sc_cursor_u64(&cursor);
    sc_cursor_skip(&cursor, 1);
    bool is_short = sc_cursor_u8(&cursor);
    if (is_short) {
        clock.base_cycles = base_cycles;
        clock.mask = mask;
    }
    return clock;
}

static uint64_t scale(uint64_t value, uint64_t numerator, uint64_t denominator)
{
    return value / denominator * numerator + value % denominator * numerator / denominator;
}

bool sc_cycle_clock_time(const sc_cycle_clock *clock, uint64_t cycles, uint64_t *out_ns)
{
    if (!clock->multiplier)
        return false;
    cycles = clock->base_cycles + ((cycles - clock->base_cycles) & clock->mask);
    *out_ns = clock->zero_ns + scale(cycles, clock->multiplier, (uint64_t)1 << clock->shift);
    return true;
}

bool sc_cycle_clock_cycles(const sc_cycle_clock *clock, uint64_t time_ns, uint64_t *out)
{
    if (!clock->multiplier)
        return false;
    *out = scale(time_ns - clock->zero_ns, (uint64_t)1 << clock->shift, clock->multiplier);
    return true;
}
