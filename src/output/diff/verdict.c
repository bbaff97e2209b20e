#include "output/diff/verdict.h"

#include "analysis/diff/moves.h"
#include "base/words.h"
#include "output/screen/table.h"
#include "output/summary/commands.h"

enum { ENOUGH_RUNS = 6 }; // Of both sides together, for a fair idea of their spread.

const char *sc_diff_headline(const sc_diff *diff)
{
    if (diff->result.gate.limit >= 0)
        return diff->result.fails ? "Fails the gate" : "Passes the gate";
    int direction = sc_verdict_direction(diff->whole.verdict);
    if (diff->result.slowdown > 0 && direction >= 0)
        return "Slower";
    if (direction && !diff->is_normalized)
        return direction > 0 ? "Slower" : "Faster";
    return diff->self_changes + diff->total_changes ? "Changed" : "No change found";
}

void sc_diff_add_reason(const sc_diff *diff, bool is_markdown, sc_buffer *out)
{
    static const char *const nothing[] = {
        [SC_GATE_FUNCTIONS] = "no function is slower beyond noise",
        [SC_GATE_SELF] = "no function's own code is slower beyond noise",
        [SC_GATE_WHOLE] = "the whole is not slower beyond noise",
    };
    const sc_gate_result *result = &diff->result;
    if (result->slowdown <= 0) {
        if (result->gate.limit < 0 && !diff->is_normalized &&
            sc_verdict_direction(diff->whole.verdict) > 0 && diff->whole.before > 0)
            sc_buffer_printf(out, "the whole is slower by %.1f%%, but ",
                             100 * sc_change_amount(diff->whole) / diff->whole.before);
        sc_buffer_add_text(out, nothing[result->gate.kind]);
        return;
    }
    if (!result->function)
        sc_buffer_add_text(out, "the whole");
    else if (is_markdown)
        sc_markdown_add_code(out, sc_name_span(result->function->name));
    else
        sc_buffer_add(out, sc_name_span(result->function->name));
    sc_buffer_printf(out, " is slower by %.1f%%%s", 100 * result->slowdown,
                     result->function ? " of the whole" : "");
    if (result->gate.limit >= 0)
        sc_buffer_printf(out, ", and --fail-above allows %g%%", 100 * result->gate.limit);
}

static void add_unlike_cuts(const sc_diff *diff, sc_buffer *out)
{
    const sc_diff_side *worse = diff->cut_off[0] > diff->cut_off[1] ? &diff->before : &diff->after;
    sc_buffer_printf(out,
                     " Stacks are cut off in %.0f%% of the cost before and %.0f%% after, so their "
                     "outer callers' totals cannot be compared that closely; ",
                     100 * diff->cut_off[0], 100 * diff->cut_off[1]);
    sc_command_add_reading(out, "summary", worse->profile, SC_ARGV(NULL));
    sc_buffer_add_text(out, " says how to get whole stacks.");
}

void sc_diff_add_limits(const sc_diff *diff, sc_buffer *out)
{
    bool has_changes = diff->self_changes + diff->total_changes > 0;
    size_t runs = diff->before.profile->inputs.count + diff->after.profile->inputs.count;
    if (!has_changes)
        sc_buffer_printf(out, " A change of up to %.*f%% of the whole could have been missed.",
                         diff->could_miss < 0.01 ? 2 : 1, 100 * diff->could_miss);
    if (runs == 2 && has_changes)
        sc_buffer_add_text(out, " One run a side cannot show run-to-run noise.");
    else if (runs > 2 && runs < ENOUGH_RUNS)
        sc_buffer_add_text(out,
                           " So few runs leave wide intervals; five a side find smaller changes.");
    if (diff->is_drift_taken_out)
        sc_buffer_add_text(out, " The machine's speed varied between runs, so each change that was "
                                "found is given at equal speed, as the other functions show it.");
    if (sc_cuts_are_unlike(diff->cut_off))
        add_unlike_cuts(diff, out);
}
