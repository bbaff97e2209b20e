#include "cli/console.h"

#include "base/utf8.h"
#include "platform/clock.h"
#include "platform/files.h"

enum { FIRST_PROGRESS_MS = 1000, PROGRESS_EVERY_MS = 100, PROGRESS_MARGIN = 24 };

void sc_console_init(sc_console *console, sc_verbosity verbosity)
{
    *console = (sc_console){.verbosity = verbosity, .terminal = sc_terminal_of(SC_STANDARD_ERROR)};
    sc_lock_init(&console->lock);
    bool wanted = console->terminal.is_tty && verbosity <= SC_VERBOSITY_INFO;
    console->next_progress_ms = wanted ? sc_clock_ms() + FIRST_PROGRESS_MS : UINT64_MAX;
}

void sc_console_deinit(sc_console *console)
{
    sc_console_end_progress(console);
    sc_lock_deinit(&console->lock);
}

// A failure to write to standard error has nowhere to be reported.
static void replace_progress(sc_console *console, const char *text, bool is_progress)
{
    static const char erase[] = "\r\033[K";
    if (console->shows_progress)
        sc_os_write(SC_STANDARD_ERROR, erase, strlen(erase));
    sc_os_write(SC_STANDARD_ERROR, text, strlen(text));
    console->shows_progress = is_progress;
}

void sc_console_end_progress(sc_console *console)
{
    sc_lock_acquire(&console->lock);
    replace_progress(console, "", false);
    console->next_progress_ms = UINT64_MAX;
    sc_lock_release(&console->lock);
}

static void print_line(sc_console *console, const char *label, const char *text)
{
    sc_buffer line = {0};
    sc_buffer_printf(&line, "scorch: %s", label);
    sc_utf8_add_printable(&line, sc_span_of(text));
    sc_buffer_add_char(&line, '\n');
    const char *whole = sc_buffer_text(&line);
    sc_lock_acquire(&console->lock);
    replace_progress(console, whole, false);
    sc_lock_release(&console->lock);
    sc_buffer_deinit(&line);
}

void sc_console_print_error(sc_console *console, const char *message)
{
    print_line(console, "", message);
}

static void print_message(void *context, sc_log_level level, const char *text)
{
    sc_console *console = context;
    if (level == SC_LOG_DAMAGE)
        console->saw_damage = true;
    if (level == SC_LOG_NOTE && console->verbosity <= SC_VERBOSITY_INFO)
        print_line(console, "", text);
    if (level != SC_LOG_NOTE && console->verbosity <= SC_VERBOSITY_WARNING)
        print_line(console, "warning: ", text);
}

static bool is_progress_due(sc_console *console)
{
    uint64_t now = sc_clock_ms();
    sc_lock_acquire(&console->lock);
    bool due = now >= console->next_progress_ms;
    if (due)
        console->next_progress_ms = now + PROGRESS_EVERY_MS;
    sc_lock_release(&console->lock);
    return due;
}

static void print_progress(void *context, const char *subject, uint64_t done, uint64_t total)
{
    sc_console *console = context;
    if (!console->terminal.is_tty || !is_progress_due(console))
        return;
    sc_buffer line = {0};
    sc_utf8_add_printable(&line, sc_span_of(subject));
    // A line that wraps could not be erased.
    size_t room = SC_MAX(console->terminal.width, PROGRESS_MARGIN) - PROGRESS_MARGIN;
    sc_span name = sc_span_skip(sc_buffer_span(&line), line.count - SC_MIN(line.count, room));
    char *text = total ? sc_format("scorch: %.*s: %.0f%%", SC_SPAN_ARGS(name),
                                   100 * (double)done / (double)total)
                       : sc_format("scorch: %.*s: %.0f MB", SC_SPAN_ARGS(name), (double)done / 1e6);
    sc_lock_acquire(&console->lock);
    replace_progress(console, text, true);
    sc_lock_release(&console->lock);
    free(text);
    sc_buffer_deinit(&line);
}

sc_log sc_console_log(sc_console *console)
{
    return (sc_log){print_message, print_progress, console};
}
