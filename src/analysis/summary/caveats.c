#include "analysis/summary/caveats.h"

#include <math.h>

#include "analysis/model/cut_off.h"
#include "analysis/summary/app_code.h"
#include "analysis/summary/recipe.h"
#include "analysis/summary/runtime_cost.h"
#include "analysis/waits/waits.h"
#include "symbols/cause.h"

#define NOTABLE_SHARE 0.05
#define MISLEADING_SHARE 0.1
#define NOTABLE_INTERPRETED_SHARE 0.2
#define LEAST_BUSY_SHARE 0.25
#define Z_OF_95_PERCENT 1.96

enum {
    ENOUGH_SAMPLES = 1000,
    MOST_UNEVENNESS = 4,          // Samples for each equal one that they are worth.
    LEAST_WAITING_NS = 100000000, // A shorter recording is mostly a program's start.
    GLANCED_STACKS = 4096,
};

static void add_if_notable(sc_caveat_list *out, sc_caveat caveat)
{
    if (caveat.amount >= NOTABLE_SHARE)
        SC_PUSH(out, caveat);
}

static double recorded_samples(const sc_profile *profile)
{
    double samples = 0;
    for (size_t i = 0; i < profile->inputs.count; i++)
        samples += (double)profile->inputs.items[i].totals.recorded_samples;
    return samples;
}

static void check_inputs(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_profile *profile = evidence->profile;
    double damaged = 0;
    double traces = 0;
    double lost = 0;
    double kept = recorded_samples(profile);
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        damaged += totals->damaged;
        traces += totals->has_trace;
        lost += (double)totals->lost_records;
    }
    if (damaged > 0)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_DAMAGED, damaged});
    if (lost > 0)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_LOST_SAMPLES, lost / (lost + kept)});
    if (traces > 0)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_SKIPPED_TRACE, traces});
    if (!evidence->work->stacks.count && (kept > 0 || traces == 0))
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_NO_SAMPLES, kept});
}

// Weighs binaries, to find the heaviest. A zeroed one is ready.
typedef struct {
    sc_map places;
    sc_u64_list weights;
    const sc_binary *heaviest;
    uint64_t most;
} binary_scale;

static void weigh_binary(binary_scale *scale, const sc_binary *binary, uint64_t weight)
{
    uint32_t place = sc_map_number(&scale->places, (uintptr_t)binary);
    SC_EXTEND(&scale->weights, place + 1);
    scale->weights.items[place] += weight;
    if (scale->weights.items[place] > scale->most) {
        scale->most = scale->weights.items[place];
        scale->heaviest = binary;
    }
}

static const sc_binary *finish_weighing(binary_scale *scale)
{
    sc_map_deinit(&scale->places);
    SC_ARRAY_DEINIT(&scale->weights);
    return scale->heaviest;
}

static void check_names(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_costs *costs = evidence->costs;
    const sc_slice *work = evidence->work;
    uint64_t weight = 0;
    for (size_t i = 0; i < costs->present.count; i++) {
        const sc_function_cost *cost = &costs->of[costs->present.items[i]];
        weight += cost->function->is_named ? 0 : cost->self.weight;
    }
    double share = sc_share(weight, work->all.weight);
    if (share < NOTABLE_SHARE)
        return;
    binary_scale scale = {0};
    for (size_t i = 0; i < work->stacks.count; i++) {
        const sc_stack *stack = sc_stack_list_at(&work->stacks, i);
        if (!sc_function_of(evidence->functions, stack->frames[0])->is_named)
            weigh_binary(&scale, sc_stack_frame(evidence->profile, stack, 0)->binary,
                         stack->weight);
    }
    SC_PUSH(out, (sc_caveat){SC_CAVEAT_UNNAMED, share, finish_weighing(&scale)});
}

static void check_obfuscation(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_functions *functions = evidence->functions;
    const sc_stack_list *stacks = &evidence->work->stacks;
    if (evidence->profile->session->has_deobfuscated)
        return; // What is left came obfuscated from someone else.
    bool *marks = sc_alloc(functions->list.count, sizeof *marks);
    bool has_any = false;
    for (size_t i = 0; i < functions->list.count; i++) {
        marks[i] = sc_function_is_obfuscated(&functions->list.items[i]);
        has_any |= marks[i];
    }
    uint64_t weight = 0;
    for (size_t i = 0; has_any && i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        uint32_t level = 0;
        while (level < stack->depth && !marks[sc_function_number(functions, stack->frames[level])])
            level++;
        weight += level < stack->depth ? stack->weight : 0;
    }
    free(marks);
    add_if_notable(out,
                   (sc_caveat){SC_CAVEAT_OBFUSCATED, sc_share(weight, evidence->work->all.weight)});
}

