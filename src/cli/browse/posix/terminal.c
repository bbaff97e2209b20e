#include "cli/browse/terminal.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "base/base64.h"
#include "browse/draw.h"
#include "browse/keys.h"
#include "cli/browse/posix/inks.h"
#include "platform/clock.h"

#include <term.h> // Last, since it takes words such as "columns" for its own.
#undef columns

enum {
    ESCAPE_MS = 25,
    POLL_MS = 2,
    PATIENCE_MS = 25, // Work that takes longer is said to be under way.
};

static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGBUS, SIGSEGV, SIGABRT};
// A handler has no argument to carry these in.
static struct sigaction usual_actions[SC_COUNT(endings)]; // NOLINT(*-non-const-global-variables)

typedef struct {
    sc_browser *browser;
    sc_canvas canvas;
    attr_t looks[SC_INKS];
} display;

sc_error *sc_browse_check_terminal(sc_screen_size *out)
{
    if (!isatty(STDOUT_FILENO))
        return sc_error_create(SC_ERROR_USAGE, "browse needs a terminal; use 'scorch summary'");
    int status;
    bool is_known = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    bool is_able = is_known && cursor_address;
    if (is_able)
        *out = (sc_screen_size){(size_t)tigetnum("cols"), (size_t)tigetnum("lines")};
    if (is_known)
        del_curterm(cur_term);
    if (is_able)
        return NULL;
    return sc_error_create(SC_ERROR_USAGE, "browse needs a terminal that can move its cursor, and "
                                           "TERM names none; set it, or use 'scorch summary'");
}

static void restore_signals(void)
{
    for (size_t i = 0; i < SC_COUNT(endings); i++)
        sigaction(endings[i], &usual_actions[i], NULL);
}

// As ncurses' own handler does. A fault of a mapped file comes again by itself, with its address.
static void on_ending(int number, siginfo_t *cause, void *context SC_UNUSED)
{
    restore_signals();
    endwin();
    if (number != SIGBUS || cause->si_code != BUS_ADRERR)
        (void)raise(number);
}

static void catch_signals(void)
{
    for (size_t i = 0; i < SC_COUNT(endings); i++) {
        sigaction(endings[i], NULL, &usual_actions[i]);
        if (usual_actions[i].sa_handler != SIG_IGN)
            sigaction(endings[i],
                      &(struct sigaction){.sa_sigaction = on_ending, .sa_flags = SA_SIGINFO}, NULL);
    }
}

static void on_abandon(void *context, const char *reason)
{
    const sc_abandon_handler *usual = context;
    endwin();
    usual->run(usual->context, reason);
}

// OSC 52 asks the terminal, which may be far away, to fill its clipboard.
static void send_clipboard(sc_buffer *text)
{
    sc_buffer request = {0};
    sc_buffer_add_text(&request, "\033]52;c;");
    sc_base64_add(&request, sc_buffer_span(text));
    sc_buffer_add_char(&request, '\a');
    if (fputs(sc_buffer_text(&request), stdout) < 0 || fflush(stdout) != 0)
        beep();
    sc_buffer_deinit(&request);
    text->count = 0;
}

static void paint(display *screen)
{
    const sc_canvas *canvas = &screen->canvas;
    sc_draw(screen->browser, &screen->canvas);
    erase();
    for (size_t i = 0; i < canvas->runs.count; i++) {
        sc_run run = canvas->runs.items[i];
        attrset((int)screen->looks[run.ink]);
        mvaddnstr((int)run.row, (int)run.column, canvas->text.items + run.start, (int)run.size);
    }
    curs_set(canvas->shows_caret);
    refresh();
    if (screen->browser->clipboard.count)
        send_clipboard(&screen->browser->clipboard);
}

static sc_key mouse_key(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (sc_key){0};
    int code = event.bstate & BUTTON1_PRESSED    ? SC_KEY_PRESS
               : event.bstate & BUTTON1_RELEASED ? SC_KEY_RELEASE
               : event.bstate & BUTTON4_PRESSED  ? SC_KEY_WHEEL_UP
               : event.bstate & BUTTON5_PRESSED  ? SC_KEY_WHEEL_DOWN
                                                 : 0;
    return (sc_key){code, (size_t)event.y, (size_t)event.x};
}

