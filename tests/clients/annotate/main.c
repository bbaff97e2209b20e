// A program for its debug information: nested inlining, and in C++ templates and lambdas too.
#include <stdlib.h>

#include "program.h"

#ifdef __cplusplus
namespace shapes
{
template <typename Step> struct Repeater {
    Step step;
    long run(long count) const
    {
        long sum = 0;
        while (count--)
            sum += step(sum + count);
        return sum;
    }
};
} // namespace shapes

static long repeat(long count)
{
    auto step = [count](long value) { return mix(value, count); };
    return shapes::Repeater<decltype(step)>{step}.run(count);
}
#else
static long repeat(long count)
{
    return count < 2 ? count : mix(repeat(count - 1), count);
}
#endif

int main(void)
{
    long values[16];
    for (int i = 0; i < 16; i++)
        values[i] = repeat((int)(random() % 8));
    return (int)fold(values, (int)(random() % 16));
}
