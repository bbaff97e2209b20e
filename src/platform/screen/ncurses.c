// The screen, through ncursesw.
#include "platform/screen.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include <term.h> // Last, since it takes words such as "columns" for its own.

enum { ESCAPE_MS = 25, ENDINGS = 8, MOST_MOUSE_EVENTS = 8 };

static const int endings[ENDINGS] = {SIGHUP,  SIGINT, SIGQUIT, SIGTERM,
                                     SIGXCPU, SIGBUS, SIGSEGV, SIGABRT};

// There is one terminal, and a signal handler has no argument to carry it in.
static struct {
    SCREEN *terminal;
    FILE *keyboard;
    struct sigaction usual_actions[ENDINGS];
    MEVENT mouse_events[MOST_MOUSE_EVENTS]; // Those not yet read, the latest first.
    size_t mouse_count;
} opened; // NOLINT(*-non-const-global-variables)

static bool probe(sc_screen_size *out)
{
    int status;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return false;
    bool is_able = cursor_address;
    *out = (sc_screen_size){(size_t)tigetnum("cols"), (size_t)tigetnum("lines")};
    del_curterm(cur_term);
    return is_able;
}

static void restore_signals(void)
{
    for (size_t i = 0; i < ENDINGS; i++)
        sigaction(endings[i], &opened.usual_actions[i], NULL);
}

// As ncurses' own handler does. A fault of a mapped file comes again by itself, with its address.
static void on_ending(int number, siginfo_t *cause, void *context)
{
    (void)context;
    restore_signals();
    endwin();
    if (number != SIGBUS || cause->si_code != BUS_ADRERR)
        (void)raise(number);
}

static void catch_signals(void)
{
    for (size_t i = 0; i < ENDINGS; i++) {
        sigaction(endings[i], NULL, &opened.usual_actions[i]);
        if (opened.usual_actions[i].sa_handler != SIG_IGN)
            sigaction(endings[i],
                      &(struct sigaction){.sa_sigaction = on_ending, .sa_flags = SA_SIGINFO}, NULL);
    }
}

static void leave(void)
{
    endwin();
}

static void close_screen(void)
{
    if (opened.terminal) {
        endwin();
        restore_signals();
        delscreen(opened.terminal);
    }
    if (opened.keyboard != stdin)
        (void)fclose(opened.keyboard);
}

static bool open_screen(void)
{
    opened.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    if (!opened.keyboard) {
        errno = ENOTTY;
        return false;
    }
    (void)setlocale(LC_CTYPE, "");
    opened.terminal = newterm(NULL, stdout, opened.keyboard);
    if (!opened.terminal) {
        close_screen();
        errno = EINVAL;
        return false;
    }
    catch_signals();
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    set_escdelay(ESCAPE_MS);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    return true;
}

static sc_screen_size measure(void)
{
    return (sc_screen_size){(size_t)COLS, (size_t)LINES};
}

static bool is_unicode(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static int start_colors(int pairs)
{
    bool is_able =
        has_colors() && start_color() == OK && use_default_colors() == OK && COLOR_PAIRS > pairs;
    return is_able ? COLORS : 0;
}

static unsigned look_of(unsigned styles, int number, int text, int ground)
{
    attr_t look = (styles & SC_BOLD ? A_BOLD : 0) | (styles & SC_DIM ? A_DIM : 0) |
                  (styles & SC_REVERSE ? A_REVERSE : 0) | (styles & SC_UNDERLINE ? A_UNDERLINE : 0);
    if (text != ground && init_pair((short)number, (short)text, (short)ground) == OK)
        look |= COLOR_PAIR(number);
    return look;
}

static void wipe(void)
{
    erase();
}

static void put(size_t row, size_t column, unsigned look, const char *text, size_t size)
{
    attrset((int)look);
    mvaddnstr((int)row, (int)column, text, (int)size);
}

static void show(bool with_caret)
{
    curs_set(with_caret);
    refresh();
}

static void ring(void)
{
    beep();
}

// Events that arrive together count as one key, and ncurses hands them out the latest first.
static void take_mouse_events(void)
{
    while (opened.mouse_count < MOST_MOUSE_EVENTS &&
           getmouse(&opened.mouse_events[opened.mouse_count]) == OK)
        opened.mouse_count++;
}

static sc_key next_mouse_key(void)
{
    if (!opened.mouse_count)
        return (sc_key){0};
    MEVENT event = opened.mouse_events[--opened.mouse_count];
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
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (spellings[i][0] == code)
            return (sc_key){spellings[i][1]};
    return (sc_key){code < KEY_MIN ? code : 0};
}

// Ctrl-C and Ctrl-Z come as keys, so that no other thread can get their signals.
static sc_screen_news read_key(int timeout_ms, sc_key *out)
{
    if (opened.mouse_count) {
        *out = next_mouse_key();
        return SC_SCREEN_GOT_KEY;
    }
    timeout(timeout_ms);
    errno = 0;
    int code = getch();
    if (code == ERR)
        return timeout_ms < 0 && errno != EINTR ? SC_SCREEN_HAS_GONE : SC_SCREEN_GOT_NOTHING;
    *out = (sc_key){0};
    if (code == SC_CONTROL('C') || code == SC_CONTROL('\\')) {
        (void)raise(SIGINT);
        return SC_SCREEN_HAS_GONE;
    }
    if (code == SC_CONTROL('Z')) {
        endwin();
        kill(0, SIGTSTP);
    } else if (code == SC_CONTROL('L')) {
        clearok(curscr, true);
    } else if (code == KEY_MOUSE) {
        take_mouse_events();
        *out = next_mouse_key();
    } else {
        *out = key_of(code);
    }
    return SC_SCREEN_GOT_KEY;
}

const sc_screen *sc_os_screen(void)
{
    static const sc_screen screen = {probe,      open_screen,  close_screen, leave, measure,
                                     is_unicode, start_colors, look_of,      wipe,  put,
                                     show,       ring,         read_key};
    return &screen;
}
