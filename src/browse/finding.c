// The actions that search.
#include "browse/actions.h"

void sc_browse_start_search(sc_browser *browser, int unused SC_UNUSED)
{
    sc_place *place = &browser->place;
    if (place->view == SC_VIEW_FUNCTIONS && *place->search && sc_browser_selected(browser))
        place->wanted = *sc_browser_selected(browser);
    *place->search = '\0';
    sc_place_deinit(&browser->before_search);
    browser->before_search = sc_place_copy(place);
    browser->mode = SC_MODE_SEARCHING;
}

void sc_browse_search_for(sc_browser *browser, sc_span text)
{
    sc_place place = sc_place_copy(&browser->before_search);
    text = sc_span_head(text, sizeof place.search - 1);
    memcpy(place.search, text.data, text.size);
    place.search[text.size] = '\0';
    sc_place_deinit(&browser->place);
    browser->place = place;
    browser->seeks_match = text.size > 0;
}

static size_t turned(size_t at, int step, size_t count)
{
    return (step < 0 ? at + count - 1 : at + (size_t)step) % count;
}

static bool find_line(sc_browser *browser, int step)
{
    const sc_sight *sight = &browser->sight;
    sc_scroll *scroll = &browser->place.scrolls[browser->place.view];
    size_t count = sc_sight_count(sight, &browser->place);
    size_t at = count ? turned(scroll->cursor, step, count) : 0;
    for (size_t tried = 0; tried < count; tried++, at = turned(at, step ? step : 1, count)) {
        sc_span text = sight->annotation ? sight->annotation->rows.items[at].text
                                         : sight->sheet.lines.items[at];
        if (sc_search_matches(&sight->search, text)) {
            sc_scroll_jump(scroll, at, browser->layout.list.rows);
            return true;
        }
    }
    return false;
}

static bool find(sc_browser *browser, int step)
{
    sc_place *place = &browser->place;
    const sc_sight *sight = &browser->sight;
    if (place->view == SC_VIEW_FUNCTIONS) {
        size_t *cursor = &place->scrolls[SC_VIEW_FUNCTIONS].cursor;
        place->pane = SC_PANE_FUNCTIONS;
        *cursor =
            step && sight->functions.count ? turned(*cursor, step, sight->functions.count) : 0;
        return sight->functions.count > 0;
    }
    if (!sc_place_has_tree(place))
        return find_line(browser, step);
    if (!sight->found.nodes.count)
        return false;
    place->match = step ? turned(place->match, step, sight->found.nodes.count) : 0;
    sc_place_select(place,
                    sc_found_branch(sight->found.nodes.items[place->match], sc_place_tree(place)));
    return true;
}

void sc_browse_find_next(sc_browser *browser, int step)
{
    if (!*browser->place.search) {
        sc_browser_say(browser, "Type / to search first");
        return;
    }
    bool is_found = find(browser, step);
    sc_error *error = sc_regex_list_check(&browser->sight.search.expression);
    if (error)
        sc_browser_say(browser, "The expression is too slow to try on every name; simplify it");
    else if (!is_found)
        sc_browser_say(browser, "No match");
    sc_error_destroy(error);
}
