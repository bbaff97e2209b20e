#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/variant.h"
#include "platform/traits.h"

enum { SIGNALLED = 128 };

static void close_both(const int pipes[2])
{
    for (int i = 0; i < 2; i++)
        if (pipes[i] >= 0)
            close(pipes[i]);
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
        } else if (sc_posix_pipe(ends)) {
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

int sc_os_spawn(const char *const *argv, unsigned flags, sc_os_process *out, int out_pipes[2])
{
    int ours[2] = {-1, -1};
    int theirs[2] = {-1, -1};
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    describe_child(&attributes, flags);
    int failure = connect_streams(&actions, flags, ours, theirs);
    if (!failure)
        failure = posix_spawnp(&pid, argv[0], &actions, &attributes, (char *const *)argv,
                               sc_posix_environment());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close_both(theirs);
    if (failure) {
        close_both(ours);
        return failure;
    }
    *out = pid;
    out_pipes[0] = ours[0];
    out_pipes[1] = ours[1];
    return 0;
}

unsigned sc_os_await_pipes(const int pipes[2], int timeout_ms)
{
    struct pollfd watched[] = {{pipes[0], POLLIN}, {pipes[1], POLLIN}};
    if (poll(watched, 2, timeout_ms) <= 0)
        return 0;
    return (watched[0].revents ? 1U : 0) | (watched[1].revents ? 2U : 0);
}

bool sc_os_reap(sc_os_process process, bool may_wait, int *out_status)
{
    int status = 0;
    pid_t ended = waitpid((pid_t)process, &status, may_wait ? 0 : WNOHANG);
    if (ended == 0 || (ended < 0 && errno == EINTR))
        return false;
    *out_status = WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    return true;
}

void sc_os_kill(sc_os_process process)
{
    kill((pid_t)process, SIGKILL);
}

void sc_os_disown(sc_os_process process)
{
    (void)process;
}

bool sc_os_show_file(const char *path)
{
    const char *argv[] = {SC_OS_OPENER, path, NULL};
    sc_os_process opener;
    int pipes[2];
    return !sc_os_spawn(argv, SC_SUBPROCESS_NO_OUTPUT | SC_SUBPROCESS_OWN_GROUP, &opener, pipes);
}
