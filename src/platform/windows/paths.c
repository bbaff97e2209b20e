#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "platform/windows/shared.h"

enum { TICKS_PER_SECOND = 10000000, RENAME_TRIES = 10, RENAME_PAUSE_MS = 50 };

static const int64_t TICKS_AT_1970 = 116444736000000000;

bool sc_windows_status(HANDLE file, sc_os_status *out)
{
    *out = (sc_os_status){.kind = SC_OS_OTHER};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(file, &facts))
        return sc_windows_fail();
    FILETIME time = facts.ftLastWriteTime;
    int64_t ticks =
        (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - TICKS_AT_1970;
    *out = (sc_os_status){
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SC_OS_FOLDER : SC_OS_REGULAR,
        .permissions = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666,
        .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        .modified_s = ticks / TICKS_PER_SECOND,
        .modified_ns = (int64_t)((uint64_t)ticks * 100),
        .device = facts.dwVolumeSerialNumber,
        .inode = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
    };
    return true;
}

static HANDLE open_to_ask(const char *path, DWORD flags)
{
    return sc_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS | flags);
}

bool sc_os_status_of(const char *path, sc_os_status *out)
{
    // Opening a pipe, even to ask about it, would use up its one connection.
    static const char pipes[] = "\\\\.\\pipe\\";
    if (!_strnicmp(path, pipes, strlen(pipes))) {
        *out = (sc_os_status){.kind = SC_OS_OTHER};
        return true;
    }
    HANDLE file = open_to_ask(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = sc_windows_status(file, out);
    CloseHandle(file);
    return is_known;
}

// Other reparse points, such as OneDrive's, are the files that they seem to be.
bool sc_os_status_of_link(const char *path, sc_os_status *out)
{
    HANDLE file = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = sc_windows_status(file, out);
    FILE_ATTRIBUTE_TAG_INFO tag;
    if (GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
        tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(tag.ReparseTag))
        out->kind = SC_OS_OTHER;
    CloseHandle(file);
    return is_known;
}

bool sc_os_exists(const char *path)
{
    sc_os_status status;
    return sc_os_status_of(path, &status);
}

bool sc_os_may_write(const char *path)
{
    HANDLE file = sc_windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

// The name decides.
bool sc_os_may_run(const char *path)
{
    return sc_os_exists(path);
}

void sc_os_set_modified(const char *path, int64_t time_s)
{
    HANDLE file = sc_windows_open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE)
        return;
    uint64_t ticks = (uint64_t)time_s * TICKS_PER_SECOND + (uint64_t)TICKS_AT_1970;
    SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)});
    CloseHandle(file);
}

// A virus scanner or the indexer holds a new file for a moment.
static bool move(const wchar_t *from, const wchar_t *to)
{
    for (int tries = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING); tries++) {
        DWORD error = GetLastError();
        if (tries == RENAME_TRIES ||
            (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            return sc_windows_fail();
        Sleep(RENAME_PAUSE_MS);
    }
    return true;
}

bool sc_os_rename(const char *from, const char *to)
{
    wchar_t *wide_from = sc_windows_path(from);
    wchar_t *wide_to = sc_windows_path(to);
    bool is_done = wide_from && wide_to && move(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return is_done;
}

static bool act_on(const char *path, BOOL(WINAPI *act)(const wchar_t *))
{
    wchar_t *wide = sc_windows_path(path);
    bool is_done = wide && sc_windows_check(act(wide));
    free(wide);
    return is_done;
}

bool sc_os_remove(const char *path)
{
    return act_on(path, DeleteFileW);
}

static BOOL WINAPI create_folder(const wchar_t *path)
{
    return CreateDirectoryW(path, NULL);
}

bool sc_os_make_folder(const char *path)
{
    if (act_on(path, create_folder))
        return true;
    int failure = errno; // For a drive's root it is EACCES.
    errno = sc_os_exists(path) ? EEXIST : failure;
    return false;
}

bool sc_os_remove_folder(const char *path)
{
    return act_on(path, RemoveDirectoryW);
}

struct sc_os_folder {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    char *name; // The last one given.
};

static bool start_search(const char *path, sc_os_folder *folder)
{
    // The final name makes sure that a path which the pattern makes long is spelled as long.
    char *inner = malloc(strlen(path) + sizeof "/_");
    wchar_t *pattern = inner ? sc_windows_path(strcat(strcpy(inner, path), "/_")) : NULL;
    free(inner);
    if (!pattern)
        return false;
    wcscpy(pattern + wcslen(pattern) - 2, L"\\*");
    folder->search = FindFirstFileW(pattern, &folder->entry);
    bool has_started = sc_windows_check(folder->search != INVALID_HANDLE_VALUE);
    free(pattern);
    return has_started;
}

sc_os_folder *sc_os_folder_open(const char *path)
{
    sc_os_status status;
    if (!sc_os_status_of(path, &status))
        return NULL;
    if (status.kind != SC_OS_FOLDER) {
        errno = ENOTDIR;
        return NULL;
    }
    sc_os_folder *folder = calloc(1, sizeof *folder);
    if (folder && start_search(path, folder))
        return folder;
    free(folder);
    return NULL;
}

const char *sc_os_folder_next(sc_os_folder *folder)
{
    if (folder->name && !FindNextFileW(folder->search, &folder->entry))
        return NULL;
    free(folder->name);
    folder->name = sc_windows_plain_path(folder->entry.cFileName);
    return folder->name;
}

void sc_os_folder_close(sc_os_folder *folder)
{
    FindClose(folder->search);
    free(folder->name);
    free(folder);
}

// NULL where the drive cannot tell, as some RAM disks cannot.
static wchar_t *final_path(HANDLE file)
{
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *path = room ? calloc(room + 1, sizeof *path) : NULL;
    if (path)
        GetFinalPathNameByHandleW(file, path, room + 1, 0);
    return path;
}

char *sc_os_real_path(const char *path)
{
    HANDLE file = open_to_ask(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    wchar_t *wide = final_path(file);
    CloseHandle(file);
    if (!wide)
        wide = sc_windows_path(path);
    char *real = wide ? sc_windows_plain_path(wide) : NULL;
    free(wide);
    return real;
}
