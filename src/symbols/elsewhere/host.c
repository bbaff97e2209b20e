// Recordings are made on Linux, so any other system has nothing to say about them.
#include "symbols/host.h"

bool sc_host_made(SC_UNUSED const sc_recording_info *info)
{
    return false;
}

bool sc_host_was_up_at(SC_UNUSED int64_t time_ns)
{
    return false;
}

sc_build_id sc_host_kernel_build_id(void)
{
    return (sc_build_id){0};
}

sc_span sc_host_vdso(void)
{
    return sc_span_of("");
}

uint32_t sc_host_inner_pid(uint32_t pid)
{
    return pid;
}