static void check_interpreter(const sc_evidence *evidence, sc_caveat_list *out)
{
    bool is_glue_hidden = evidence->profile->session->rules.chains.hide_glue;
    double share = fmin(sc_share(sc_interpreted_weight(evidence->costs, is_glue_hidden),
                                 evidence->work->all.weight),
                        1);
    if (share >= NOTABLE_INTERPRETED_SHARE)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_INTERPRETED, share});
}

// Only an unwinder needs files and tables, and it says when it gives up.
static sc_cut_reason reason_for(const sc_stack *stack, const sc_frame *root)
{
    if (!(stack->flags & SC_SAMPLE_CUT_SHORT))
        return SC_CUT_UNEXPLAINED;
    sc_cause cause = root->raw_name ? SC_CAUSE_NONE : sc_cause_of(root->binary);
    if (cause == SC_CAUSE_NOT_FOUND || cause == SC_CAUSE_UNREADABLE ||
        cause == SC_CAUSE_OTHER_BUILD || cause == SC_CAUSE_OTHER_FILE)
        return SC_CUT_MISSING_FILE;
    return cause == SC_CAUSE_NO_JIT_MAP || sc_code_kind_of(root) == SC_CODE_GENERATED
               ? SC_CUT_GENERATED_CODE
               : SC_CUT_UNEXPLAINED;
}

static sc_caveat weigh_cut_offs(const sc_session *session, const sc_slice *work)
{
    sc_cut_offs cut_offs;
    sc_cut_offs_init(&cut_offs, session, &work->stacks);
    binary_scale missing = {0};
    uint64_t by_reason[SC_CUT_REASON_COUNT] = {0};
    uint64_t weight = 0;
    for (size_t i = 0; i < work->stacks.count; i++) {
        const sc_stack *stack = sc_stack_list_at(&work->stacks, i);
        if (!sc_is_cut_off(&cut_offs, stack))
            continue;
        const sc_frame *root = sc_frame_at(
            session->frames, stack->frames[sc_stack_root_level(session->frames, stack)]);
        sc_cut_reason reason = reason_for(stack, root);
        by_reason[reason] += stack->weight;
        weight += stack->weight;
        if (reason == SC_CUT_MISSING_FILE)
            weigh_binary(&missing, root->binary, stack->weight);
    }
    sc_cut_offs_deinit(&cut_offs);
    sc_caveat caveat = {SC_CAVEAT_CUT_OFF_STACKS, sc_share(weight, work->all.weight),
                        finish_weighing(&missing)};
    for (sc_cut_reason reason = 0; reason < SC_CUT_REASON_COUNT; reason++)
        caveat.reason = by_reason[reason] > by_reason[caveat.reason] ? reason : caveat.reason;
    return caveat;
}

// A recording whose every stack is cut off at its first frame still asked for more.
static void check_chains(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_slice *work = evidence->work;
    if (work->has_call_chains || sc_slice_weight_with(work, SC_SAMPLE_CUT_SHORT))
        add_if_notable(out, weigh_cut_offs(evidence->profile->session, work));
    else if (work->stacks.count)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_NO_CALL_CHAINS, 1});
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

// A cycle is taken for a nanosecond, which on any processor of today is too long. Samples that were
// filtered out are taken to weigh as much as the rest.
static void check_busyness(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_profile *profile = evidence->profile;
    const sc_event *event = evidence->event;
    sc_tally all = evidence->work->all;
    uint64_t duration_ns = sc_profile_duration_ns(profile);
    const sc_recording_info *info = &profile->inputs.items[0].info;
    if ((!event->is_time && !sc_span_contains(sc_name_span(event->name), "cycles")) ||
        sc_span_contains(sc_name_span(event->name), "stalled") || !all.samples ||
        evidence->off_cpu->all.samples || info->traces_off_cpu || duration_ns < LEAST_WAITING_NS ||
        sc_recipe_of(info).is_system_wide)
        return;
    double samples = fmax(recorded_samples(profile), (double)all.samples);
    for (size_t i = 0; i < profile->inputs.count; i++)
        samples += (double)profile->inputs.items[i].totals.lost_records;
    double share = (double)all.weight / (double)all.samples * samples / (double)duration_ns;
    if (share < LEAST_BUSY_SHARE)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_MOSTLY_WAITING, share});
}

