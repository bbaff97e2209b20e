#include "browse/keys.h"

#include "analysis/model/shares.h"
#include "browse/actions.h"

enum { FAR = 1 << 30, WHEEL_ROWS = 3, LONG_TIME_STEP = 10 };

typedef enum {
    NEEDS_VIEW,
    MOVES, // In a popup too.
    AT_ONCE,
} key_kind;

// One without a label is told of by the one before, and one without an action is a heading.
typedef struct {
    int codes[3];
    void (*act)(sc_browser *browser, int argument);
    int argument;
    key_kind kind;
    const char *label;
    const char *help;
} binding;

static void show_help(sc_browser *browser, int unused);

static void leave(sc_browser *browser, int prints_command)
{
    browser->is_leaving = true;
    browser->prints_command = prints_command;
}

static void escape(sc_browser *browser, int unused SC_UNUSED)
{
    if (*browser->place.search)
        sc_browse_start_search(browser, 0);
    else
        sc_browse_go_back(browser, 0);
    browser->mode = SC_MODE_BROWSING;
}

// clang-format off
static const binding bindings[] = {
    {.help = "Moving"},
    {{SC_KEY_UP, 'k'}, sc_browse_move_rows, -1, MOVES, "Up Down k j", "Move"},
    {{SC_KEY_DOWN, 'j'}, sc_browse_move_rows, 1, MOVES},
    {{SC_KEY_WHEEL_UP}, sc_browse_move_rows, -WHEEL_ROWS, MOVES},
    {{SC_KEY_WHEEL_DOWN}, sc_browse_move_rows, WHEEL_ROWS, MOVES},
    {{SC_KEY_LEFT, 'h'}, sc_browse_move_across, -1, NEEDS_VIEW, "Left Right h l", "Fold and unfold; next box; to callers and callees"},
    {{SC_KEY_RIGHT, 'l'}, sc_browse_move_across, 1},
    {{SC_KEY_PAGE_UP, SC_CONTROL('B'), SC_CONTROL('U')}, sc_browse_move_page, -1, MOVES, "PgUp PgDn Space", "Move by a page"},
    {{SC_KEY_PAGE_DOWN, SC_CONTROL('F'), ' '}, sc_browse_move_page, 1, MOVES},
    {{SC_CONTROL('D')}, sc_browse_move_page, 1, MOVES},
    {{SC_KEY_HOME, 'g'}, sc_browse_move_rows, -FAR, MOVES, "Home End g G", "Go to the first or last row"},
    {{SC_KEY_END, 'G'}, sc_browse_move_rows, FAR, MOVES},
    {{SC_KEY_TAB}, sc_browse_turn_view, 1, AT_ONCE, "1 to 7, Tab", "Change the view"},
    {{SC_KEY_BACK_TAB}, sc_browse_turn_view, -1, AT_ONCE},
    {{SC_KEY_ENTER}, sc_browse_go_deeper, 0, NEEDS_VIEW, "Enter", "Go deeper: zoom in, annotate, follow a jump or call"},
    {{SC_KEY_BACKSPACE}, sc_browse_go_back, 0, AT_ONCE, "Backspace Esc", "Go back to where you were"},
    {{SC_KEY_ESCAPE}, escape, 0, AT_ONCE},
    {{'q'}, leave, false, AT_ONCE, "q", "Leave"},
    {{'p'}, leave, true, AT_ONCE, "p", "Leave, and print the command that opens this view"},
    {{'?'}, show_help, 0, AT_ONCE},
    {.help = "Looking"},
    {{'+'}, sc_browse_fold, false, NEEDS_VIEW, "+ -", "Unfold or fold a row of a tree"},
    {{'-'}, sc_browse_fold, true},
    {{'e', '*', 'H'}, sc_browse_open_heaviest, 0, NEEDS_VIEW, "e H", "Expand the heaviest path; go to the next hottest line"},
    {{'a'}, sc_browse_annotate, 0, NEEDS_VIEW, "a", "Annotate the function"},
    {{'c'}, sc_browse_show_callers, 0, NEEDS_VIEW, "c", "Show its callers and callees"},
    {{'s'}, sc_browse_switch_form, 0, AT_ONCE, "s", "Sort the functions; switch source and instructions"},
    {{'i'}, sc_browse_invert, 0, AT_ONCE, "i", "Invert the tree or the flame graph"},
    {{'/'}, sc_browse_start_search, 0, NEEDS_VIEW, "/", "Search, by text or regular expression; Esc ends it"},
    {{'n'}, sc_browse_find_next, 1, NEEDS_VIEW, "n N", "Go to the next or previous match"},
    {{'N'}, sc_browse_find_next, -1},
    {{'v'}, sc_browse_show_name, 0, NEEDS_VIEW, "v", "Show the full name"},
    {{'y'}, sc_browse_copy_name, 0, NEEDS_VIEW, "y", "Copy the full name"},
    {.help = "Narrowing"},
    {{'t'}, sc_browse_choose, SC_BY_THREAD, NEEDS_VIEW, "t", "Choose a thread"},
    {{'P'}, sc_browse_choose, SC_BY_PROCESS, NEEDS_VIEW, "P", "Choose a process"},
    {{'d'}, sc_browse_toggle_library, 0, NEEDS_VIEW, "d", "Keep the samples in the function's library, or all again"},
    {{'D'}, sc_browse_choose, SC_BY_LIBRARY, NEEDS_VIEW, "D", "Choose a library"},
    {{'E'}, sc_browse_choose_event, 0, AT_ONCE, "E", "Choose an event"},
    {{'o'}, sc_browse_turn_state, 0, AT_ONCE, "o", "On the CPU, off it, or both"},
    {{'T'}, sc_browse_start_timing, 0, NEEDS_VIEW, "T", "Choose a range on the timeline; or drag along it"},
    {{'u'}, sc_browse_undo, false, AT_ONCE, "u U", "Undo the last narrowing or reshaping, or all"},
    {{'U'}, sc_browse_undo, true, AT_ONCE},
    {.help = "Reshaping, by the function at the cursor"},
    {{'f'}, sc_browse_reshape, SC_STEP_FOCUS, NEEDS_VIEW, "f", "--focus: keep the stacks through it"},
    {{'x'}, sc_browse_reshape, SC_STEP_IGNORE, NEEDS_VIEW, "x", "--ignore: drop the stacks through it"},
    {{'m'}, sc_browse_reshape, SC_STEP_REMOVE, NEEDS_VIEW, "m", "--remove-method: merge it into its callers"},
    {{'r'}, sc_browse_reshape, SC_STEP_ROOT, NEEDS_VIEW, "r", "--root: make it the root"},
    {{'z'}, sc_browse_reshape, SC_STEP_PRUNE, NEEDS_VIEW, "z", "--prune: drop what it calls"},
    {{'O'}, sc_browse_reshape, SC_STEP_ONLY, NEEDS_VIEW, "O", "--only: keep only the frames of its library"},
    {{'C'}, sc_browse_reshape, SC_STEP_COLLAPSE_LIBRARY, NEEDS_VIEW, "C", "--collapse-library: hide the inside of its library"},
    {{'R'}, sc_browse_reshape, SC_STEP_COLLAPSE_RECURSION, NEEDS_VIEW, "R", "--collapse-recursion"},
};
// clang-format on

