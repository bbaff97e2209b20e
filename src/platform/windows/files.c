#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "platform/pages.h"
#include "platform/paths.h"
#include "platform/terminal.h"
#include "platform/windows/shared.h"

enum { LARGEST_STEP = 16 << 20, CONSOLE_STEP = 4096 };

HANDLE sc_windows_handle(int fd)
{
    return fd < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(fd);
}

int sc_windows_descriptor(HANDLE file)
{
    if (file == INVALID_HANDLE_VALUE)
        return -1;
    int fd = _open_osfhandle((intptr_t)file, _O_NOINHERIT);
    if (fd < 0)
        CloseHandle(file);
    return fd;
}

HANDLE sc_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t *wide = sc_windows_path(path);
    if (!wide)
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, flags, NULL);
    sc_windows_check(file != INVALID_HANDLE_VALUE);
    free(wide);
    return file;
}

SRWLOCK *sc_windows_creation_lock(void)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    return &lock;
}

int sc_os_open(const char *path, sc_os_open_mode mode)
{
    bool writes = mode == SC_OS_APPEND || mode == SC_OS_CREATE;
    if (mode == SC_OS_CREATE)
        AcquireSRWLockShared(sc_windows_creation_lock());
    HANDLE file = sc_windows_open(path, writes ? GENERIC_WRITE : GENERIC_READ,
                                  mode == SC_OS_CREATE ? CREATE_NEW : OPEN_EXISTING, 0);
    if (mode == SC_OS_CREATE)
        ReleaseSRWLockShared(sc_windows_creation_lock());
    if (file == INVALID_HANDLE_VALUE) {
        int failure = errno;
        sc_os_status status;
        errno = sc_os_status_of(path, &status) && status.kind == SC_OS_FOLDER ? EISDIR : failure;
    } else if (mode == SC_OS_APPEND && GetFileType(file) == FILE_TYPE_DISK) {
        SetFilePointer(file, 0, NULL, FILE_END);
    }
    return sc_windows_descriptor(file);
}

// The path of a new, empty file in the temporary folder, to be freed.
static char *create_temporary(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    bool is_made = sc_windows_check(GetTempPathW(ARRAYSIZE(folder), folder) &&
                                    GetTempFileNameW(folder, L"sc", 0, path));
    return is_made ? sc_windows_narrow(path) : NULL;
}

int sc_os_open_temporary(void)
{
    char *path = create_temporary();
    if (!path)
        return -1;
    HANDLE file = sc_windows_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    free(path);
    return sc_windows_descriptor(file);
}

int sc_os_duplicate(int fd)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy;
    bool is_made = sc_windows_check(
        DuplicateHandle(self, sc_windows_handle(fd), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS));
    return is_made ? sc_windows_descriptor(copy) : -1;
}

bool sc_os_close(int fd)
{
    return _close(fd) == 0;
}

static ptrdiff_t read_from(int fd, void *into, size_t size, OVERLAPPED *position)
{
    DWORD count = 0;
    if (ReadFile(sc_windows_handle(fd), into, (DWORD)min(size, LARGEST_STEP), &count, position) ||
        GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
        return count;
    sc_windows_fail();
    return -1;
}

ptrdiff_t sc_os_read(int fd, void *into, size_t size)
{
    return read_from(fd, into, size, NULL);
}

ptrdiff_t sc_os_read_at(int fd, void *into, size_t size, uint64_t offset)
{
    OVERLAPPED position = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    return read_from(fd, into, size, &position);
}

// A console would take bytes to be in its own code page. Returns how many were written.
static DWORD write_to_console(HANDLE console, const char *bytes, size_t size)
{
    size_t step = min(size, CONSOLE_STEP);
    while (step < size && step > CONSOLE_STEP - 3 && (bytes[step] & 0xc0) == 0x80)
        step--;
    wchar_t wide[CONSOLE_STEP];
    int count = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)step, wide, CONSOLE_STEP);
    DWORD written;
    return WriteConsoleW(console, wide, (DWORD)count, &written, NULL) ? (DWORD)step : 0;
}

static DWORD write_to_file(HANDLE file, const char *bytes, size_t size)
{
    DWORD written;
    return WriteFile(file, bytes, (DWORD)min(size, LARGEST_STEP), &written, NULL) ? written : 0;
}

bool sc_os_write(int fd, const void *bytes, size_t size)
{
    HANDLE file = sc_windows_handle(fd);
    bool is_console = sc_os_is_terminal(fd);
    for (size_t done = 0, step; done < size; done += step) {
        step = (is_console ? write_to_console : write_to_file)(file, (const char *)bytes + done,
                                                               size - done);
        if (!step)
            return sc_windows_fail();
    }
    return true;
}

bool sc_os_status_of_open(int fd, sc_os_status *out)
{
    return sc_windows_status(sc_windows_handle(fd), out);
}

// A file has the access rules of its folder.
void sc_os_set_permissions(int fd, unsigned permissions)
{
    (void)fd;
    (void)permissions;
}

const void *sc_os_map(int fd, uint64_t size)
{
    HANDLE mapping = CreateFileMappingW(sc_windows_handle(fd), NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    sc_windows_check(bytes != NULL);
    if (mapping)
        CloseHandle(mapping);
    return bytes;
}

void sc_os_unmap(const void *bytes, size_t size)
{
    (void)size;
    UnmapViewOfFile(bytes);
}

// No call does that alone.
void sc_os_pages_prepare(void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
}

void sc_os_pages_load(const void *bytes, size_t size)
{
    if (size)
        PrefetchVirtualMemory(GetCurrentProcess(), 1,
                              &(WIN32_MEMORY_RANGE_ENTRY){(void *)bytes, size}, 0);
}

// Unlocking pages that are not locked takes them out of the working set.
void sc_os_pages_release(const void *bytes, size_t size)
{
    if (size)
        VirtualUnlock((void *)bytes, size);
}

// Large pages need a privilege.
void sc_os_pages_enlarge(void *block)
{
    (void)block;
}

// Not every program can open a file that is still open here.
bool sc_os_lend(const void *bytes, size_t size, sc_os_loan *out)
{
    sc_os_loan loan = {create_temporary(), -1};
    if (!loan.path)
        return false;
    int fd = sc_os_open(loan.path, SC_OS_APPEND);
    bool is_written = fd >= 0 && sc_os_write(fd, bytes, size);
    int failure = errno;
    if (fd >= 0)
        sc_os_close(fd);
    if (is_written)
        *out = loan;
    else
        sc_os_end_loan(&loan);
    errno = failure;
    return is_written;
}

void sc_os_end_loan(sc_os_loan *loan)
{
    sc_os_remove(loan->path);
    free(loan->path);
}
