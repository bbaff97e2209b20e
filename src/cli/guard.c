#include "cli/guard.h"

#include <stdatomic.h>

#include "cli/call.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "platform/signals.h"
#include "platform/terminal.h"

// All of this file but the set-up may run in a signal handler: it neither allocates nor locks. A
// handler has no argument to carry state in, hence the program's only mutable global.
static struct {
    const sc_writer *_Atomic writer;
    atomic_flag is_ending;
    volatile sig_atomic_t is_deferring;
    volatile sig_atomic_t deferred_count;
} guard = {.is_ending = ATOMIC_FLAG_INIT}; // NOLINT(*-avoid-non-const-global-variables)

enum { LONGEST_LINE = 4400, MOST_DEFERRED = 2 };

typedef struct {
    char text[LONGEST_LINE];
    size_t size;
} fixed_line;

void sc_guard_watch(const sc_writer *writer)
{
    guard.writer = writer;
}

static void remove_temporary_file(void)
{
    const sc_writer *writer = guard.writer;
    const char *path = writer ? writer->temporary_path : NULL;
    if (path)
        sc_os_remove(path);
}

static void add(fixed_line *line, sc_span text)
{
    for (size_t i = 0; i < text.size && line->size < LONGEST_LINE - 1; i++)
        line->text[line->size++] = (char)((unsigned char)text.data[i] < ' ' ? '?' : text.data[i]);
}

static _Noreturn void fail(sc_span subject, const char *cause)
{
    while (atomic_flag_test_and_set(&guard.is_ending))
        sc_sleep_ms(1000); // Another thread is already ending the process.
    remove_temporary_file();
    fixed_line line = {.size = 0};
    if (sc_os_is_terminal(SC_STANDARD_ERROR))
        line.text[line.size++] = '\r'; // Over any progress line.
    add(&line, sc_span_of("scorch: "));
    add(&line, subject);
    add(&line, sc_span_of(cause));
    line.text[line.size++] = '\n';
    sc_os_write(SC_STANDARD_ERROR, line.text, line.size);
    _Exit(SC_EXIT_FAILURE);
}

static void on_abandon(SC_UNUSED void *context, const char *reason)
{
    fail(sc_span_of(""), reason);
}

static void lose_mapping(const char *path, size_t size)
{
    fail(size ? (sc_span){path, size} : sc_span_of("an input"),
         ": the file shrank while it was being read; run again once it is complete");
}

static bool survives_request(void)
{
    if (guard.is_deferring && guard.deferred_count++ < MOST_DEFERRED)
        return true;
    remove_temporary_file();
    return false;
}

const volatile sig_atomic_t *sc_guard_defer_termination(void)
{
    guard.is_deferring = true;
    sc_os_heed_interrupts();
    return &guard.deferred_count;
}

void sc_guard_resume_termination(void)
{
    guard.is_deferring = false;
}

void sc_guard_install(void)
{
    static const sc_os_handlers handlers = {survives_request, lose_mapping};
    sc_abandon_handler_swap((sc_abandon_handler){.run = on_abandon});
    sc_os_handle_signals(&handlers);
}
