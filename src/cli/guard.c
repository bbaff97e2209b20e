#include "cli/guard.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "cli/call.h"

// All of this file but the set-up may run in a signal handler: it neither allocates nor locks. A
// handler has no argument to carry state in, hence the program's only mutable global.
static struct {
    const sc_writer *_Atomic writer;
    atomic_flag is_ending;
    volatile sig_atomic_t is_deferring;
    volatile sig_atomic_t deferred_count;
} guard = {.is_ending = ATOMIC_FLAG_INIT}; // NOLINT(*-avoid-non-const-global-variables)

enum { LONGEST_LINE = 4400, FIELDS_BEFORE_PATH = 4, MOST_DEFERRED = 2 };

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
        unlink(path);
}

static void add(fixed_line *line, sc_span text)
{
    for (size_t i = 0; i < text.size && line->size < LONGEST_LINE - 1; i++)
        line->text[line->size++] = (char)((unsigned char)text.data[i] < ' ' ? '?' : text.data[i]);
}

static _Noreturn void fail(sc_span subject, const char *cause)
{
    while (atomic_flag_test_and_set(&guard.is_ending))
        pause(); // Another thread is already ending the process.
    remove_temporary_file();
    fixed_line line = {.size = 0};
    if (isatty(STDERR_FILENO))
        line.text[line.size++] = '\r'; // Over any progress line.
    add(&line, sc_span_of("scorch: "));
    add(&line, subject);
    add(&line, sc_span_of(cause));
    line.text[line.size++] = '\n';
    SC_UNUSED ssize_t written = write(STDERR_FILENO, line.text, line.size);
    _exit(SC_EXIT_FAILURE);
}

static void on_abandon(SC_UNUSED void *context, const char *reason)
{
    fail(sc_span_of(""), reason);
}

static bool read_line(int fd, fixed_line *line)
{
    line->size = 0;
    for (char c; read(fd, &c, 1) == 1;) {
        if (c == '\n')
            return true;
        add(line, (sc_span){&c, 1});
    }
    return false;
}

// The path in a line of /proc/self/maps if its range holds `address`; otherwise empty.
static sc_span path_at(sc_span line, uintptr_t address)
{
    sc_span range = sc_span_next_word(&line);
    uint64_t start;
    uint64_t end;
    if (!sc_span_parse_hex(sc_span_next_field(&range, '-'), &start) ||
        !sc_span_parse_hex(range, &end) || address < start || address >= end)
        return sc_span_of("");
    for (int i = 0; i < FIELDS_BEFORE_PATH; i++)
        sc_span_next_word(&line);
    return sc_span_trim(line);
}

// The kernel knows which file is mapped where, also for the files that libraries map.
static void on_bus_error(SC_UNUSED int number, siginfo_t *fault, SC_UNUSED void *context)
{
    int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    fixed_line line;
    sc_span path = sc_span_of("");
    while (!path.size && read_line(maps, &line))
        path = path_at((sc_span){line.text, line.size}, (uintptr_t)fault->si_addr);
    fail(path.size ? path : sc_span_of("an input"),
         ": the file shrank while it was being read; run again once it is complete");
}

static void on_termination(int number)
{
    if (guard.is_deferring && guard.deferred_count++ < MOST_DEFERRED)
        return;
    remove_temporary_file();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

const volatile sig_atomic_t *sc_guard_defer_termination(void)
{
    guard.is_deferring = true;
    // A shell script's background job starts with SIGINT ignored, yet is sent one to stop it.
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_termination, .sa_flags = SA_RESTART},
              NULL);
    return &guard.deferred_count;
}

void sc_guard_resume_termination(void)
{
    guard.is_deferring = false;
}

// Otherwise a file of ours could take the number of a closed stream, and get its messages.
static void occupy_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

void sc_guard_install(void)
{
    occupy_closed_streams();
    sc_abandon_handler_swap((sc_abandon_handler){.run = on_abandon});
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL); // If it came ignored, children's statuses would be lost.
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
    static const int terminations[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < SC_COUNT(terminations); i++)
        if (signal(terminations[i], on_termination) == SIG_IGN)
            (void)signal(terminations[i], SIG_IGN); // As under nohup.
}
