// Critical values of the distributions that tell a change from noise.
#ifndef SC_ANALYSIS_DIFF_DISTRIBUTIONS_H
#define SC_ANALYSIS_DIFF_DISTRIBUTIONS_H

#include "base/compiler.h"

// Each gives the value that the variable exceeds, in either direction, with probability `risk`,
// which lies between 0 and 1.
double sc_normal_critical_value(double risk);
double sc_student_critical_value(double risk, uint32_t degrees_of_freedom);

#endif
