#include "analysis/summary/caveats.h"

#include <math.h>

#include "analysis/waits/waits.h"

#define NOTABLE_SHARE 0.05
#define Z_OF_95_PERCENT 1.96

enum {
    ENOUGH_SAMPLES = 1000,
    MOST_UNEVENNESS = 4, // Samples for each equal one that they are worth.
};

static void check_inputs(const sc_profile *profile, sc_caveat_list *out)
{
    uint64_t damaged = 0;
    double lost = 0;
    double kept = 0;
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        damaged += totals->damaged;
        lost += (double)totals->lost_records;
        kept += (double)totals->recorded_samples;
    }
    if (damaged)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_DAMAGED, (double)damaged});
    if (lost > 0)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_LOST_SAMPLES, lost / (lost + kept)});
}

static uint64_t unnamed_weight(const sc_costs *costs)
{
    uint64_t weight = 0;
    for (size_t i = 0; i < costs->present.count; i++) {
        const sc_function_cost *cost = &costs->of[costs->present.items[i]];
        weight += cost->function->is_named ? 0 : cost->self.weight;
    }
    return weight;
}

static uint32_t outermost_function(const sc_functions *functions, const sc_stack *stack)
{
    return sc_function_number(functions, stack->frames[stack->depth - 1]);
}

// Recorders seldom say that they cut a stack off. It shows when the stack starts in a function that
// other stacks reach through callers.
static uint64_t cut_off_weight(const sc_stack_list *stacks, const sc_functions *functions,
                               const sc_function_cost *costs)
{
    uint64_t *starts = sc_alloc_zeroed(functions->list.count, sizeof *starts);
    for (size_t i = 0; i < stacks->count; i++)
        starts[outermost_function(functions, stacks->items[i])] += stacks->items[i]->samples;

    uint64_t weight = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        uint32_t number = outermost_function(functions, stack);
        const sc_function *start = costs[number].function;
        bool has_callers =
            start->is_named && start->kind != SC_CODE_KERNEL &&
            sc_share(starts[number], costs[number].total.samples) < 1 - NOTABLE_SHARE;
        if (has_callers || stack->depth == 1 || stack->flags & SC_SAMPLE_CUT_SHORT)
            weight += stack->weight;
    }
    free(starts);
    return weight;
}

static void add_if_notable(sc_caveat_list *out, sc_caveat_kind kind, double share)
{
    if (share >= NOTABLE_SHARE)
        SC_PUSH(out, (sc_caveat){kind, share});
}

static void check_precision(sc_tally all, sc_caveat_list *out)
{
    if (!all.weight)
        return;
    // Kish's effective sample size. The error of a share is greatest at one half.
    double worth = (double)all.weight * (double)all.weight / all.squared_weights;
    if (all.samples < ENOUGH_SAMPLES)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_FEW_SAMPLES, Z_OF_95_PERCENT / 2 / sqrt(worth)});
    if (worth < ENOUGH_SAMPLES && worth * MOST_UNEVENNESS < (double)all.samples)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_UNEVEN_WEIGHTS, worth});
}

sc_caveat_list sc_caveats_find(const sc_profile *profile, const sc_slice *work,
                               const sc_functions *functions, const sc_costs *costs)
{
    sc_tally all = work->all;
    sc_caveat_list caveats = {0};
    check_inputs(profile, &caveats);
    add_if_notable(&caveats, SC_CAVEAT_UNNAMED, sc_share(unnamed_weight(costs), all.weight));
    if (work->has_call_chains)
        add_if_notable(&caveats, SC_CAVEAT_CUT_OFF_STACKS,
                       sc_share(cut_off_weight(&work->stacks, functions, costs->of), all.weight));
    else if (work->stacks.count)
        SC_PUSH(&caveats, (sc_caveat){SC_CAVEAT_NO_CALL_CHAINS, 1});
    check_precision(all, &caveats);
    return caveats;
}

static bool counts_switches(const sc_event *event)
{
    sc_attr attr = {.name = event->name->text, .type = event->type, .config = event->config};
    return !event->is_time && sc_event_role_of(&attr) == SC_ROLE_SWITCH;
}

void sc_caveats_add_of_waits(const sc_profile *profile, const sc_slice *off_cpu,
                             sc_caveat_list *out)
{
    uint64_t switches = 0;
    for (size_t i = 0; !off_cpu->all.samples && i < profile->events.count; i++)
        if (counts_switches(&profile->events.items[i]))
            switches += profile->events.items[i].samples;
    if (switches)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_COUNTED_SWITCHES, (double)switches});
    uint64_t stackless = sc_slice_weight_with(off_cpu, SC_SAMPLE_STACKLESS);
    add_if_notable(out,
                   stackless == off_cpu->all.weight ? SC_CAVEAT_STACKLESS_WAITS
                                                    : SC_CAVEAT_UNSAMPLED_WAITS,
                   sc_share(stackless, off_cpu->all.weight));
}
