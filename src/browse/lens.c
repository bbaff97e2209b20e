#include "browse/lens.h"

#include "analysis/events.h"
#include "analysis/model/part.h"
#include "analysis/model/timeline.h"
#include "analysis/reshape.h"

static bool has_samples(const sc_profile *profile, uint32_t event, sc_cpu_state state)
{
    for (size_t i = 0; i < profile->stacks.count; i++)
        if (profile->stacks.items[i].event == event &&
            sc_stack_is_in_state(&profile->stacks.items[i], state))
            return true;
    return false;
}

bool sc_subject_has_waits(const sc_subject *subject, uint32_t event)
{
    return has_samples(subject->profiles[SC_NOW], event, SC_OFF_CPU) &&
           has_samples(subject->profiles[SC_NOW], event, SC_ON_CPU);
}

// A summary's shares are of the work, and a diff's of everything.
sc_slice_request sc_subject_default(const sc_subject *subject)
{
    uint32_t event = sc_events_default(subject->profiles[SC_NOW]);
    bool parts_waits = !subject->profiles[SC_BEFORE] && sc_subject_has_waits(subject, event);
    return (sc_slice_request){event, parts_waits ? SC_ON_CPU : SC_ON_AND_OFF_CPU};
}

sc_lens *sc_lens_create(const sc_subject *subject, sc_lens *parent, sc_slice_request narrowing,
                        const sc_stack_step *step)
{
    sc_lens *lens = SC_NEW(sc_lens);
    *lens = (sc_lens){subject, parent, narrowing};
    if (narrowing.times) {
        lens->times = *narrowing.times;
        lens->narrowing.times = &lens->times;
    }
    if (step)
        lens->step = *step;
    lens->shaper = step || !parent ? lens : parent->shaper;
    return lens;
}

void sc_lens_destroy(sc_lens *lens)
{
    sc_lens_forget(lens);
    sc_functions_deinit(&lens->functions);
    for (sc_side side = 0; lens->parent && side < SC_SIDES; side++)
        sc_profile_destroy(lens->shaped[side]);
    free(lens);
}

void sc_lens_add_steps(const sc_lens *lens, sc_step_list *steps)
{
    size_t first = steps->count;
    for (lens = lens->shaper; lens->parent; lens = lens->parent->shaper) {
        SC_PUSH(steps, lens->step);
        memmove(&steps->items[first + 1], &steps->items[first],
                (steps->count - 1 - first) * sizeof *steps->items);
        steps->items[first] = lens->step;
    }
}

static sc_error *shape(sc_lens *shaper, sc_side side)
{
    if (shaper->shaped[side])
        return NULL;
    const sc_lens *start = shaper;
    while (start->parent && !start->shaped[side])
        start = start->parent->shaper;
    sc_step_list done = {0};
    sc_step_list all = {0};
    sc_lens_add_steps(start, &done);
    sc_lens_add_steps(shaper, &all);
    sc_profile *profile = start->parent ? start->shaped[side] : shaper->subject->profiles[side];
    sc_error *error = NULL;
    if (all.count)
        error = sc_profile_reshape(
            profile, &(sc_step_list){all.items + done.count, all.count - done.count}, &profile);
    shaper->shaped[side] = error ? NULL : profile;
    SC_ARRAY_DEINIT(&done);
    SC_ARRAY_DEINIT(&all);
    return error;
}

static sc_error *take_recording(sc_lens *lens)
{
    sc_study *study = &lens->study;
    sc_lens *shaper = lens->shaper;
    SC_TRY(shape(shaper, SC_NOW));
    study->profile = shaper->shaped[SC_NOW];
    if (!shaper->functions.of_frame)
        sc_functions_init(&shaper->functions, study->profile->session, NULL);
    study->functions = &shaper->functions;

    sc_slice_request request = lens->narrowing;
    request.state = request.state == SC_ON_CPU ? SC_ON_AND_OFF_CPU : request.state;
    if (request.state || request.process || request.thread || request.thread_name ||
        request.library || request.times)
        study->profile = study->parts[SC_NOW] = sc_part_create(study->profile, request);
    study->slices[SC_NOW] =
        sc_slice_of(study->profile, (sc_slice_request){request.event, lens->narrowing.state});
    study->unit = sc_unit_for(&study->profile->events.items[request.event],
                              (double)study->slices[SC_NOW].all.weight);
    study->span = lens->times;
    study->has_times =
        request.times || sc_timeline_span(lens->subject->profiles[SC_NOW], &study->span);
    return NULL;
}

