// Both are found by Newton's method, from a side on which it cannot overshoot.
#include "analysis/diff/distributions.h"

#include <math.h>

#define PRECISION 1e-9
#define LEAST_STUDENT_RISK 1e-12 // Its tail is found by subtraction from 1.

enum {
    MOST_STEPS = 100,
    MOST_DEGREES = 60, // Bounds the work. Fewer degrees err on the side of caution.
};

double sc_normal_critical_value(double risk)
{
    // The logarithm of this tail is concave and nearly straight, and takes few steps from above.
    double value = sqrt(-2 * log(risk));
    for (int i = 0; i < MOST_STEPS; i++) {
        double tail = erfc(value / sqrt(2));
        double slope = sqrt(2 / acos(-1)) * exp(-value * value / 2);
        double step = log(tail / risk) * tail / slope;
        value += step;
        if (fabs(step) <= PRECISION)
            break;
    }
    return value;
}

// With t = sqrt(degrees) tan(angle), the density of the angle is a power of its cosine. This
// integrates that power from 0, by the reduction formula.
static double integrate_cosine_power(uint32_t power, double angle)
{
    double cosine = cos(angle);
    bool is_odd = power % 2;
    double integral = is_odd ? sin(angle) : angle;
    double term = sin(angle) * (is_odd ? cosine * cosine : cosine);
    for (uint32_t n = is_odd ? 3 : 2; n <= power; n += 2) {
        integral = (term + (n - 1) * integral) / n;
        term *= cosine * cosine;
    }
    return integral;
}

double sc_student_critical_value(double risk, uint32_t degrees_of_freedom)
{
    uint32_t degrees = SC_MIN(degrees_of_freedom, MOST_DEGREES);
    risk = fmax(risk, LEAST_STUDENT_RISK);
    double wanted = (1 - risk) * integrate_cosine_power(degrees - 1, acos(0));
    double angle = atan(sc_normal_critical_value(risk) / sqrt(degrees));
    for (int i = 0; i < MOST_STEPS; i++) {
        double missing = wanted - integrate_cosine_power(degrees - 1, angle);
        double step = missing / pow(cos(angle), degrees - 1);
        angle += step;
        if (step <= PRECISION)
            break;
    }
    return sqrt(degrees) * tan(angle);
}
