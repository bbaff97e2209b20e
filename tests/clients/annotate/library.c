// A second compilation unit.
#include <stdlib.h>

#include "program.h"

long fold(const long *values, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++) {
        if (__builtin_expect(values[i] < 0, 0))
            abort();
        sum += mix(values[i], sum);
    }
    return sum;
}

#ifdef WITH_UNUSED_CODE
// When the linker discards it, its lines still claim the addresses from 0 to beyond the real code.
long unused(long value);

long unused(long value)
{
#pragma GCC unroll 1000
    for (int i = 0; i < 1000; i++)
        value += square(rand());
    return value;
}
#endif
