#include "analysis/summary/summary.h"

#include "base/map.h"
#include "base/workers.h"

enum { PARTS_OF_LEAST_SUBTREE = 50 }; // A subtree holds at least 2% of the work.

const sc_slice *sc_summary_work_of(const sc_summary *summary, const sc_thread_group *thread)
{
    return summary->on_cpu.all.samples ? &thread->on_cpu : &thread->off_cpu;
}

static void find_waits(sc_summary *summary)
{
    sc_waits *waits = &summary->waits;
    sc_thread_groups *threads = &summary->threads;
    sc_waits_init(waits, summary->profile, &summary->functions);
    for (size_t i = 0; i < threads->count; i++) {
        sc_thread_group *thread = &threads->items[i];
        thread->wanted_weight =
            sc_waits_wanted_weight(waits, &thread->off_cpu, thread->on_cpu.all.weight);
    }
    sc_thread_groups_rank(threads);
    for (uint32_t i = 0; i < threads->count; i++)
        sc_waits_add(waits, i, &threads->items[i].off_cpu, threads->items[i].on_cpu.all.weight);
    sc_waits_finish(waits);
}

static int compare_libraries(const void *left, const void *right)
{
    const sc_library_cost *a = left;
    const sc_library_cost *b = right;
    int order = SC_COMPARE(b->weight, a->weight);
    return order ? order : sc_name_compare(a->name, b->name);
}

static void rank_costs(sc_summary *summary, const sc_costs *costs)
{
    sc_map numbers = {0};
    for (size_t i = 0; i < costs->present.count; i++) {
        sc_function_cost cost = costs->of[costs->present.items[i]];
        if (!cost.self.samples)
            continue;
        SC_PUSH(&summary->hottest, cost);
        const sc_name *library = cost.function->library;
        uint32_t number = sc_map_number(&numbers, library->index);
        if (number == summary->libraries.count)
            SC_PUSH(&summary->libraries, (sc_library_cost){library});
        summary->libraries.items[number].weight += cost.self.weight;
    }
    sc_map_deinit(&numbers);
    SC_SORT(&summary->hottest, sc_costs_compare_self);
    SC_SORT(&summary->libraries, compare_libraries);
}

// Every wait ends in the same few functions, which would be all that there was to see.
static sc_stack_list telling_part(sc_summary *summary, const sc_slice *work, sc_arena *arena)
{
    return summary->work == &summary->off_cpu ? sc_waits_trim(&summary->waits, &work->stacks, arena)
                                              : work->stacks;
}

static void weigh_functions(sc_summary *summary)
{
    const sc_functions *functions = &summary->functions;
    const sc_stack_list *stacks = &summary->work->stacks;
    sc_costs costs = {0};
    sc_costs_count(&costs, functions, stacks);
    summary->caveats = sc_caveats_find(
        &(sc_evidence){summary->profile, summary->event, summary->work, &summary->off_cpu,
                       summary->waits.cut_off_weight, functions, &costs});
    summary->runtime = sc_runtime_cost_of(functions, stacks);
    summary->app_functions = sc_app_functions_of(summary->profile, functions, stacks, &costs);
    sc_arena trimmed = {0};
    sc_stack_list telling = telling_part(summary, summary->work, &trimmed);
    if (telling.items != stacks->items)
        sc_costs_count(&costs, functions, &telling);
    rank_costs(summary, &costs);
    sc_arena_deinit(&trimmed);
    sc_costs_deinit(&costs);
}

static void find_subtrees(sc_summary *summary)
{
    if (!summary->work->has_call_chains)
        return;
    sc_stack_list work[SC_SUMMARY_BUSY_THREADS] = {0};
    uint32_t count = (uint32_t)SC_MIN(summary->threads.count, SC_COUNT(work));
    sc_arena trimmed = {0};
    for (uint32_t i = 0; i < count; i++)
        work[i] = telling_part(summary, sc_summary_work_of(summary, &summary->threads.items[i]),
                               &trimmed);
    summary->subtrees = sc_subtrees_find(&(sc_subtree_request){
        .functions = &summary->functions,
        .threads = work,
        .thread_count = count,
        .least_weight = summary->work->all.weight / PARTS_OF_LEAST_SUBTREE,
        .most_subtrees = SC_SUMMARY_SUBTREES,
    });
    sc_arena_deinit(&trimmed);
}

// The two parts fill in different fields.
static void study_work(void *summary, size_t part, unsigned thread SC_UNUSED)
{
    if (part == 0)
        find_subtrees(summary);
    else
        weigh_functions(summary);
}

void sc_summary_begin(sc_summary *summary, const sc_profile *profile, uint32_t event)
{
    *summary = (sc_summary){profile, &profile->events.items[event]};
    sc_functions_init(&summary->functions, profile->session, NULL);
}

void sc_summary_finish(sc_summary *summary)
{
    const sc_profile *profile = summary->profile;
    uint32_t event = (uint32_t)(summary->event - profile->events.items);
    summary->duration_ns = sc_profile_duration_ns(profile);
    summary->on_cpu = sc_slice_of(profile, (sc_slice_request){event, SC_ON_CPU});
    summary->off_cpu = sc_slice_of(profile, (sc_slice_request){event, SC_OFF_CPU});
    summary->work = summary->on_cpu.all.samples ? &summary->on_cpu : &summary->off_cpu;
    for (size_t i = 0; i < profile->inputs.count; i++)
        summary->recorded_samples += profile->inputs.items[i].totals.recorded_samples;
    sc_slice both = sc_slice_of(profile, (sc_slice_request){event});
    summary->threads = sc_thread_groups_of(&both.stacks);
    sc_slice_deinit(&both);
    find_waits(summary);
    // Trimming waits fills in a cache, so it is for one thread.
    sc_parallel_for(summary->work == &summary->off_cpu ? 1 : profile->session->jobs, 2, study_work,
                    summary);
}

void sc_summary_init(sc_summary *summary, const sc_profile *profile, uint32_t event)
{
    sc_summary_begin(summary, profile, event);
    sc_summary_finish(summary);
}

void sc_summary_deinit(sc_summary *summary)
{
    sc_slice_deinit(&summary->on_cpu);
    sc_slice_deinit(&summary->off_cpu);
    sc_thread_groups_deinit(&summary->threads);
    sc_waits_deinit(&summary->waits);
    SC_ARRAY_DEINIT(&summary->hottest);
    SC_ARRAY_DEINIT(&summary->libraries);
    SC_ARRAY_DEINIT(&summary->subtrees);
    SC_ARRAY_DEINIT(&summary->app_functions);
    SC_ARRAY_DEINIT(&summary->caveats);
    sc_functions_deinit(&summary->functions);
}
