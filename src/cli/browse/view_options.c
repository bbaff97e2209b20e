#include "cli/browse/view_options.h"

#include <stdio.h>

const sc_option sc_view_option_table[] = {
    {"--view", SC_VIEW_WORDS, SC_CHOICE(sc_view_options, view),
     "Open this view. The default is the summary."},
    {"--select", "NAME", SC_TEXT(sc_view_options, function),
     "Open it at the function with this full or short name."},
    {"--search", "TEXT", SC_TEXT(sc_view_options, search), "Search for this, as / does."},
    {"--sort", SC_ORDER_WORDS, SC_CHOICE(sc_view_options, order), "The order of the functions."},
    {"--invert", NULL, SC_FLAG(sc_view_options, inverts), "Invert the flame graph."},
    {"--state", SC_STATE_WORDS, SC_CHOICE(sc_view_options, state),
     "Which time to count where a recording has waits: by default on-cpu, and in a diff both."},
    {"--library", "NAME", SC_TEXT(sc_view_options, library),
     "Keep the samples taken in the library with this file name."},
    {"--thread-name", "NAME", SC_TEXT(sc_view_options, thread_name),
     "Keep the threads with exactly this name."},
    {"--step", "OPTION=NAME", SC_REPEATED(sc_view_options, steps),
     "Reshape as a key does, by a full name, as in focus=main. Steps apply in the order written, "
     "after all else, and can be undone."},
    {0},
};

static bool parse_step(const char *text, sc_stack_step *out)
{
    sc_span name = sc_span_of(text);
    sc_span option = sc_span_next_field(&name, '=');
    for (sc_step_kind kind = 0; kind <= SC_STEP_COLLAPSE_LIBRARY; kind++) {
        *out = (sc_stack_step){kind, name.size ? name.data : NULL, true};
        if (sc_span_is(option, sc_step_option(kind) + strlen("--")))
            return (kind == SC_STEP_COLLAPSE_RECURSION) == !name.size;
    }
    return false;
}

sc_error *sc_view_options_check(const sc_view_options *chosen)
{
    sc_stack_step step;
    for (size_t i = 0; i < chosen->steps.count; i++)
        if (!parse_step(chosen->steps.items[i], &step))
            return sc_error_create(SC_ERROR_USAGE,
                                   "--step: '%s' is not a step; give a reshaping option and a "
                                   "name, as in focus=main, or collapse-recursion",
                                   chosen->steps.items[i]);
    return NULL;
}

// Of several with that name, the hottest.
static sc_error *select_function(sc_browser *browser, const char *name, sc_view view)
{
    sc_place *place = &browser->place;
    place->view = SC_VIEW_FUNCTIONS;
    sc_browser_finish(browser);
    const sc_ranked_list *rows = &place->lens->study.ranking.orders[SC_ORDER_SELF];
    for (size_t i = 0; i < rows->count; i++) {
        const sc_function *function = rows->items[i]->function;
        if (strcmp(function->name->text, name) == 0 ||
            strcmp(function->short_name->text, name) == 0) {
            place->view = view;
            sc_place_seek(place, function);
            return NULL;
        }
    }
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "--select: no sampled function is called '%s'; try --search", name);
}

sc_error *sc_view_options_apply(const sc_view_options *chosen, const sc_call *call,
                                sc_browser *browser)
{
    sc_place *place = &browser->place;
    sc_slice_request narrowing = place->lens->narrowing;
    if (sc_call_given(call, "--state"))
        narrowing.state = (sc_cpu_state)chosen->state;
    narrowing.library = chosen->library;
    narrowing.thread_name = chosen->thread_name;
    if (narrowing.state != place->lens->narrowing.state || chosen->library || chosen->thread_name)
        sc_browser_narrow(browser, narrowing, NULL);
    sc_stack_step step;
    for (size_t i = 0; i < chosen->steps.count; i++)
        if (parse_step(chosen->steps.items[i], &step))
            sc_browser_narrow(browser, narrowing, &step);

    sc_view view = SC_MIN(chosen->view, SC_VIEW_SOURCE);
    if (chosen->function && !sc_call_given(call, "--view"))
        view = SC_VIEW_FUNCTIONS;
    place->wants_instructions = chosen->view == SC_VIEWS;
    place->order = (sc_order)chosen->order;
    place->flame_direction = chosen->inverts ? SC_INVERTED : SC_TOP_DOWN;
    snprintf(place->search, sizeof place->search, "%s", chosen->search ? chosen->search : "");
    browser->seeks_match = *place->search && !chosen->function;
    sc_error *error = chosen->function ? select_function(browser, chosen->function, view) : NULL;
    place->view = view;
    if (!error)
        sc_browser_finish(browser);
    const sc_error *failure = sc_browser_failure(browser);
    return sc_error_first(failure ? sc_error_create(failure->code, "%s", failure->message) : NULL,
                          error);
}
