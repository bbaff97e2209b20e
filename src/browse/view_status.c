// The lines around a view: the timeline, and what is applied.
#include <math.h>

#include "base/text_width.h"
#include "binary/short_name.h"
#include "browse/views.h"
#include "output/diff/verdict.h"

// As --time counts them.
static double seconds_at(const sc_scene *scene, uint64_t time_ns)
{
    const sc_profile *profile = scene->browser->subject->profiles[SC_NOW];
    return (double)(time_ns - SC_MIN(time_ns, profile->inputs.items[0].totals.origin_ns)) / 1e9;
}

void sc_draw_timeline(const sc_scene *scene)
{
    static const char *const bars[] = {" ",      "\u2581", "\u2582", "\u2583", "\u2584",
                                       "\u2585", "\u2586", "\u2587", "\u2588"};
    static const char *const marks[] = {" ", "_", ".", ":", "-", "=", "+", "*", "#"};
    const size_t tallest = SC_COUNT(bars) - 1;
    const sc_browser *browser = scene->browser;
    const sc_timeline *timeline = &scene->sight->timeline;
    if (!timeline->weights.count)
        return;
    bool is_timing = browser->mode == SC_MODE_TIMING;
    size_t cursor = browser->time_cursor;
    size_t anchor = browser->has_time_anchor ? browser->time_anchor : cursor;
    sc_range times = is_timing ? sc_timeline_range(timeline, anchor, cursor) : timeline->span;
    sc_ink label = is_timing ? SC_INK_BOLD : SC_INK_FAINT;
    sc_pen pen = sc_scene_pen(scene, SC_TIMELINE_ROW, false);
    pen.end = SC_TIME_LABEL_WIDTH;
    sc_pen_printf(&pen, label, "%*.3fs ", SC_TIME_LABEL_WIDTH - 2, seconds_at(scene, times.first));
    pen.end = scene->layout->columns;
    for (size_t i = 0; i < timeline->weights.count; i++) {
        size_t height = (size_t)ceil((double)tallest *
                                     sc_share(timeline->weights.items[i], timeline->heaviest));
        bool is_chosen = is_timing && i >= SC_MIN(anchor, cursor) && i <= SC_MAX(anchor, cursor);
        height = SC_MIN(height, tallest - is_chosen); // A full block would hide its inversion.
        sc_pen_add_glyph(&pen, is_chosen ? SC_INK_SELECTED : SC_INK_ACCENT, bars[height],
                         marks[height]);
    }
    sc_pen_printf(&pen, label, " %.3fs", seconds_at(scene, times.last));
}

static void add_steps(const sc_lens *lens, sc_buffer *out)
{
    sc_step_list steps = {0};
    sc_lens_add_steps(lens, &steps);
    for (size_t i = 0; i < steps.count; i++) {
        sc_stack_step step = steps.items[i];
        sc_buffer_printf(out, " | %s%s", sc_step_option(step.kind) + strlen("--"),
                         step.pattern ? " " : "");
        if (step.pattern)
            sc_short_name(sc_span_of(step.pattern), out);
    }
    SC_ARRAY_DEINIT(&steps);
}

// The findings and the waits tell of both states.
static void add_applied(const sc_scene *scene, sc_buffer *out)
{
    const sc_slice_request *narrowing = &scene->place->lens->narrowing;
    const sc_subject *subject = scene->browser->subject;
    bool has_both = !subject->profiles[SC_BEFORE] &&
                    (scene->place->view == SC_VIEW_SUMMARY || scene->place->view == SC_VIEW_WAITS);
    sc_buffer_printf(out, " %s",
                     subject->profiles[SC_NOW]->events.items[narrowing->event].name->text);
    if (narrowing->state == SC_OFF_CPU || (narrowing->state == SC_ON_CPU && !has_both))
        sc_buffer_printf(out, " | %s", narrowing->state == SC_ON_CPU ? "on-CPU" : "off-CPU");
    if (narrowing->process)
        sc_buffer_printf(out, " | process %s (%d)", narrowing->process->name->text,
                         (int)narrowing->process->pid);
    if (narrowing->thread)
        sc_buffer_printf(out, " | thread %s (%d)", narrowing->thread->name->text,
                         (int)narrowing->thread->tid);
    if (narrowing->thread_name)
        sc_buffer_printf(out, " | threads %s", narrowing->thread_name);
    if (narrowing->library)
        sc_buffer_printf(out, " | library %s", narrowing->library);
    if (narrowing->times)
        sc_buffer_printf(out, " | time %.3f-%.3f", seconds_at(scene, narrowing->times->first),
                         seconds_at(scene, narrowing->times->last));
    add_steps(scene->place->lens, out);
    if (*scene->place->search)
        sc_buffer_printf(out, " | /%s", scene->place->search);
}

static void add_totals(const sc_scene *scene, sc_buffer *out)
{
    const sc_study *study = scene->study;
    const sc_sight *sight = scene->sight;
    const sc_found_nodes *found = &sight->found;
    sc_view view = scene->place->view;
    uint64_t whole = study->slices[SC_NOW].all.weight;
    if (found->nodes.count)
        sc_buffer_printf(out, "match %zu of %zu, %.2f%% in all", scene->place->match + 1,
                         found->nodes.count, 100 * sc_share(found->weight, whole));
    else if (view == SC_VIEW_FUNCTIONS && sight->matches)
        sc_buffer_printf(out, "%zu function%s", sight->functions.count,
                         sc_plural(sight->functions.count));
    else if (study->diff)
        sc_buffer_printf(out, "%s, in %s", sc_diff_headline(study->diff), study->unit.title);
    else if (!study->slices[SC_NOW].all.samples)
        sc_buffer_add_text(out, "no samples; u undoes");
    else if (view != SC_VIEW_SUMMARY && view != SC_VIEW_WAITS)
        sc_buffer_printf(out, "100%% = %s%s", sc_figure_of(study->unit, (double)whole).text,
                         sc_span_is(sc_span_of(study->unit.title), "ms") ? " ms"
                                                                         : study->unit.suffix);
}

// If all does not fit, the totals give way, and then what was applied first.
void sc_draw_status(const sc_scene *scene)
{
    sc_buffer applied = {0};
    sc_buffer totals = {0};
    add_applied(scene, &applied);
    if (scene->browser->is_ready)
        add_totals(scene, &totals);
    else if (!sc_browser_failure(scene->browser))
        sc_buffer_add_text(&totals, "Working...");
    sc_pen pen = sc_scene_pen(scene, scene->layout->status_row, false);
    size_t width = totals.count + 2;
    bool fits = sc_text_width(sc_buffer_span(&applied)) + width < pen.end;
    width = fits || !scene->browser->is_ready ? width : 0;
    sc_pen_printf(&pen, SC_INK_BAR, " ");
    sc_pen_add_name(&pen, SC_INK_BAR, sc_buffer_span(&applied), sc_pen_room(&pen) - width);
    sc_pen_printf(&pen, SC_INK_BAR, " %s ", sc_buffer_text(&totals));
    sc_buffer_deinit(&applied);
    sc_buffer_deinit(&totals);
}
