#include "recording/date.h"

int64_t sc_recording_date_s(const sc_recording_info *info)
{
    const char *stamp = sc_recording_meta(info, "timestamp");
    uint64_t seconds;
    if (stamp && sc_span_parse_u64(sc_span_of(stamp), &seconds) && seconds <= UINT32_MAX)
        return (int64_t)seconds;
    return SC_MAX(info->modified_s, 0);
}
