// Inline functions that both units of the test program use. Valid as C and as C++.
static inline __attribute__((always_inline)) long square(long value)
{
    return value * value;
}

static inline long mix(long a, long b)
{
    if (a & 1)
        return square(a) ^ b;
    return square(b) / (a | 3);
}

long fold(const long *values, int count);
