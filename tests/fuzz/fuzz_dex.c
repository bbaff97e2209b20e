// Dex images, standard and compact.
#include "binary/dex.h"
#include "fuzz.h"

FUZZ_TARGET(input)
{
    // The offset of an image in its container comes from a recording.
    const uint64_t offsets[] = {0, 8, input.size, UINT64_MAX};
    for (size_t i = 0; i < SC_COUNT(offsets); i++)
        succeeded(sc_dex_parse(input, offsets[i], (sc_named_code_sink){touch_code}));
}
