#include "platform/signals.h"

#include "platform/windows/shared.h"

// A handler has no argument to carry it in.
static const sc_os_handlers *installed;

// When the console closes, the process ends as soon as this returns, whatever it says.
static BOOL WINAPI on_request(DWORD kind)
{
    bool can_survive = kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
    AcquireSRWLockExclusive(sc_windows_creation_lock());
    do {
        if (!installed->survives_request())
            TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    } while (!can_survive);
    ReleaseSRWLockExclusive(sc_windows_creation_lock());
    return TRUE;
}

// A mapped file cannot shrink here, but its drive can go away.
static LONG WINAPI on_exception(EXCEPTION_POINTERS *fault)
{
    if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_IN_PAGE_ERROR)
        installed->lose_mapping("", 0);
    return EXCEPTION_CONTINUE_SEARCH;
}

void sc_os_handle_signals(const sc_os_handlers *handlers)
{
    installed = handlers;
    SetConsoleCtrlHandler(on_request, TRUE);
    AddVectoredExceptionHandler(0, on_exception);
    SetErrorMode(SEM_FAILCRITICALERRORS); // No dialog for a drive without a disk.
}

void sc_os_heed_interrupts(void)
{
    SetConsoleCtrlHandler(NULL, FALSE);
}
