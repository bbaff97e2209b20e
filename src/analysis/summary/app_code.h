// The functions that an Android app's authors wrote, among all those of the framework.
#ifndef SC_ANALYSIS_SUMMARY_APP_CODE_H
#define SC_ANALYSIS_SUMMARY_APP_CODE_H

#include "analysis/model/costs.h"

typedef struct {
    sc_function_cost cost;
    uint64_t last_weight; // Of the stacks in which it calls no other function of the app.
} sc_app_function;

typedef SC_ARRAY(sc_app_function) sc_app_functions;

// By their totals in `costs`, which are those of `stacks`. None unless an app was recorded.
// Those that only pass their cost on to the next are left out.
sc_app_functions sc_app_functions_of(const sc_profile *profile, const sc_functions *functions,
                                     const sc_stack_list *stacks, const sc_costs *costs);

// Whether it is a Java method with a name such as R8 or ProGuard would give.
bool sc_function_is_obfuscated(const sc_function *function);

#endif
