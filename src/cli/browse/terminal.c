#include "cli/browse/terminal.h"

#include <errno.h>

#include "base/base64.h"
#include "browse/draw.h"
#include "browse/keys.h"
#include "cli/browse/inks.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/terminal.h"

enum {
    POLL_MS = 2,
    PATIENCE_MS = 20, // Work that takes longer is said to be under way.
};

typedef struct {
    const sc_screen *terminal;
    sc_browser *browser;
    sc_canvas canvas;
    unsigned looks[SC_INKS];
} display;

sc_error *sc_browse_check_terminal(sc_screen_size *out)
{
    if (!sc_os_screen())
        return sc_error_create(SC_ERROR_USAGE,
                               "this scorch was built without ncursesw, which browse "
                               "needs; use 'scorch summary' or 'scorch flamegraph'");
    if (!sc_os_is_terminal(SC_STANDARD_OUTPUT))
        return sc_error_create(SC_ERROR_USAGE, "browse needs a terminal; use 'scorch summary'");
    if (sc_os_screen()->probe(out))
        return NULL;
    return sc_error_create(SC_ERROR_USAGE, "browse needs a terminal that can move its cursor, and "
                                           "TERM names none; set it, or use 'scorch summary'");
}

static void on_abandon(void *context, const char *reason)
{
    const sc_abandon_handler *usual = context;
    sc_os_screen()->leave();
    usual->run(usual->context, reason);
}

// OSC 52 asks the terminal, which may be far away, to fill its clipboard.
static void send_clipboard(const sc_screen *terminal, sc_buffer *text)
{
    sc_buffer request = {0};
    sc_buffer_add_text(&request, "\033]52;c;");
    sc_base64_add(&request, sc_buffer_span(text));
    sc_buffer_add_char(&request, '\a');
    if (!sc_os_write(SC_STANDARD_OUTPUT, request.items, request.count))
        terminal->ring();
    sc_buffer_deinit(&request);
    text->count = 0;
}

static void paint(display *screen)
{
    const sc_canvas *canvas = &screen->canvas;
    sc_draw(screen->browser, &screen->canvas);
    screen->terminal->wipe();
    for (size_t i = 0; i < canvas->runs.count; i++) {
        sc_run run = canvas->runs.items[i];
        screen->terminal->put(run.row, run.column, screen->looks[run.ink],
                              canvas->text.items + run.start, run.size);
    }
    screen->terminal->show(canvas->shows_caret);
    if (screen->browser->clipboard.count)
        send_clipboard(screen->terminal, &screen->browser->clipboard);
}

static void measure(display *screen)
{
    sc_screen_size size = screen->terminal->size();
    screen->browser->columns = size.width;
    screen->browser->rows = size.height;
}

static void converse(display *screen)
{
    sc_browser *browser = screen->browser;
    uint64_t paint_by_ms = 0;
    bool needs_paint = true;
    for (measure(screen), sc_keys_catch_up(browser); !browser->is_leaving;) {
        bool is_settled = browser->is_ready || sc_browser_failure(browser);
        if (needs_paint && (is_settled || sc_clock_ms() >= paint_by_ms)) {
            paint(screen);
            needs_paint = false;
        }
        bool is_laying_out = browser->is_drawable && !browser->is_ready;
        bool waits = is_settled && !sc_workshop_is_busy(&browser->workshop);
        sc_key key;
        sc_screen_news news = screen->terminal->read_key(waits           ? -1
                                                         : is_laying_out ? 0
                                                                         : POLL_MS,
                                                         &key);
        if (news == SC_SCREEN_HAS_GONE)
            return;
        if (news == SC_SCREEN_GOT_KEY) {
            paint_by_ms = needs_paint ? paint_by_ms : sc_clock_ms() + PATIENCE_MS;
            needs_paint = true;
            measure(screen);
            if (key.code)
                sc_keys_press(browser, key);
        }
        bool has_news = sc_workshop_collect(&browser->workshop, false);
        if (has_news || is_laying_out || news == SC_SCREEN_GOT_KEY)
            sc_keys_catch_up(browser);
        needs_paint |= is_laying_out || (has_news && !is_settled);
    }
}

sc_error *sc_browse_on_terminal(sc_browser *browser, bool has_color)
{
    const sc_screen *terminal = sc_os_screen();
    if (!terminal->open())
        return errno == ENOTTY
                   ? sc_error_create(
                         SC_ERROR_USAGE,
                         "browse needs a terminal to read keys from; use 'scorch summary'")
                   : sc_error_create(
                         SC_ERROR_SYSTEM,
                         "the terminal could not be set up; check TERM, or use 'scorch summary'");
    sc_abandon_handler usual = sc_abandon_handler_get();
    sc_abandon_handler_swap((sc_abandon_handler){on_abandon, &usual});
    display screen = {terminal, browser, {.is_unicode = terminal->is_unicode()}};
    screen.canvas.has_color = sc_inks_choose(terminal, screen.looks, has_color);
    converse(&screen);
    sc_canvas_deinit(&screen.canvas);
    terminal->close();
    sc_abandon_handler_swap(usual);
    return NULL;
}
