#include "browse/state.h"

static sc_lens *add_lens(sc_browser *browser, sc_slice_request narrowing, const sc_stack_step *step)
{
    sc_lens *lens = sc_lens_create(browser->subject, browser->place.lens, narrowing, step);
    SC_PUSH(&browser->workshop.lenses, lens);
    return lens;
}

void sc_browser_init(sc_browser *browser, const sc_subject *subject)
{
    *browser = (sc_browser){subject};
    browser->place.lens = add_lens(browser, sc_subject_default(subject), NULL);
    sc_range span;
    browser->layout.has_timeline =
        !subject->profiles[SC_BEFORE] && sc_timeline_span(subject->profiles[SC_NOW], &span);
}

sc_popup *sc_browser_open_popup(sc_browser *browser, sc_mode mode, const char *title)
{
    sc_sheet_deinit(&browser->popup.sheet);
    SC_ARRAY_DEINIT(&browser->popup.choices);
    browser->popup = (sc_popup){title};
    browser->mode = mode;
    return &browser->popup;
}

void sc_browser_deinit(sc_browser *browser)
{
    sc_browser_open_popup(browser, SC_MODE_BROWSING, NULL);
    while (sc_browser_go_back(browser)) {
    }
    SC_ARRAY_DEINIT(&browser->history);
    sc_place_deinit(&browser->place);
    sc_place_deinit(&browser->before_search);
    sc_sight_deinit(&browser->sight);
    sc_workshop_deinit(&browser->workshop);
    SC_ARRAY_DEINIT(&browser->typed_ahead);
    sc_buffer_deinit(&browser->message);
    sc_buffer_deinit(&browser->clipboard);
}

const sc_error *sc_browser_failure(const sc_browser *browser)
{
    return browser->place.lens->stages ? browser->place.lens->study.error : NULL;
}

// A diff's flame graph is coloured by the verdicts on its functions.
static unsigned stages_for(const sc_browser *browser)
{
    sc_view view = browser->place.view;
    if (view == SC_VIEW_SUMMARY || view == SC_VIEW_WAITS)
        return SC_STAGE_FINDINGS;
    bool needs_costs = view == SC_VIEW_FUNCTIONS || browser->subject->profiles[SC_BEFORE] ||
                       (view == SC_VIEW_SOURCE && !browser->place.annotated.name);
    return needs_costs ? SC_STAGE_COSTS : SC_STAGE_SAMPLES;
}

// Unless one has been chosen, it is the hottest function that has a name.
static bool annotate(sc_browser *browser)
{
    sc_place *place = &browser->place;
    const sc_ranked_list *hottest = &place->lens->study.ranking.orders[SC_ORDER_SELF];
    for (size_t i = 0; !place->annotated.name && i < hottest->count; i++)
        if (hottest->items[i]->function->is_named)
            place->annotated = *hottest->items[i]->function;
    if (place->annotated.name)
        browser->sight.annotation = sc_workshop_annotate(
            &browser->workshop, place->lens, &place->annotated, place->wants_instructions);
    return browser->sight.annotation || !place->annotated.name;
}

// The parent is kept so that undoing is quick.
static void sweep(sc_browser *browser)
{
    sc_lens *lens = browser->place.lens;
    lens->is_in_use = true;
    if (lens->parent)
        lens->parent->is_in_use = true;
    for (size_t i = 0; i < browser->history.count; i++)
        browser->history.items[i].lens->is_in_use = true;
    sc_workshop_sweep(&browser->workshop);
}

void sc_browser_settle(sc_browser *browser)
{
    sc_place *place = &browser->place;
    sc_workshop *workshop = &browser->workshop;
    browser->layout =
        sc_layout_of(browser->columns, browser->rows, browser->layout.has_timeline, place->view);
    sc_workshop_collect(workshop, false);
    sc_sight_follow(&browser->sight, place, &browser->layout);
    browser->sight.annotation = NULL;
    browser->is_drawable = sc_workshop_study(workshop, place->lens, stages_for(browser)) &&
                           !sc_browser_failure(browser) &&
                           (place->view != SC_VIEW_SOURCE || annotate(browser));
    browser->is_ready =
        browser->is_drawable && sc_sight_fill(&browser->sight, place, &browser->layout);
    if (browser->is_ready) // What other views need may as well be there when they are opened.
        sc_workshop_study(workshop, place->lens, SC_STAGE_COSTS);
    sweep(browser);

    sc_popup *popup = &browser->popup;
    if (!popup->sheet.lines.count)
        sc_sheet_finish(&popup->sheet);
    sc_scroll_settle(&popup->scroll, popup->sheet.lines.count, browser->layout.body.rows - 1);
}

void sc_browser_finish(sc_browser *browser)
{
    for (sc_browser_settle(browser); !browser->is_ready && !sc_browser_failure(browser);
         sc_browser_settle(browser))
        sc_workshop_collect(&browser->workshop, true);
}

const sc_function *sc_browser_selected(const sc_browser *browser)
{
    return browser->is_drawable ? sc_sight_selected(&browser->sight, &browser->place) : NULL;
}

void sc_browser_remember(sc_browser *browser)
{
    SC_PUSH(&browser->history, sc_place_copy(&browser->place));
}

bool sc_browser_go_back(sc_browser *browser)
{
    if (!browser->history.count)
        return false;
    sc_place_deinit(&browser->place);
    browser->place = browser->history.items[--browser->history.count];
    return true;
}

void sc_browser_enter_lens(sc_browser *browser, sc_lens *lens)
{
    sc_place *place = &browser->place;
    if (browser->is_drawable && sc_place_has_tree(place))
        sc_place_want(place, sc_place_branch(place));
    if (browser->is_drawable && place->view == SC_VIEW_FUNCTIONS && sc_browser_selected(browser))
        place->wanted = *sc_browser_selected(browser);
    place->lens = lens;
    for (sc_view view = 0; view < SC_VIEWS; view++)
        place->scrolls[view] = (sc_scroll){0};
    place->outlines[SC_TOP_DOWN].count = place->outlines[SC_INVERTED].count = 0;
    place->flame_root = place->flame_box = NULL;
    place->pane = SC_PANE_FUNCTIONS;
    place->match = 0;
    browser->is_drawable = browser->is_ready = false;
}

void sc_browser_narrow(sc_browser *browser, sc_slice_request narrowing, const sc_stack_step *step)
{
    sc_browser_enter_lens(browser, add_lens(browser, narrowing, step));
}

void sc_browser_say(sc_browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_vformat(format, arguments);
    va_end(arguments);
    browser->message.count = 0;
    sc_buffer_add_text(&browser->message, text);
    free(text);
}