static void show_help(sc_browser *browser, int unused SC_UNUSED)
{
    sc_buffer *text = &sc_browser_open_popup(browser, SC_MODE_READING, "Keys")->sheet.text;
    for (const binding *key = bindings; key < bindings + SC_COUNT(bindings); key++) {
        if (key->label)
            sc_buffer_printf(text, "  %-17s %s\n", key->label, key->help);
        else if (!key->act)
            sc_buffer_printf(text, "\n%s\n", key->help);
    }
    sc_buffer_add_text(text, "\nA click selects, and a second click goes deeper. To select text, "
                             "hold Shift.\n");
}

static binding binding_of(int code)
{
    if (code >= '1' && code < '1' + SC_VIEWS)
        return (binding){{code}, sc_browse_show_view, code - '1', AT_ONCE};
    for (size_t i = 0; code && i < SC_COUNT(bindings); i++)
        for (size_t j = 0; j < SC_COUNT(bindings[i].codes); j++)
            if (bindings[i].codes[j] == code)
                return bindings[i];
    return (binding){.kind = AT_ONCE};
}

static void press_in_search(sc_browser *browser, int code)
{
    sc_buffer text = {0};
    sc_buffer_add_text(&text, browser->place.search);
    if (code == SC_KEY_ENTER || code == SC_KEY_ESCAPE || (code == SC_KEY_BACKSPACE && !text.count))
        browser->mode = SC_MODE_BROWSING;
    if (code == SC_KEY_UP || code == SC_KEY_DOWN)
        sc_browse_find_next(browser, code == SC_KEY_UP ? -1 : 1);
    else if (code == SC_KEY_ESCAPE || code == SC_CONTROL('U'))
        text.count = 0;
    else if (code == SC_KEY_BACKSPACE)
        while (text.count && (text.items[--text.count] & 0xc0) == 0x80) {
        }
    else if (code >= ' ' && code < SC_KEY_UP)
        sc_buffer_add_char(&text, (char)code);
    if (text.count != strlen(browser->place.search))
        sc_browse_search_for(browser, sc_buffer_span(&text));
    sc_buffer_deinit(&text);
}

