// The actions that take up what is at the cursor.
#include "browse/actions.h"

const sc_function *sc_browse_need_function(sc_browser *browser)
{
    const sc_function *function = sc_browser_selected(browser);
    if (!function)
        sc_browser_say(browser, "Move to a function first");
    return function;
}

static void list_function(sc_place *place, sc_function function)
{
    place->view = SC_VIEW_FUNCTIONS;
    place->pane = SC_PANE_FUNCTIONS;
    place->wanted = function;
    *place->search = '\0';
}

static void annotate(sc_browser *browser, sc_function function)
{
    sc_browser_remember(browser);
    browser->place.view = SC_VIEW_SOURCE;
    browser->place.annotated = function;
    browser->place.scrolls[SC_VIEW_SOURCE] = (sc_scroll){0};
    *browser->place.search = '\0';
}

void sc_browse_annotate(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_function *function = sc_browse_need_function(browser);
    if (function && browser->place.view == SC_VIEW_SOURCE)
        sc_browse_switch_form(browser, 0);
    else if (function)
        annotate(browser, *function);
}

void sc_browse_show_callers(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_function *function = sc_browse_need_function(browser);
    if (!function)
        return;
    sc_browser_remember(browser);
    list_function(&browser->place, *function);
}

static void follow_link(sc_browser *browser, sc_link link)
{
    sc_place *place = &browser->place;
    sc_slice_request narrowing = place->lens->narrowing;
    sc_browser_remember(browser);
    if (link.thread) {
        narrowing.thread = link.is_pool ? NULL : link.thread;
        narrowing.thread_name = link.is_pool ? link.thread->name->text : NULL;
    }
    if (link.library)
        narrowing.library = link.library->text;
    if (link.is_wait && sc_subject_has_waits(browser->subject, narrowing.event))
        narrowing.state = SC_OFF_CPU;
    if (link.thread || link.library)
        sc_browser_narrow(browser, narrowing, NULL);
    if (link.function)
        list_function(place, *link.function);
    else
        place->view = link.thread ? SC_VIEW_TREE : SC_VIEW_FUNCTIONS;
}

static void zoom(sc_browser *browser)
{
    sc_place *place = &browser->place;
    sc_branch *branch = sc_place_branch(place);
    sc_outline *outline = &place->outlines[sc_place_direction(place)];
    bool is_flame = place->view == SC_VIEW_FLAME;
    if (is_flame ? branch == place->flame_root
                 : branch == outline->items[0] || !branch->has_children) {
        sc_browse_annotate(browser, 0);
        return;
    }
    sc_browser_remember(browser);
    place->scrolls[place->view] = (sc_scroll){.cursor = 1};
    if (is_flame)
        place->flame_root = branch;
    else
        sc_outline_start(outline, sc_place_tree(place), branch);
}

// Of several with that name, the one in the same library.
static const sc_function *find_callee(const sc_place *place, sc_span symbol)
{
    const sc_functions *functions = place->lens->study.functions;
    const sc_function *found = NULL;
    sc_span name = sc_span_next_field(&symbol, '@');
    for (size_t i = 0; name.size && i < functions->list.count; i++) {
        const sc_function *function = &functions->list.items[i];
        if (sc_span_equal(sc_name_span(function->name), name) &&
            (!found || function->library == place->annotated.library ||
             (found->library != place->annotated.library &&
              sc_function_compare(function, found) < 0)))
            found = function;
    }
    return found;
}

static void follow_instruction(sc_browser *browser)
{
    const sc_annotation *annotation = browser->sight.annotation;
    sc_scroll *scroll = &browser->place.scrolls[SC_VIEW_SOURCE];
    if (!annotation)
        return;
    const sc_annotated_row *row = &annotation->rows.items[scroll->cursor];
    const sc_function *callee = find_callee(&browser->place, row->symbol);
    if (row->target) {
        sc_browser_remember(browser);
        sc_scroll_jump(scroll, row->target, browser->layout.list.rows);
    } else if (callee) {
        annotate(browser, *callee);
    } else if (!annotation->has_instructions && !annotation->wants_instructions) {
        sc_browser_remember(browser);
        sc_browse_switch_form(browser, 0);
    } else {
        sc_browser_say(browser, "Enter follows a jump, or a call to a function that was sampled");
    }
}

void sc_browse_go_deeper(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_place *place = &browser->place;
    const sc_link *link = sc_sheet_link(&browser->sight.sheet, place->scrolls[place->view].cursor);
    if (sc_place_has_tree(place))
        zoom(browser);
    else if (place->view == SC_VIEW_SOURCE)
        follow_instruction(browser);
    else if (place->view == SC_VIEW_FUNCTIONS && place->pane)
        sc_browse_show_callers(browser, 0);
    else if (place->view == SC_VIEW_FUNCTIONS)
        sc_browse_annotate(browser, 0);
    else if (link)
        follow_link(browser, *link);
    else
        sc_browser_say(browser, "Move to a row of a table first");
}

void sc_browse_go_back(sc_browser *browser, int unused SC_UNUSED)
{
    if (!sc_browser_go_back(browser))
        sc_browser_say(browser, "There is nowhere to go back to; u undoes narrowing, and q leaves");
}

void sc_browse_show_name(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_function *function = sc_browse_need_function(browser);
    if (!function)
        return;
    sc_sheet *sheet = &sc_browser_open_popup(browser, SC_MODE_READING, "Full name")->sheet;
    sc_sheet_add_folded(sheet, sc_name_span(function->name), browser->layout.columns);
    sc_buffer_add_char(&sheet->text, '\n');
    sc_sheet_add_folded(sheet, sc_name_span(function->path), browser->layout.columns);
    const sc_annotation *annotation = browser->sight.annotation;
    if (annotation) { // The screen may have cut the line.
        sc_buffer_add_char(&sheet->text, '\n');
        size_t row = browser->place.scrolls[SC_VIEW_SOURCE].cursor;
        sc_sheet_add_folded(sheet, annotation->rows.items[row].text, browser->layout.columns);
    }
}

void sc_browse_copy_name(sc_browser *browser, int unused SC_UNUSED)
{
    const sc_function *function = sc_browse_need_function(browser);
    if (!function)
        return;
    char *name = sc_screen_printable(sc_name_span(function->name));
    browser->clipboard.count = 0;
    sc_buffer_add_text(&browser->clipboard, name);
    sc_browser_say(browser, "Sent to the terminal's clipboard: %s", name);
    free(name);
}
