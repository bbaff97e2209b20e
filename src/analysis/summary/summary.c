#include "analysis/summary/summary.h"

#include "base/map.h"
#include "base/workers.h"

enum { PARTS_OF_LEAST_SUBTREE = 50 }; // A subtree holds at least 2% of the work.

const sc_slice *sc_summary_work_of(const sc_summary *summary, const sc_thread_group *thread)
{
    return summary->on_cpu.all.samples ? &thread->on_cpu : &thread->off_cpu;
}

static int compare_waits(const void *left, const void *right)
{
    const sc_wait *a = left;
    const sc_wait *b = right;
    int order =
        SC_COMPARE(a->thread >= SC_SUMMARY_BUSY_THREADS, b->thread >= SC_SUMMARY_BUSY_THREADS);
    order = order ? order : SC_COMPARE(b->time.weight, a->time.weight);
    order = order ? order : SC_COMPARE(a->thread, b->thread);
    return order ? order : sc_function_compare(a->site.caller, b->site.caller);
}

static void add_waits_of(sc_summary *summary, uint32_t thread)
{
    const sc_stack_list *stacks = &summary->threads.items[thread].off_cpu.stacks;
    sc_map places = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        sc_wait_site site = sc_wait_site_of(&summary->functions, stacks->items[i]);
        uint32_t place =
            *sc_map_get(&places, (uintptr_t)site.caller, (uint32_t)summary->waits.count);
        if (place == summary->waits.count)
            SC_PUSH(&summary->waits, (sc_wait){site, thread});
        sc_wait *wait = &summary->waits.items[place];
        // A caller may wait in several ways; name the one that outweighs the others so far.
        if (stacks->items[i]->weight > wait->time.weight)
            wait->site = site;
        sc_tally_add(&wait->time, stacks->items[i]);
    }
    sc_map_deinit(&places);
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

static void weigh_functions(sc_summary *summary)
{
    sc_costs costs = {0};
    sc_costs_count(&costs, &summary->functions, &summary->work->stacks);
    rank_costs(summary, &costs);
    summary->caveats =
        sc_caveats_find(summary->profile, summary->work, &summary->functions, &costs);
    sc_costs_deinit(&costs);
}

static void find_subtrees(sc_summary *summary)
{
    if (!summary->work->has_call_chains)
        return;
    sc_stack_list work[SC_SUMMARY_BUSY_THREADS] = {0};
    uint32_t count = (uint32_t)SC_MIN(summary->threads.count, SC_COUNT(work));
    for (uint32_t i = 0; i < count; i++)
        work[i] = sc_summary_work_of(summary, &summary->threads.items[i])->stacks;
    summary->subtrees = sc_subtrees_find(&(sc_subtree_request){
        .functions = &summary->functions,
        .threads = work,
        .thread_count = count,
        .least_weight = summary->work->all.weight / PARTS_OF_LEAST_SUBTREE,
        .most_subtrees = SC_SUMMARY_SUBTREES,
    });
    for (size_t i = 0; i < summary->subtrees.count; i++) {
        sc_subtree *subtree = &summary->subtrees.items[i];
        if (!subtree->level)
            subtree->entry =
                sc_usual_caller_of(&summary->functions, &work[subtree->thread], subtree->function);
    }
}

// The two parts fill in different fields.
static void study_work(void *summary, size_t part, unsigned thread SC_UNUSED)
{
    if (part == 0)
        find_subtrees(summary);
    else
        weigh_functions(summary);
}

void sc_summary_init(sc_summary *summary, const sc_profile *profile, uint32_t event)
{
    *summary = (sc_summary){
        .profile = profile,
        .event = &profile->events.items[event],
        .duration_ns = sc_profile_duration_ns(profile),
        .on_cpu = sc_slice_of(profile, (sc_slice_request){event, SC_ON_CPU}),
        .off_cpu = sc_slice_of(profile, (sc_slice_request){event, SC_OFF_CPU}),
    };
    summary->work = summary->on_cpu.all.samples ? &summary->on_cpu : &summary->off_cpu;
    for (size_t i = 0; i < profile->inputs.count; i++)
        summary->recorded_samples += profile->inputs.items[i].totals.recorded_samples;
    sc_slice both = sc_slice_of(profile, (sc_slice_request){event});
    summary->threads = sc_thread_groups_of(&both.stacks);
    sc_slice_deinit(&both);
    sc_functions_init(&summary->functions, profile->session, NULL);
    for (uint32_t i = 0; i < summary->threads.count; i++)
        add_waits_of(summary, i);
    SC_SORT(&summary->waits, compare_waits);
    sc_parallel_for(profile->session->jobs, 2, study_work, summary);
}

void sc_summary_deinit(sc_summary *summary)
{
    sc_slice_deinit(&summary->on_cpu);
    sc_slice_deinit(&summary->off_cpu);
    sc_thread_groups_deinit(&summary->threads);
    SC_ARRAY_DEINIT(&summary->waits);
    SC_ARRAY_DEINIT(&summary->hottest);
    SC_ARRAY_DEINIT(&summary->libraries);
    SC_ARRAY_DEINIT(&summary->subtrees);
    SC_ARRAY_DEINIT(&summary->caveats);
    sc_functions_deinit(&summary->functions);
}
