#include "base/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

enum { READ_SIZE = 64 << 10, SIGNALLED = 128, PATIENCE_MS = 100, LONGEST_COMPLAINT = 400 };

static void close_pipe(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

// Connects the child's output and errors. Returns an errno.
static int connect_streams(posix_spawn_file_actions_t *actions, unsigned flags, int ours[2],
                           int theirs[2])
{
    if (flags & SC_SUBPROCESS_SHARE_STREAMS)
        return 0;
    int failure = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < 2 && !failure; i++) {
        int stream = STDOUT_FILENO + i;
        int ends[2];
        if (flags & SC_SUBPROCESS_NO_OUTPUT) {
            failure = posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_WRONLY, 0);
        } else if (pipe2(ends, O_CLOEXEC) == 0) {
            ours[i] = ends[0];
            theirs[i] = ends[1];
            failure = posix_spawn_file_actions_adddup2(actions, theirs[i], stream);
        } else {
            failure = errno;
        }
    }
    return failure;
}

// Signals that we ignore for our own reasons would stay ignored in the child.
static void describe_child(posix_spawnattr_t *attributes, unsigned flags)
{
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    sigaddset(&defaults, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &defaults);
    int group = flags & SC_SUBPROCESS_OWN_GROUP ? POSIX_SPAWN_SETPGROUP : 0;
    posix_spawnattr_setflags(attributes, (short)(POSIX_SPAWN_SETSIGDEF | group));
}

sc_error *sc_subprocess_start(const char *const *argv, unsigned flags, sc_subprocess *out)
{
    sc_subprocess process = {.pipes = {-1, -1}};
    int theirs[2] = {-1, -1};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    describe_child(&attributes, flags);
    int failure = connect_streams(&actions, flags, process.pipes, theirs);
    if (!failure)
        failure = posix_spawnp(&process.pid, argv[0], &actions, &attributes, (char *const *)argv,
                               environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close_pipe(&theirs[0]);
    close_pipe(&theirs[1]);
    if (failure) {
        sc_subprocess_deinit(&process);
        return sc_error_from_errno(failure, "%s: cannot run", argv[0]);
    }
    *out = process;
    return NULL;
}

static void read_some(int *fd, sc_buffer *into)
{
    SC_RESERVE(into, READ_SIZE);
    ssize_t size = read(*fd, into->items + into->count, READ_SIZE);
    if (size > 0)
        into->count += (size_t)size;
    else if (size == 0 || errno != EINTR)
        close_pipe(fd);
}

// Returns whether a pipe had anything to tell.
static bool collect(sc_subprocess *process, int timeout_ms)
{
    struct pollfd watched[] = {{process->pipes[0], POLLIN}, {process->pipes[1], POLLIN}};
    if (poll(watched, SC_COUNT(watched), timeout_ms) <= 0)
        return false;
    if (watched[0].revents)
        read_some(&process->pipes[0], &process->output);
    if (watched[1].revents)
        read_some(&process->pipes[1], &process->errors);
    return true;
}

// Does not wait for the pipes to close: a server that the program started may hold them for ever.
static bool reap(sc_subprocess *process, int wait_flags)
{
    int status = 0;
    pid_t ended = waitpid(process->pid, &status, wait_flags);
    if (ended == 0 || (ended < 0 && errno == EINTR))
        return false;
    while (collect(process, 0)) {
    }
    close_pipe(&process->pipes[0]);
    close_pipe(&process->pipes[1]);
    process->status = WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    process->pid = 0;
    return true;
}

bool sc_subprocess_poll(sc_subprocess *process, int timeout_ms)
{
    if (!process->pid)
        return true;
    collect(process, timeout_ms);
    return reap(process, WNOHANG);
}

void sc_subprocess_wait(sc_subprocess *process)
{
    while (process->pid) {
        if (process->pipes[0] < 0 && process->pipes[1] < 0)
            reap(process, 0);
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
        sc_span_next_word(&rest); // It may have been cut.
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
    sc_buffer_deinit(&process->output);
    sc_buffer_deinit(&process->errors);
}

char *sc_subprocess_find(const char *name)
{
    const char *folders = getenv("PATH");
    for (sc_span rest = sc_span_of(folders ? folders : ""); rest.size;) {
        sc_span folder = sc_span_next_field(&rest, ':');
        char *path = sc_format("%.*s/%s", SC_SPAN_ARGS(folder), name);
        if (folder.size && sc_file_is_regular(path) && access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}
