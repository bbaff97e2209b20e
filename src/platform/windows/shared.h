// What the files of this folder share.
#ifndef SC_PLATFORM_WINDOWS_SHARED_H
#define SC_PLATFORM_WINDOWS_SHARED_H

#include <windows.h>

#include "platform/files.h"

// Sets errno from the thread's last error, and returns false.
bool sc_windows_fail(void);
// The same unless `succeeded`, which it returns.
bool sc_windows_check(BOOL succeeded);

// The results of these four are to be freed. NULL sets errno.
wchar_t *sc_windows_widen(const char *text);
char *sc_windows_narrow(const wchar_t *text);
// A path as Windows must be given it: absolute, with stand-ins for what it forbids, of any length.
wchar_t *sc_windows_path(const char *path);
// The way back, parted by "/". It changes `path`.
char *sc_windows_plain_path(wchar_t *path);

// Opens a file or folder so that others may still read, write, rename and remove it. A failure sets
// errno.
HANDLE sc_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
bool sc_windows_status(HANDLE file, sc_os_status *out);

// Ctrl-C is handled on a thread of its own while the others run on. It holds this, so that none of
// them creates a file after the clean-up.
SRWLOCK *sc_windows_creation_lock(void);

HANDLE sc_windows_handle(int fd);
// Takes the handle over, also on failure. INVALID_HANDLE_VALUE gives -1.
int sc_windows_descriptor(HANDLE file);

#endif