static bool counts_switches(const sc_event *event)
{
    sc_attr attr = {.name = event->name->text, .type = event->type, .config = event->config};
    return !event->is_time && sc_event_role_of(&attr) == SC_ROLE_SWITCH;
}

static void check_waits(const sc_evidence *evidence, sc_caveat_list *out)
{
    const sc_profile *profile = evidence->profile;
    const sc_slice *off_cpu = evidence->off_cpu;
    uint64_t switches = 0;
    for (size_t i = 0; !off_cpu->all.samples && i < profile->events.count; i++)
        if (counts_switches(&profile->events.items[i]))
            switches += profile->events.items[i].samples;
    if (switches)
        SC_PUSH(out, (sc_caveat){SC_CAVEAT_COUNTED_SWITCHES, (double)switches});
    else
        check_busyness(evidence, out);
    uint64_t stackless = sc_slice_weight_with(off_cpu, SC_SAMPLE_STACKLESS);
    add_if_notable(out, (sc_caveat){stackless == off_cpu->all.weight ? SC_CAVEAT_STACKLESS_WAITS
                                                                     : SC_CAVEAT_UNSAMPLED_WAITS,
                                    sc_share(stackless, off_cpu->all.weight)});
    add_if_notable(out, (sc_caveat){SC_CAVEAT_CUT_OFF_WAITS,
                                    sc_share(evidence->cut_off_waits, off_cpu->all.weight)});
}

sc_caveat_list sc_caveats_find(const sc_evidence *evidence)
{
    sc_tally all = evidence->work->all;
    sc_caveat_list caveats = {0};
    check_inputs(evidence, &caveats);
    check_waits(evidence, &caveats);
    check_names(evidence, &caveats);
    check_obfuscation(evidence, &caveats);
    check_interpreter(evidence, &caveats);
    check_chains(evidence, &caveats);
    check_precision(all, &caveats);
    sc_circumstances in = {evidence->event, all, sc_main_runtime(evidence->costs, all.weight),
                           evidence->off_cpu->all.samples > 0};
    for (size_t i = 0; i < caveats.count; i++)
        caveats.items[i].in = in;
    return caveats;
}

bool sc_caveat_changes_numbers(sc_caveat caveat)
{
    return caveat.kind == SC_CAVEAT_UNEVEN_WEIGHTS ||
           (caveat.kind == SC_CAVEAT_CUT_OFF_STACKS && caveat.amount >= MISLEADING_SHARE);
}

// Copies the stacks that evenly spaced marks along the event's weight fall on, each weighing the
// spaces that it stands for; of a small profile, all as they are. Returns the tally of them all.
static sc_tally pick_stacks(const sc_profile *profile, uint32_t event, sc_arena *arena,
                            sc_slice *out)
{
    bool takes_all = profile->stacks.count <= GLANCED_STACKS;
    uint64_t space = profile->events.items[event].weight / GLANCED_STACKS + 1;
    uint64_t passed = 0;
    sc_tally all = {0};
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        if (stack->event != event || stack->flags & SC_SAMPLE_OFF_CPU)
            continue;
        sc_tally_add(&all, stack);
        passed += stack->weight;
        if (takes_all) {
            sc_slice_add(out, stack);
        } else if (passed >= space) {
            sc_stack *pick = sc_arena_copy(arena, stack, sizeof *stack);
            pick->weight = pick->samples = passed / space;
            passed %= space;
            sc_slice_add(out, pick);
        }
    }
    return all;
}

sc_caveat_list sc_caveats_glance(const sc_profile *profile, uint32_t event)
{
    sc_arena arena = {0};
    sc_slice picked = {0};
    sc_caveat_list found = {0};
    sc_circumstances in = {&profile->events.items[event],
                           pick_stacks(profile, event, &arena, &picked)};
    if (picked.has_call_chains && !profile->session->rules.samples.branches)
        SC_PUSH(&found, weigh_cut_offs(profile->session, &picked));
    check_precision(in.work, &found);
    sc_slice_deinit(&picked);
    sc_arena_deinit(&arena);

    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++) {
        found.items[i].in = in;
        if (sc_caveat_changes_numbers(found.items[i]))
            found.items[kept++] = found.items[i];
    }
    found.count = kept;
    return found;
}
