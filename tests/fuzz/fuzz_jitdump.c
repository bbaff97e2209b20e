// The jit-PID.dump files of runtimes.
#include "binary/jitdump.h"
#include "fuzz.h"

FUZZ_TARGET(input)
{
    succeeded(sc_jitdump_parse(input, (sc_named_code_sink){touch_code}));
}
