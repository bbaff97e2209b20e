#include "output/percent.h"

#include <math.h>

void sc_percent_add(sc_buffer *out, double percent)
{
    double hundredths = percent * 100;
    double nearest = floor(hundredths + 0.5);
    // So close to a half, the multiplication may have rounded to the wrong side of it.
    if (!(hundredths >= 0 && hundredths < 1e6) || fabs(hundredths - nearest) > 0.4999) {
        sc_buffer_printf(out, "%.2f%%", percent);
        return;
    }
    sc_buffer_add_decimal(out, (uint64_t)nearest / 100);
    sc_buffer_add_char(out, '.');
    sc_buffer_add_padded(out, (uint64_t)nearest % 100, 2);
    sc_buffer_add_char(out, '%');
}