static sc_key key_of(int code)
{
    static const int spellings[][2] = {
        {KEY_UP, SC_KEY_UP},
        {KEY_DOWN, SC_KEY_DOWN},
        {KEY_LEFT, SC_KEY_LEFT},
        {KEY_RIGHT, SC_KEY_RIGHT},
        {KEY_PPAGE, SC_KEY_PAGE_UP},
        {KEY_NPAGE, SC_KEY_PAGE_DOWN},
        {KEY_HOME, SC_KEY_HOME},
        {KEY_END, SC_KEY_END},
        {KEY_BTAB, SC_KEY_BACK_TAB},
        {KEY_ENTER, SC_KEY_ENTER},
        {'\n', SC_KEY_ENTER},
        {KEY_BACKSPACE, SC_KEY_BACKSPACE},
        {SC_CONTROL('H'), SC_KEY_BACKSPACE},
        {KEY_F(1), '?'},
    };
    for (size_t i = 0; i < SC_COUNT(spellings); i++)
        if (spellings[i][0] == code)
            return (sc_key){spellings[i][1]};
    return code == KEY_MOUSE ? mouse_key() : (sc_key){code < KEY_MIN ? code : 0};
}

// Ctrl-C and Ctrl-Z come as keys, so that no other thread can get their signals.
static void take_key(sc_browser *browser, int code)
{
    sc_key key = key_of(code);
    if (code == SC_CONTROL('C') || code == SC_CONTROL('\\')) {
        (void)raise(SIGINT);
        browser->is_leaving = true; // The signal is being ignored.
    } else if (code == SC_CONTROL('Z')) {
        endwin();
        kill(0, SIGTSTP);
    } else if (code == SC_CONTROL('L')) {
        clearok(curscr, true);
    } else if (key.code) {
        sc_keys_press(browser, key);
    }
}

static void measure(sc_browser *browser)
{
    browser->columns = (size_t)COLS;
    browser->rows = (size_t)LINES;
}

static void converse(display *screen)
{
    sc_browser *browser = screen->browser;
    uint64_t paint_by_ms = 0;
    bool needs_paint = true;
    for (measure(browser), sc_keys_catch_up(browser); !browser->is_leaving;) {
        bool is_settled = browser->is_ready || sc_browser_failure(browser);
        if (needs_paint && (is_settled || sc_clock_ms() >= paint_by_ms)) {
            paint(screen);
            needs_paint = false;
        }
        bool is_laying_out = browser->is_drawable && !browser->is_ready;
        bool waits = is_settled && !sc_workshop_is_busy(&browser->workshop);
        timeout(waits ? -1 : is_laying_out ? 0 : POLL_MS);
        errno = 0;
        int code = getch();
        if (code == ERR && waits && errno != EINTR)
            return; // The terminal has gone.
        if (code != ERR) {
            paint_by_ms = needs_paint ? paint_by_ms : sc_clock_ms() + PATIENCE_MS;
            needs_paint = true;
            measure(browser);
            take_key(browser, code);
        }
        bool has_news = sc_workshop_collect(&browser->workshop, false);
        if (has_news || is_laying_out || code != ERR)
            sc_keys_catch_up(browser);
        needs_paint |= is_laying_out || (has_news && !is_settled);
    }
}

static void run_screen(sc_browser *browser, bool has_color)
{
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    set_escdelay(ESCAPE_MS);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    display screen = {browser, {.is_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0}};
    screen.canvas.has_color = sc_inks_choose(screen.looks, has_color);
    converse(&screen);
    sc_canvas_deinit(&screen.canvas);
}

sc_error *sc_browse_on_terminal(sc_browser *browser, bool has_color)
{
    // The recording may have come through standard input.
    FILE *keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    if (!keyboard)
        return sc_error_create(SC_ERROR_USAGE, "browse needs a terminal to read keys from; use "
                                               "'scorch summary'");
    (void)setlocale(LC_CTYPE, "");
    SCREEN *terminal = newterm(NULL, stdout, keyboard);
    if (terminal) {
        catch_signals();
        sc_abandon_handler usual = sc_abandon_handler_get();
        sc_abandon_handler_swap((sc_abandon_handler){on_abandon, &usual});
        run_screen(browser, has_color);
        endwin();
        restore_signals();
        sc_abandon_handler_swap(usual);
        delscreen(terminal);
    }
    if (keyboard != stdin)
        (void)fclose(keyboard);
    return terminal ? NULL
                    : sc_error_create(SC_ERROR_SYSTEM, "the terminal could not be set up; check "
                                                       "TERM, or use 'scorch summary'");
}
