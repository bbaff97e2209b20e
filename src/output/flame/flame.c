#include "output/flame/flame.h"

#include "analysis/unfold.h"

// A thread stays one thread when it is renamed. Only those without an id go by their names, as do
// those of a comparison, whose ids differ from run to run.
static void add_threads(sc_flame *flame, const sc_profile *profile)
{
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_thread *recorded = profile->stacks.items[i].thread;
        sc_thread thread = flame->diff ? (sc_thread){.name = recorded->name} : *recorded;
        uint32_t key[] = {thread.pid, thread.tid, thread.tid ? 0 : thread.name->index};
        uint32_t number = sc_keys_number(&flame->thread_numbers, key, sizeof key);
        SC_EXTEND(&flame->threads, number + 1);
        flame->threads.items[number] = thread;
        SC_PUSH(&flame->thread_of_stack, number);
    }
}

sc_flame sc_flame_of_summary(const sc_summary *summary, bool counts_samples)
{
    const sc_profile *profile = summary->profile;
    sc_flame flame = {profile, &summary->functions, .summary = summary,
                      .first_event = (uint32_t)(summary->event - profile->events.items)};
    flame.has_real_samples = !sc_profile_is_folded(profile);
    flame.counts_samples = counts_samples && flame.has_real_samples;
    for (size_t i = 0; flame.has_real_samples && i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        if (totals->recorded_samples)
            flame.duration_ns = SC_MAX(flame.duration_ns, totals->last_time_ns - totals->origin_ns);
    }
    add_threads(&flame, profile);
    return flame;
}

sc_flame sc_flame_of_diff(const sc_diff *diff)
{
    sc_flame flame = {diff->after.profile, &diff->functions, diff, diff->after.event};
    add_threads(&flame, diff->before.profile);
    add_threads(&flame, diff->after.profile);
    return flame;
}

void sc_flame_deinit(sc_flame *flame)
{
    SC_ARRAY_DEINIT(&flame->command.options);
    SC_ARRAY_DEINIT(&flame->threads);
    SC_ARRAY_DEINIT(&flame->thread_of_stack);
    sc_keys_deinit(&flame->thread_numbers);
}

sc_flame_unit sc_flame_unit_of(const sc_flame *flame, uint32_t event)
{
    const sc_event *about = &flame->profile->events.items[event];
    // The numbers of folded stacks may be sums of periods.
    bool are_counts = sc_profile_is_folded(flame->profile) && !about->lacks_sample_counts &&
                      about->weight == about->samples;
    if (flame->counts_samples || are_counts)
        return SC_FLAME_SAMPLES;
    return about->is_time ? SC_FLAME_NANOSECONDS : SC_FLAME_EVENTS;
}

sc_flame_kind sc_flame_kind_of(sc_code_kind kind, bool is_inlined)
{
    static const sc_flame_kind kinds[] = {
        [SC_CODE_NATIVE] = SC_FLAME_NATIVE, [SC_CODE_KERNEL] = SC_FLAME_KERNEL,
        [SC_CODE_GENERATED] = SC_FLAME_JIT, [SC_CODE_DEX] = SC_FLAME_JAVA,
        [SC_CODE_OAT] = SC_FLAME_JAVA,      [SC_CODE_ART_JIT] = SC_FLAME_JIT,
    };
    return is_inlined ? SC_FLAME_INLINED : kinds[kind];
}