static void press_in_timeline(sc_browser *browser, sc_key key)
{
    binding bound = binding_of(key.code);
    ptrdiff_t at = (ptrdiff_t)browser->time_cursor;
    bool is_mouse = key.code == SC_KEY_PRESS || key.code == SC_KEY_RELEASE;
    if (is_mouse)
        at = (ptrdiff_t)key.column - SC_TIME_LABEL_WIDTH;
    else if (bound.act == sc_browse_move_across || bound.act == sc_browse_move_rows)
        at += bound.argument;
    else if (bound.act == sc_browse_move_page && key.code != ' ')
        at += (ptrdiff_t)bound.argument * LONG_TIME_STEP;
    else if (key.code != ' ' && key.code != SC_KEY_ENTER)
        browser->mode = SC_MODE_BROWSING;
    browser->time_cursor = SC_MIN((size_t)SC_MAX(at, 0), browser->sight.timeline.weights.count - 1);
    bool is_mere_click = key.code == SC_KEY_RELEASE && browser->time_cursor == browser->time_anchor;
    if (key.code == ' ' || key.code == SC_KEY_ENTER || (is_mouse && !is_mere_click))
        sc_browse_mark_time(browser);
}

static void press_in_popup(sc_browser *browser, sc_key key)
{
    binding bound = binding_of(key.code);
    sc_popup *popup = &browser->popup;
    size_t line = popup->scroll.top + key.row - (browser->layout.body.top + 1);
    bool is_on_choice = key.code == SC_KEY_PRESS && key.row > browser->layout.body.top &&
                        key.row < browser->layout.status_row && line < popup->choices.count;
    popup->scroll.cursor = is_on_choice ? line : popup->scroll.cursor;
    if (bound.kind == MOVES)
        bound.act(browser, bound.argument);
    else if (is_on_choice || (key.code == SC_KEY_ENTER && popup->choices.count))
        sc_browse_take_choice(browser);
    else if (key.code == 'y')
        sc_browse_copy_name(browser, 0);
    else if (key.code != SC_KEY_RELEASE)
        browser->mode = SC_MODE_BROWSING;
}

static void press_in_view(sc_browser *browser, sc_key key)
{
    binding bound = binding_of(key.code);
    if (key.code == SC_KEY_PRESS && key.row == SC_TIMELINE_ROW &&
        browser->sight.timeline.weights.count && browser->is_ready) {
        sc_browse_start_timing(browser, 0);
        press_in_timeline(browser, key);
    } else if (key.code == SC_KEY_PRESS) {
        sc_browse_click(browser, key.row, key.column);
    } else if (bound.act && (bound.kind == AT_ONCE || browser->is_ready)) {
        bound.act(browser, bound.argument);
    }
}

static void press(sc_browser *browser, sc_key key)
{
    if (key.code != SC_KEY_RELEASE)
        browser->message.count = 0;
    if (browser->mode == SC_MODE_BROWSING)
        press_in_view(browser, key);
    else if (browser->mode == SC_MODE_SEARCHING)
        press_in_search(browser, key.code);
    else if (browser->mode == SC_MODE_TIMING)
        press_in_timeline(browser, key);
    else
        press_in_popup(browser, key);
}

static bool must_wait(const sc_browser *browser, sc_key key)
{
    if (browser->is_ready || sc_browser_failure(browser))
        return false;
    if (browser->mode == SC_MODE_BROWSING)
        return binding_of(key.code).kind != AT_ONCE;
    return browser->mode == SC_MODE_SEARCHING || browser->mode == SC_MODE_TIMING;
}

static void settle(sc_browser *browser)
{
    sc_browser_settle(browser);
    if (browser->seeks_match && browser->is_drawable) {
        browser->seeks_match = false;
        sc_browse_find_next(browser, 0);
        sc_browser_settle(browser);
    }
}

void sc_keys_catch_up(sc_browser *browser)
{
    sc_key *keys = browser->typed_ahead.items;
    size_t done = 0;
    for (settle(browser); done < browser->typed_ahead.count && !browser->is_leaving &&
                          !must_wait(browser, keys[done]);
         settle(browser))
        press(browser, keys[done++]);
    browser->typed_ahead.count -= done;
    if (done)
        memmove(keys, keys + done, browser->typed_ahead.count * sizeof *keys);
}

void sc_keys_press(sc_browser *browser, sc_key key)
{
    if (key.code == SC_KEY_ESCAPE && !browser->is_drawable) // Gives up waiting.
        browser->typed_ahead.count = 0;
    SC_PUSH(&browser->typed_ahead, key);
    sc_keys_catch_up(browser);
}
