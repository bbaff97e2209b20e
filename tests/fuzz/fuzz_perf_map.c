// The perf-PID.map files of runtimes.
#include "binary/perf_map.h"
#include "fuzz.h"

FUZZ_TARGET(input)
{
    succeeded(sc_perf_map_parse(input, (sc_named_code_sink){touch_code}));
}
