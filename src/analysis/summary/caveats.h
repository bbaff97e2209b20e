// The reasons to doubt a profile.
#ifndef SC_ANALYSIS_SUMMARY_CAVEATS_H
#define SC_ANALYSIS_SUMMARY_CAVEATS_H

#include "analysis/model/costs.h"
#include "analysis/model/slice.h"

// Each says what a caveat's `amount` is.
typedef enum {
    SC_CAVEAT_DAMAGED,          // The number of inputs that were read only in part.
    SC_CAVEAT_LOST_SAMPLES,     // Their share of all that were taken.
    SC_CAVEAT_UNNAMED,          // The share of the weight whose sampled function has no name.
    SC_CAVEAT_NO_CALL_CHAINS,   // 1.
    SC_CAVEAT_CUT_OFF_STACKS,   // The share of the weight whose outer callers are missing.
    SC_CAVEAT_FEW_SAMPLES,      // How far off a share can be, at 95% confidence.
    SC_CAVEAT_UNEVEN_WEIGHTS,   // The number of equal samples that would be as precise.
    SC_CAVEAT_COUNTED_SWITCHES, // The number of context switches, whose lengths are not shown.
    SC_CAVEAT_STACKLESS_WAITS,  // 1: no wait has a stack.
    SC_CAVEAT_UNSAMPLED_WAITS,  // The share of the time off the CPU that has none.
} sc_caveat_kind;

typedef struct {
    sc_caveat_kind kind;
    double amount;
} sc_caveat;

typedef SC_ARRAY(sc_caveat) sc_caveat_list;

// Looks at `work`, whose `costs` have been counted.
sc_caveat_list sc_caveats_find(const sc_profile *profile, const sc_slice *work,
                               const sc_functions *functions, const sc_costs *costs);
// Adds those about the waits, or their absence.
void sc_caveats_add_of_waits(const sc_profile *profile, const sc_slice *off_cpu,
                             sc_caveat_list *out);

#endif
