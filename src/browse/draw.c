#include "browse/draw.h"

#include "browse/views.h"

static void draw_tabs(const sc_scene *scene)
{
    sc_pen pen = sc_scene_pen(scene, SC_TABS_ROW, false);
    for (sc_view view = 0; view < SC_VIEWS; view++)
        sc_pen_add(&pen, view == scene->place->view ? SC_INK_BOLD : SC_INK_BAR,
                   sc_span_of(sc_layout_tab(view)));
    sc_pen_pad(&pen, SC_INK_BAR, pen.end);
}

// A table's titles come before a row that leads somewhere, and the help's before an indented one.
static bool is_title(const sc_sheet *sheet, size_t line)
{
    if (line + 1 >= sheet->lines.count || (line && sheet->lines.items[line - 1].size))
        return false;
    return sheet->links.count ? sc_sheet_link(sheet, line + 1) != NULL
                              : sc_span_starts_with(sheet->lines.items[line + 1], "  ") &&
                                    !sc_span_starts_with(sheet->lines.items[line], " ");
}

static void draw_sheet(const sc_scene *scene, const sc_sheet *sheet, sc_scroll scroll, sc_band band)
{
    bool has_cursor = scene->browser->mode != SC_MODE_READING;
    for (size_t i = scroll.top; i < SC_MIN(sheet->lines.count, scroll.top + band.rows); i++) {
        sc_span line = sheet->lines.items[i];
        sc_pen pen =
            sc_scene_pen(scene, band.top + i - scroll.top, has_cursor && i == scroll.cursor);
        sc_ink ink = sc_search_matches(&scene->sight->search, line) ? SC_INK_MATCH
                     : is_title(sheet, i)                           ? SC_INK_BOLD
                                                                    : SC_INK_PLAIN;
        sc_pen_add(&pen, ink, line);
        sc_pen_pad(&pen, SC_INK_PLAIN, pen.end);
    }
}

static void draw_popup(const sc_scene *scene)
{
    const sc_popup *popup = &scene->browser->popup;
    sc_band body = scene->layout->body;
    sc_pen pen = sc_scene_pen(scene, body.top, false);
    sc_pen_printf(&pen, SC_INK_ACCENT, "%s", popup->title);
    draw_sheet(scene, &popup->sheet, popup->scroll, (sc_band){body.top + 1, body.rows - 1});
}

static void draw_failure(const sc_scene *scene, const sc_error *error)
{
    sc_sheet sheet = {0};
    sc_screen_add_paragraph(&sheet.text, sc_span_of(error->message), scene->layout->columns);
    sc_buffer_add_text(&sheet.text, "\nPress u to undo.\n");
    sc_sheet_finish(&sheet);
    draw_sheet(scene, &sheet, (sc_scroll){.cursor = SIZE_MAX}, scene->layout->body);
    sc_sheet_deinit(&sheet);
}

static void draw_body(const sc_scene *scene)
{
    const sc_browser *browser = scene->browser;
    sc_view view = scene->place->view;
    if (browser->mode == SC_MODE_READING || browser->mode == SC_MODE_CHOOSING)
        draw_popup(scene);
    else if (sc_browser_failure(browser))
        draw_failure(scene, sc_browser_failure(browser));
    else if (!browser->is_drawable)
        return;
    else if (sc_place_has_outline(scene->place))
        sc_draw_tree(scene);
    else if (view == SC_VIEW_FUNCTIONS)
        sc_draw_functions(scene);
    else if (view == SC_VIEW_FLAME)
        sc_draw_flame(scene);
    else if (view == SC_VIEW_SOURCE)
        sc_draw_source(scene);
    else
        draw_sheet(scene, &scene->sight->sheet, scene->place->scrolls[view], scene->layout->list);
}

static const char *hint_of(const sc_browser *browser)
{
    static const char *const of_views[SC_VIEWS] = {
        [SC_VIEW_SUMMARY] = "Enter open  Tab next view  t thread  T time  / search",
        [SC_VIEW_TREE] = "+ unfold  e heaviest  Enter zoom  a annotate  / search",
        [SC_VIEW_INVERTED] = "+ unfold  e heaviest  Enter zoom  a annotate  / search",
        [SC_VIEW_FUNCTIONS] = "Enter annotate  Right callers  s sort  d library  / search",
        [SC_VIEW_FLAME] = "Enter zoom  Backspace back  e heaviest  i invert  / search",
        [SC_VIEW_WAITS] = "Enter open  t thread  T time  / search",
        [SC_VIEW_SOURCE] = "s source or code  H hottest  Enter follow  Backspace back",
    };
    if (browser->mode == SC_MODE_TIMING)
        return browser->has_time_anchor
                   ? "Left and Right move the other end  Enter applies  Esc cancels"
                   : "Left and Right move  Enter marks one end  Esc cancels";
    if (browser->mode == SC_MODE_READING)
        return "Up and Down scroll  Esc closes";
    return browser->mode == SC_MODE_CHOOSING ? "Enter chooses  Esc cancels"
                                             : of_views[browser->place.view];
}

static void draw_foot(const sc_scene *scene)
{
    const sc_browser *browser = scene->browser;
    sc_pen pen = sc_scene_pen(scene, scene->layout->status_row + 1, false);
    sc_span message = sc_buffer_span(&browser->message);
    scene->canvas->shows_caret = browser->mode == SC_MODE_SEARCHING;
    if (browser->mode == SC_MODE_SEARCHING) {
        sc_pen right = pen;
        right.column = pen.end - SC_MIN(message.size, pen.end / 2);
        sc_pen_add(&right, SC_INK_HOT, message);
        sc_pen_printf(&pen, SC_INK_PLAIN, "/%s", scene->place->search);
    } else if (message.size) {
        sc_pen_add(&pen, SC_INK_BOLD, message);
    } else {
        sc_pen_printf(&pen, SC_INK_FAINT, " %s%s", hint_of(browser),
                      browser->mode == SC_MODE_BROWSING ? "  ? help  q quit" : "");
    }
}

void sc_draw(const sc_browser *browser, sc_canvas *canvas)
{
    const sc_place *place = &browser->place;
    sc_scene scene = {browser,          place, &place->lens->study, &browser->sight,
                      &browser->layout, canvas};
    canvas->runs.count = canvas->text.count = 0;
    draw_tabs(&scene);
    sc_draw_timeline(&scene);
    draw_body(&scene);
    sc_draw_status(&scene);
    draw_foot(&scene);
}
