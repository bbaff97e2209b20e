// Hands a diff's verdicts to the flame graph page.
#include "output/diff/diff.h"
#include "output/flame/diff.h"
#include "output/screen/cells.h"

typedef struct {
    const sc_functions *functions;
    sc_flame_verdict *verdicts; // By function number.
} judged_functions;

static sc_flame_function identify(void *context, sc_frame_id frame)
{
    const judged_functions *judged = context;
    const sc_function *function = sc_function_of(judged->functions, frame);
    return (sc_flame_function){function->name, function->library,
                               judged->verdicts[sc_function_number(judged->functions, frame)]};
}

// A box includes its callees, so the total speaks first.
static sc_flame_verdict verdict_on(const sc_diff_row *row)
{
    int direction = sc_change_direction(row->total);
    direction = direction ? direction : sc_change_direction(row->self);
    if (!direction)
        return SC_FLAME_NOISE;
    return direction > 0 ? SC_FLAME_SLOWER : SC_FLAME_FASTER;
}

static sc_flame_side side_of(const sc_diff_side *side, const char *name)
{
    double runs = (double)side->profile->inputs.count;
    return (sc_flame_side){side->profile, side->event, 1 / runs, name};
}

void sc_diff_write_page(const sc_diff *diff, sc_writer *out)
{
    judged_functions judged = {
        &diff->functions, sc_alloc_zeroed(diff->functions.list.count, sizeof(sc_flame_verdict))};
    for (size_t i = 0; i < diff->rows.count; i++) {
        const sc_diff_row *row = &diff->rows.items[i];
        judged.verdicts[row->function - diff->functions.list.items] = verdict_on(row);
    }
    char *before_name = sc_files_label(diff->before.profile);
    char *after_name = sc_files_label(diff->after.profile);
    sc_flame_diff page = {side_of(&diff->before, before_name),
                          side_of(&diff->after, after_name),
                          {identify, &judged}};
    if (diff->is_normalized)
        page.after.scale *= diff->whole.before / diff->whole.after;
    sc_flame_diff_write(&page, out);
    free(before_name);
    free(after_name);
    free(judged.verdicts);
}
