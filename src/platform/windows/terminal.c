#include "platform/terminal.h"

#include "platform/windows/shared.h"

// _isatty would also take NUL for one.
bool sc_os_is_terminal(int fd)
{
    DWORD mode;
    return GetConsoleMode(sc_windows_handle(fd), &mode);
}

unsigned sc_os_terminal_width(int fd)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(sc_windows_handle(fd), &screen))
        return 0;
    return (unsigned)(screen.srWindow.Right - screen.srWindow.Left + 1);
}

bool sc_os_terminal_takes_escapes(int fd)
{
    HANDLE console = sc_windows_handle(fd);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console,
                          mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
