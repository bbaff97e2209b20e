#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/command_line.h"
#include "platform/windows/shared.h"

enum { PIPE_SIZE = 1 << 20, PAUSE_MS = 2, KILLED = 128 + 9, STREAMS = 3 };

static HANDLE inheritable_copy(HANDLE handle)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy = INVALID_HANDLE_VALUE;
    sc_windows_check(DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS));
    return copy;
}

// The child's handle for one of its streams. A pipe's other end goes to `out_pipe`.
static HANDLE open_stream(int stream, unsigned flags, int *out_pipe)
{
    if (flags & SC_SUBPROCESS_SHARE_STREAMS)
        return inheritable_copy(sc_windows_handle(stream));
    HANDLE ours;
    HANDLE theirs = INVALID_HANDLE_VALUE;
    if (stream == SC_STANDARD_INPUT || flags & SC_SUBPROCESS_NO_OUTPUT)
        theirs = sc_windows_open("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0);
    else if (sc_windows_check(CreatePipe(&ours, &theirs, NULL, PIPE_SIZE)))
        *out_pipe = sc_windows_descriptor(ours);
    if (theirs != INVALID_HANDLE_VALUE)
        SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return theirs;
}

// Left to itself, Windows would first look in the current folder, which may be anyone's.
static wchar_t *find_program(const char *name)
{
    wchar_t *wide = sc_windows_widen(name);
    const wchar_t *folders = _wgetenv(L"PATH");
    if (!wide || strpbrk(name, "/\\"))
        return wide;
    DWORD room = folders ? SearchPathW(folders, wide, L".exe", 0, NULL, NULL) : 0;
    wchar_t *path = room ? calloc(room, sizeof *path) : NULL;
    if (path)
        SearchPathW(folders, wide, L".exe", room, path, NULL);
    free(wide);
    errno = ENOENT;
    return path;
}

// The child inherits only `streams`: adb's server would otherwise keep our own output open.
static bool create(const wchar_t *program, wchar_t *line, unsigned flags, HANDLE streams[STREAMS],
                   sc_os_process *out)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {
        .StartupInfo = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[0],
                        .hStdOutput = streams[1],
                        .hStdError = streams[2]},
        .lpAttributeList = malloc(size),
    };
    if (!start.lpAttributeList)
        return false;
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                              STREAMS * sizeof *streams, NULL, NULL);
    DWORD how = EXTENDED_STARTUPINFO_PRESENT |
                (flags & SC_SUBPROCESS_OWN_GROUP ? CREATE_NEW_PROCESS_GROUP : 0);
    PROCESS_INFORMATION child;
    bool is_created = sc_windows_check(CreateProcessW(program, line, NULL, NULL, TRUE, how, NULL,
                                                      NULL, &start.StartupInfo, &child));
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    if (is_created) {
        CloseHandle(child.hThread);
        *out = (sc_os_process)child.hProcess;
    }
    return is_created;
}

static bool run(const char *const *argv, unsigned flags, HANDLE streams[STREAMS],
                sc_os_process *out)
{
    char *line = sc_windows_command_line(argv);
    wchar_t *wide_line = line ? sc_windows_widen(line) : NULL;
    wchar_t *program = wide_line ? find_program(argv[0]) : NULL;
    bool has_started = program && create(program, wide_line, flags, streams, out);
    free(program);
    free(wide_line);
    free(line);
    return has_started;
}

int sc_os_spawn(const char *const *argv, unsigned flags, sc_os_process *out, int out_pipes[2])
{
    HANDLE streams[STREAMS];
    int pipes[STREAMS] = {-1, -1, -1};
    int opened = 0;
    while (opened < STREAMS &&
           (streams[opened] = open_stream(opened, flags, &pipes[opened])) != INVALID_HANDLE_VALUE)
        opened++;
    int failure = opened == STREAMS && run(argv, flags, streams, out) ? 0 : errno;
    for (int i = 0; i < opened; i++) {
        CloseHandle(streams[i]);
        if (failure && pipes[i] >= 0)
            sc_os_close(pipes[i]);
    }
    if (!failure)
        memcpy(out_pipes, &pipes[SC_STANDARD_OUTPUT], 2 * sizeof *pipes);
    return failure;
}

static bool is_ready(int pipe)
{
    DWORD waiting;
    return pipe >= 0 &&
           (!PeekNamedPipe(sc_windows_handle(pipe), NULL, 0, NULL, &waiting, NULL) || waiting);
}

// An anonymous pipe cannot be waited for.
unsigned sc_os_await_pipes(const int pipes[2], int timeout_ms)
{
    for (uint64_t deadline = GetTickCount64() + (uint64_t)timeout_ms;; Sleep(PAUSE_MS)) {
        unsigned ready = (is_ready(pipes[0]) ? 1U : 0) | (is_ready(pipes[1]) ? 2U : 0);
        if (ready || GetTickCount64() >= deadline)
            return ready;
    }
}

bool sc_os_reap(sc_os_process process, bool may_wait, int *out_status)
{
    if (WaitForSingleObject((HANDLE)process, may_wait ? INFINITE : 0) == WAIT_TIMEOUT)
        return false;
    DWORD status = EXIT_FAILURE;
    GetExitCodeProcess((HANDLE)process, &status);
    CloseHandle((HANDLE)process);
    *out_status = (int)status;
    return true;
}

void sc_os_kill(sc_os_process process)
{
    TerminateProcess((HANDLE)process, KILLED);
}

void sc_os_disown(sc_os_process process)
{
    CloseHandle((HANDLE)process);
}

// The file is a page or an image whatever its name, and one named "x.bat" must not be run.
bool sc_os_show_file(const char *path)
{
    wchar_t *wide = sc_windows_path(path);
    SHELLEXECUTEINFOW request = {
        .cbSize = sizeof request,
        .fMask = SEE_MASK_CLASSNAME | SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
        .lpFile = wide,
        .lpClass = L".html",
        .nShow = SW_SHOWNORMAL,
    };
    bool is_shown = wide && ShellExecuteExW(&request);
    free(wide);
    return is_shown;
}
