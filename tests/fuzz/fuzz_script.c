// The text of `perf script`.
#include "named_input.h"

FUZZ_TARGET(input)
{
    read_named_input("input.perf", input);
}
