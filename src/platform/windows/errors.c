// Windows's errors as errno's, so that messages read the same on every system.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "platform/text.h"
#include "platform/windows/shared.h"

// An error that has no errno is kept above this.
enum { FIRST_NATIVE = 1 << 16 };

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return FIRST_NATIVE + (int)(error % FIRST_NATIVE);
    }
}

bool sc_windows_fail(void)
{
    errno = errno_of(GetLastError());
    return false;
}

bool sc_windows_check(BOOL succeeded)
{
    return succeeded || sc_windows_fail();
}

const char *sc_os_error_text(int number, char *scratch, size_t size)
{
    if (number < FIRST_NATIVE)
        return strerror_s(scratch, size, number) == 0 ? scratch : "Unknown error";
    wchar_t text[256];
    DWORD length = FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
        NULL, (DWORD)(number - FIRST_NATIVE), 0, text, ARRAYSIZE(text), NULL);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '.'))
        text[--length] = 0;
    bool fits = length && WideCharToMultiByte(CP_UTF8, 0, text, -1, scratch, (int)size, NULL, NULL);
    if (!fits)
        (void)snprintf(scratch, size, "Windows error %d", number - FIRST_NATIVE);
    return scratch;
}

bool sc_os_is_out_of_room(int number)
{
    return number == ENOSPC || number == EROFS;
}
