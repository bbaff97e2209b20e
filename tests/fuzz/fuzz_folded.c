// Folded stacks.
#include "named_input.h"

FUZZ_TARGET(input)
{
    read_named_input("input.folded", input);
}
