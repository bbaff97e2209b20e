// The actions that choose samples and reshape stacks.
#include "analysis/model/shares.h"
#include "browse/actions.h"

static sc_slice_request with_choice(sc_slice_request narrowing, sc_share_kind kind,
                                    sc_named_share choice)
{
    const char *name = choice.name ? choice.name->text : NULL;
    if (kind == SC_BY_LIBRARY) {
        narrowing.library = name;
        return narrowing;
    }
    narrowing.process = kind == SC_BY_PROCESS ? choice.thread : narrowing.process;
    narrowing.thread = kind == SC_BY_THREAD ? choice.thread : NULL;
    narrowing.thread_name = kind == SC_BY_THREAD_NAME ? name : NULL;
    return narrowing;
}

static void add_choice(sc_popup *popup, sc_slice_request narrowing, sc_buffer *label)
{
    sc_screen_add_line(&popup->sheet.text, sc_buffer_span(label), SIZE_MAX);
    SC_PUSH(&popup->choices, narrowing);
    sc_buffer_deinit(label);
}

static void offer_shares(sc_browser *browser, sc_share_kind kind, sc_slice_request all)
{
    const sc_lens *lens = browser->place.lens;
    sc_slice slice = sc_slice_of(lens->shaper->shaped[SC_NOW], all);
    sc_named_shares shares = sc_shares_by(kind, lens->study.functions, &slice.stacks);
    for (size_t i = 0; i < shares.count; i++) {
        sc_named_share share = shares.items[i];
        sc_buffer label = {0};
        sc_buffer_printf(&label, "%6.2f%%  %s", 100 * sc_share(share.weight, slice.all.weight),
                         share.name->text);
        if (kind == SC_BY_PROCESS || kind == SC_BY_THREAD)
            sc_buffer_printf(&label, " (%d)",
                             (int)(kind == SC_BY_THREAD ? share.thread->tid : share.thread->pid));
        add_choice(&browser->popup, with_choice(all, kind, share), &label);
    }
    SC_ARRAY_DEINIT(&shares);
    sc_slice_deinit(&slice);
}

// The cursor starts on the heaviest or, if one is chosen, on all: so the key and Enter go in, and
// out again. Ids differ from run to run, so a diff knows threads by their names.
void sc_browse_choose(sc_browser *browser, int share_kind)
{
    static const char *const titles[] = {
        [SC_BY_PROCESS] = "Choose a process",
        [SC_BY_THREAD] = "Choose a thread",
        [SC_BY_THREAD_NAME] = "Choose the threads of one name",
        [SC_BY_LIBRARY] = "Choose a library: the samples taken in its own code",
    };
    const sc_lens *lens = browser->place.lens;
    sc_share_kind kind = (sc_share_kind)share_kind;
    if (lens->study.diff && kind != SC_BY_LIBRARY)
        kind = SC_BY_THREAD_NAME;
    sc_slice_request now = lens->narrowing;
    sc_slice_request all = with_choice(now, kind, (sc_named_share){0});
    sc_popup *popup = sc_browser_open_popup(browser, SC_MODE_CHOOSING, titles[kind]);
    sc_buffer label = {0};
    sc_buffer_add_text(&label, "         All");
    add_choice(popup, all, &label);
    offer_shares(browser, kind, all);
    popup->scroll.cursor = all.process == now.process && all.thread == now.thread &&
                           all.thread_name == now.thread_name && all.library == now.library;
}

void sc_browse_choose_event(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_profile *profile = browser->subject->profiles[SC_NOW];
    sc_slice_request now = browser->place.lens->narrowing;
    sc_popup *popup = sc_browser_open_popup(browser, SC_MODE_CHOOSING, "Choose an event");
    for (uint32_t i = 0; i < profile->events.count; i++) {
        const sc_event *event = &profile->events.items[i];
        if (i != now.event && (event->is_hidden || !event->samples))
            continue;
        sc_slice_request narrowing = now;
        narrowing.event = i;
        narrowing.state = sc_subject_has_waits(browser->subject, i) ? now.state : SC_ON_AND_OFF_CPU;
        popup->scroll.cursor = i == now.event ? popup->choices.count : popup->scroll.cursor;
        sc_buffer label = {0};
        sc_buffer_printf(&label, "%12s samples  %s", sc_figure_of_count(event->samples).text,
                         event->name->text);
        add_choice(popup, narrowing, &label);
    }
}

void sc_browse_take_choice(sc_browser *browser)
{
    browser->mode = SC_MODE_BROWSING;
    sc_browser_narrow(browser, browser->popup.choices.items[browser->popup.scroll.cursor], NULL);
}

void sc_browse_toggle_library(sc_browser *browser, int unused SC_UNUSED)
{
    sc_slice_request narrowing = browser->place.lens->narrowing;
    const sc_function *function = sc_browser_selected(browser);
    if (!narrowing.library && !function) {
        sc_browse_choose(browser, SC_BY_LIBRARY);
        return;
    }
    narrowing.library = narrowing.library ? NULL : function->library->text;
    sc_browser_narrow(browser, narrowing, NULL);
}

void sc_browse_turn_state(sc_browser *browser, int unused SC_UNUSED)
{
    sc_slice_request narrowing = browser->place.lens->narrowing;
    narrowing.state = (narrowing.state + 1) % (SC_OFF_CPU + 1);
    if (sc_subject_has_waits(browser->subject, narrowing.event))
        sc_browser_narrow(browser, narrowing, NULL);
    else
        sc_browser_say(browser, "This event does not have time both on and off the CPU");
}

void sc_browse_start_timing(sc_browser *browser, int unused SC_UNUSED)
{
    if (!browser->sight.timeline.weights.count) {
        sc_browser_say(browser,
                       "Only a single recording with the times of its samples has a timeline");
        return;
    }
    browser->mode = SC_MODE_TIMING;
    browser->time_cursor = 0;
    browser->has_time_anchor = false;
}

void sc_browse_mark_time(sc_browser *browser)
{
    if (!browser->has_time_anchor) {
        browser->time_anchor = browser->time_cursor;
        browser->has_time_anchor = true;
        return;
    }
    sc_range times =
        sc_timeline_range(&browser->sight.timeline, browser->time_anchor, browser->time_cursor);
    sc_slice_request narrowing = browser->place.lens->narrowing;
    narrowing.times = &times;
    browser->mode = SC_MODE_BROWSING;
    sc_browser_narrow(browser, narrowing, NULL);
}

void sc_browse_reshape(sc_browser *browser, int step_kind)
{
    sc_stack_step step = {(sc_step_kind)step_kind, .is_exact = true};
    if (step.kind != SC_STEP_COLLAPSE_RECURSION) {
        const sc_function *function = sc_browse_need_function(browser);
        if (!function)
            return;
        bool takes_library = step.kind == SC_STEP_ONLY || step.kind == SC_STEP_COLLAPSE_LIBRARY;
        step.pattern = takes_library ? function->library->text : function->name->text;
        if (!*step.pattern) {
            sc_browser_say(browser, "These stacks do not name their libraries");
            return;
        }
    }
    sc_browser_narrow(browser, browser->place.lens->narrowing, &step);
}

void sc_browse_undo(sc_browser *browser, int undoes_all)
{
    sc_lens *lens = browser->place.lens->parent;
    while (undoes_all && lens && lens->parent)
        lens = lens->parent;
    if (lens)
        sc_browser_enter_lens(browser, lens);
    else
        sc_browser_say(browser, "There is nothing to undo");
}
