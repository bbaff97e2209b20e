// Android Studio's protobuf traces.
#include "named_input.h"
#include "recording/trace_schema.h"

FUZZ_TARGET(input)
{
    if (sc_span_starts_with(input, SC_TRACE_MAGIC))
        read_named_input("input.trace", input);
}