// The sides number their events apart. Hiding the others keeps the diff from choosing one.
static sc_error *take_side(sc_lens *lens, sc_side side)
{
    SC_TRY(shape(lens->shaper, side));
    const sc_profile *whole = lens->shaper->shaped[side];
    sc_slice_request request = lens->narrowing;
    const sc_name *name = lens->subject->profiles[SC_NOW]->events.items[request.event].name;
    request.event = sc_events_default(whole);
    for (uint32_t i = 0; i < whole->events.count; i++)
        if (whole->events.items[i].name == name && !whole->events.items[i].is_hidden)
            request.event = i;
    sc_profile *part = lens->study.parts[side] = sc_part_create(whole, request);
    for (uint32_t i = 0; i < part->events.count; i++)
        part->events.items[i].is_hidden = i != request.event;
    lens->study.slices[side] = sc_slice_of(part, (sc_slice_request){request.event});
    return NULL;
}

static sc_error *take_diff(sc_lens *lens)
{
    static const sc_unit points = {"%", "% of", 0.01, 2};
    sc_study *study = &lens->study;
    bool normalizes = lens->subject->normalizes;
    SC_TRY(take_side(lens, SC_NOW));
    SC_TRY(take_side(lens, SC_BEFORE));
    sc_diff diff;
    SC_TRY(sc_diff_init(&diff, study->parts[SC_BEFORE], study->parts[SC_NOW], normalizes,
                        (sc_gate){.limit = -1}));
    study->diff = SC_NEW(sc_diff);
    *study->diff = diff;
    study->profile = study->parts[SC_NOW];
    study->functions = &study->diff->functions;
    study->unit = normalizes ? points
                             : sc_unit_for(&study->profile->events.items[diff.after.event],
                                           SC_MAX(diff.whole.before, diff.whole.after));
    for (sc_side side = 0; side < SC_SIDES; side++)
        study->scales[side] = sc_share(1, normalizes ? study->slices[side].all.weight
                                                     : study->parts[side]->inputs.count);
    return NULL;
}

void sc_lens_study(sc_lens *lens, sc_stage stage)
{
    sc_study *study = &lens->study;
    if (study->error)
        return;
    if (stage == SC_STAGE_SAMPLES) {
        study->error = lens->subject->profiles[SC_BEFORE] ? take_diff(lens) : take_recording(lens);
    } else if (stage == SC_STAGE_COSTS) {
        study->ranking = study->diff
                             ? sc_ranking_of_diff(study->diff)
                             : sc_ranking_of(study->functions, &study->slices[SC_NOW].stacks);
    } else if (!study->diff) {
        study->summary = SC_NEW(sc_summary);
        sc_summary_init(study->summary, study->profile, lens->narrowing.event);
    }
}

void sc_lens_forget(sc_lens *lens)
{
    sc_study *study = &lens->study;
    sc_ranking_deinit(&study->ranking);
    if (study->summary)
        sc_summary_deinit(study->summary);
    if (study->diff)
        sc_diff_deinit(study->diff);
    free(study->summary);
    free(study->diff);
    for (size_t i = 0; i < SC_COUNT(study->trees); i++)
        sc_branches_deinit(&study->trees[i]);
    for (sc_side side = 0; side < SC_SIDES; side++) {
        sc_slice_deinit(&study->slices[side]);
        sc_part_destroy(study->parts[side]);
    }
    sc_error_destroy(study->error);
    *study = (sc_study){0};
    lens->stages = 0;
}

sc_branches *sc_study_tree(sc_study *study, sc_direction direction)
{
    sc_branches *tree = &study->trees[direction];
    if (!tree->all.count)
        sc_branches_init(tree, study->functions, direction, &study->slices[SC_NOW].stacks,
                         &study->slices[SC_BEFORE].stacks);
    return tree;
}

sc_change sc_study_change(const sc_study *study, const sc_branch *branch)
{
    return (sc_change){study->scales[SC_BEFORE] * (double)branch->sides[SC_BEFORE].weight,
                       study->scales[SC_NOW] * (double)branch->sides[SC_NOW].weight};
}

sc_verdict sc_branch_verdict(sc_change change, sc_verdict of_function)
{
    return sc_change_amount(change) * sc_verdict_direction(of_function) > 0 ? of_function
                                                                            : SC_VERDICT_NOISE;
}
