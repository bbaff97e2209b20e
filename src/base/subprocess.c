#include "base/subprocess.h"

#include "base/file.h"
#include "platform/environment.h"
#include "platform/files.h"
#include "platform/paths.h"

enum { READ_SIZE = 64 << 10, PATIENCE_MS = 100, LONGEST_COMPLAINT = 400 };

static void close_pipe(int *fd)
{
    if (*fd >= 0)
        sc_os_close(*fd);
    *fd = -1;
}

sc_error *sc_subprocess_start(const char *const *argv, unsigned flags, sc_subprocess *out)
{
    sc_subprocess process = {0};
    int failure = sc_os_spawn(argv, flags, &process.id, process.pipes);
    if (failure)
        return sc_error_from_errno(failure, "%s: cannot run", argv[0]);
    *out = process;
    return NULL;
}

static void read_some(int *fd, sc_buffer *into)
{
    SC_RESERVE(into, READ_SIZE);
    ptrdiff_t size = sc_os_read(*fd, into->items + into->count, READ_SIZE);
    if (size > 0)
        into->count += (size_t)size;
    else
        close_pipe(fd);
}

// Returns whether a pipe had anything to tell.
static bool collect(sc_subprocess *process, int timeout_ms)
{
    unsigned ready = sc_os_await_pipes(process->pipes, timeout_ms);
    if (ready & 1)
        read_some(&process->pipes[0], &process->output);
    if (ready & 2)
        read_some(&process->pipes[1], &process->errors);
    return ready;
}

// Does not wait for the pipes to close: a server that the program started may hold them for ever.
static bool reap(sc_subprocess *process, bool may_wait)
{
    if (!sc_os_reap(process->id, may_wait, &process->status))
        return false;
    while (collect(process, 0)) {
    }
    close_pipe(&process->pipes[0]);
    close_pipe(&process->pipes[1]);
    process->id = 0;
    return true;
}

bool sc_subprocess_poll(sc_subprocess *process, int timeout_ms)
{
    if (!process->id)
        return true;
    collect(process, timeout_ms);
    return reap(process, false);
}

void sc_subprocess_wait(sc_subprocess *process)
{
    while (process->id) {
        if (process->pipes[0] < 0 && process->pipes[1] < 0)
            reap(process, true);
        else
            sc_subprocess_poll(process, PATIENCE_MS);
    }
}

sc_error *sc_subprocess_run(const char *const *argv, unsigned flags, sc_subprocess *out)
{
    SC_TRY(sc_subprocess_start(argv, flags, out));
    sc_subprocess_wait(out);
    return NULL;
}

char *sc_subprocess_complaint(const sc_subprocess *process)
{
    sc_span rest = sc_span_trim(sc_buffer_span(&process->errors));
    if (!rest.size)
        rest = sc_span_trim(sc_buffer_span(&process->output));
    if (!rest.size)
        return sc_format("exit status %d", process->status);
    if (rest.size > LONGEST_COMPLAINT) {
        rest = sc_span_skip(rest, rest.size - LONGEST_COMPLAINT);
        sc_span whole_words = rest;
        sc_span_next_word(&whole_words); // It may have been cut.
        rest = whole_words.size ? whole_words : rest;
    }
    sc_buffer line = {0};
    for (sc_span word; (word = sc_span_next_word(&rest)).size;)
        sc_buffer_printf(&line, "%s%.*s", line.count ? " " : "", SC_SPAN_ARGS(word));
    sc_buffer_add_char(&line, '\0');
    return line.items;
}

void sc_subprocess_deinit(sc_subprocess *process)
{
    if (process->pipes[0] > 0) // A zeroed process has no pipes.
        close_pipe(&process->pipes[0]);
    if (process->pipes[1] > 0)
        close_pipe(&process->pipes[1]);
    if (process->id)
        sc_os_disown(process->id);
    process->id = 0;
    sc_buffer_deinit(&process->output);
    sc_buffer_deinit(&process->errors);
}

char *sc_subprocess_operand(const char *path)
{
    char *spelled = sc_os_path_for_programs(path);
    if (!spelled)
        sc_out_of_memory();
    char *operand = sc_format("%s%s", *spelled == '-' || *spelled == '@' ? "./" : "", spelled);
    free(spelled);
    return operand;
}

char *sc_subprocess_find(const char *name)
{
    const char *folders = sc_os_variable("PATH");
    for (sc_span rest = sc_span_of(folders ? folders : ""); rest.size;) {
        sc_span folder = sc_span_next_field(&rest, SC_OS_LIST_SEPARATOR);
        char *path = sc_format("%.*s/%s" SC_OS_PROGRAM_SUFFIX, SC_SPAN_ARGS(folder), name);
        if (folder.size && sc_file_is_regular(path) && sc_os_may_run(path))
            return path;
        free(path);
    }
    return NULL;
}
