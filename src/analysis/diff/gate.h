// Whether a change is bad enough to fail a build.
#ifndef SC_ANALYSIS_DIFF_GATE_H
#define SC_ANALYSIS_DIFF_GATE_H

#include "analysis/diff/row.h"

#define SC_GATE_WORDS "functions|self|whole"
typedef enum { SC_GATE_FUNCTIONS, SC_GATE_SELF, SC_GATE_WHOLE } sc_gate_kind;

typedef struct {
    sc_gate_kind kind;
    double limit; // A share of the whole before; negative if there is no gate.
} sc_gate;

typedef struct {
    sc_gate gate;
    bool fails;
    double slowdown;             // The greatest that the gate looks at, as a share; 0 if none.
    const sc_function *function; // Whose that is, or NULL.
} sc_gate_result;

// `unit` is the cost that the changes are shares of.
sc_gate_result sc_gate_judge(sc_gate gate, const sc_diff_rows *rows, sc_change whole, double unit);

#endif
