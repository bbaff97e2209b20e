#include "analysis/diff/gate.h"

static double slowdown_of(sc_change change, double unit)
{
    return sc_verdict_direction(change.verdict) > 0 ? sc_change_real(change) / unit : 0;
}

sc_gate_result sc_gate_judge(sc_gate gate, const sc_diff_rows *rows, sc_change whole, double unit)
{
    sc_gate_result result = {gate};
    if (gate.kind == SC_GATE_WHOLE)
        result.slowdown = slowdown_of(whole, whole.before);
    // The rows nearest to the cause come first, so the first that fails is the one to name.
    for (size_t i = 0; gate.kind != SC_GATE_WHOLE && i < rows->count && !result.fails; i++) {
        const sc_diff_row *row = &rows->items[i];
        double slowdown = slowdown_of(row->self, unit);
        if (gate.kind == SC_GATE_FUNCTIONS)
            slowdown = SC_MAX(slowdown, slowdown_of(row->total, unit));
        if (slowdown > result.slowdown)
            result = (sc_gate_result){gate, gate.limit >= 0 && slowdown > gate.limit, slowdown,
                                      row->function};
    }
    result.fails = gate.limit >= 0 && result.slowdown > gate.limit;
    return result;
}
