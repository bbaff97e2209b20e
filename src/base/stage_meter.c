#include "base/stage_meter.h"

#include "platform/clock.h"

typedef struct {
    sc_stage_meter *meter;
    sc_stage stage;
    uint64_t since_ns;
    uint64_t shared_ns;
} stopwatch;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
static _Thread_local stopwatch own;

void sc_stage_meter_use(sc_stage_meter *meter)
{
    own.meter = meter;
}

sc_stage_meter *sc_stage_meter_in_use(void)
{
    return own.meter;
}

sc_stage sc_stage_enter(sc_stage stage)
{
    if (!own.meter)
        return SC_STAGE_ALONE;
    uint64_t now_ns = sc_thread_cpu_ns();
    sc_stage left = own.stage;
    own.meter->spent_ns[left] += now_ns - own.since_ns;
    own.shared_ns += left == SC_STAGE_SHARED ? now_ns - own.since_ns : 0;
    own.since_ns = now_ns;
    own.stage = stage;
    return left;
}

uint64_t sc_stage_shared_ns(void)
{
    sc_stage_enter(own.stage);
    return own.shared_ns;
}
