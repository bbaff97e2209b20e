// A second compilation unit, with a function that --gc-sections discards.
#include <stdlib.h>

#include "program.h"

long unused(long value);

long unused(long value)
{
    return mix(value, rand());
}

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
