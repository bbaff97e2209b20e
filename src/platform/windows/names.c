// Spelling paths for Windows. What it forbids in a name is moved up into Unicode's private use
// area, as Cygwin and WSL do it, so these see the name as it was.
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "platform/paths.h"
#include "platform/windows/shared.h"

enum { STAND_INS = 0xf000, ASCII = 0x80, LONGEST_PLAIN_PATH = MAX_PATH - 13 };

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE VERBATIM L"UNC\\"

static bool is_separator(int c)
{
    return c == '/' || c == '\\';
}

static bool has_drive(const char *path)
{
    return (unsigned)((*path | ' ') - 'a') < 26 && path[1] == ':' && is_separator(path[2]);
}

bool sc_os_is_remote(const char *path)
{
    return is_separator(path[0]) && is_separator(path[1]);
}

size_t sc_os_root_size(const char *path)
{
    if (has_drive(path))
        return strlen("C:/");
    if (!sc_os_is_remote(path))
        return is_separator(*path);
    size_t size = 2;
    for (int parts = 0; parts < 2 && path[size];)
        parts += is_separator(path[size++]);
    return size;
}

// Whatever its extension, such a name opens a device.
static bool is_reserved(const wchar_t *name)
{
    static const wchar_t *const devices[] = {L"con", L"prn", L"aux", L"nul", L"conin$", L"conout$"};
    size_t size = wcscspn(name, L"./\\");
    while (size && name[size - 1] == ' ')
        size--;
    for (size_t i = 0; i < ARRAYSIZE(devices); i++)
        if (size == wcslen(devices[i]) && !_wcsnicmp(name, devices[i], size))
            return true;
    return size == 4 && (!_wcsnicmp(name, L"com", 3) || !_wcsnicmp(name, L"lpt", 3)) &&
           wcschr(L"0123456789\xb9\xb2\xb3", name[3]);
}

static void put_stand_ins(wchar_t *name, size_t size)
{
    if (size <= 2 && wcsspn(name, L".") >= size)
        return;
    if (is_reserved(name))
        name[0] += STAND_INS;
    if (name[size - 1] == '.' || name[size - 1] == ' ')
        name[size - 1] += STAND_INS;
    for (size_t i = 0; i < size; i++)
        if (name[i] < ' ' || wcschr(L"<>:\"|?*", name[i]))
            name[i] += STAND_INS;
}

static bool is_verbatim(const char *path)
{
    return !strncmp(path, "\\\\?\\", 4) || !strncmp(path, "\\\\.\\", 4);
}

static wchar_t *with_stand_ins(const char *path)
{
    wchar_t *wide = sc_windows_widen(path);
    if (!wide || is_verbatim(path))
        return wide;
    for (wchar_t *name = wide + (has_drive(path) ? 2 : 0); *name;) {
        size_t size = wcscspn(name, L"/\\");
        put_stand_ins(name, size);
        name += size + (name[size] != 0);
    }
    return wide;
}

// Only a verbatim path may be longer than MAX_PATH.
static wchar_t *made_absolute(const wchar_t *path)
{
    DWORD room = GetFullPathNameW(path, 0, NULL, NULL);
    size_t lead = ARRAYSIZE(VERBATIM_SHARE);
    wchar_t *result = calloc(lead + room + 1, sizeof *result);
    if (!result)
        return NULL;
    wchar_t *full = result + lead;
    DWORD size = GetFullPathNameW(path, room, full, NULL);
    if (size > LONGEST_PLAIN_PATH) {
        bool is_share = *full == '\\';
        wcscpy(result, is_share ? VERBATIM_SHARE : VERBATIM);
        full += is_share ? 2 : 0;
    }
    wmemmove(result + wcslen(result), full, wcslen(full) + 1);
    return result;
}

wchar_t *sc_windows_path(const char *path)
{
    if (!_stricmp(path, "nul") || !strcmp(path, "/dev/null"))
        return sc_windows_widen("\\\\.\\NUL");
    wchar_t *spelled = with_stand_ins(path);
    if (!spelled || is_verbatim(path))
        return spelled;
    wchar_t *absolute = made_absolute(spelled);
    free(spelled);
    return absolute;
}

char *sc_windows_plain_path(wchar_t *path)
{
    if (!wcsncmp(path, VERBATIM_SHARE, wcslen(VERBATIM_SHARE))) {
        path += wcslen(VERBATIM_SHARE) - 2;
        *path = '\\';
    } else if (!wcsncmp(path, VERBATIM, wcslen(VERBATIM))) {
        path += wcslen(VERBATIM);
    }
    for (wchar_t *c = path; *c; c++) {
        if (*c == '\\')
            *c = '/';
        else if (*c > STAND_INS && *c < STAND_INS + ASCII && !is_separator(*c - STAND_INS))
            *c -= STAND_INS;
    }
    return sc_windows_narrow(path);
}

char *sc_os_path_for_programs(const char *path)
{
    wchar_t *spelled = with_stand_ins(path);
    char *narrow = spelled ? sc_windows_narrow(spelled) : NULL;
    free(spelled);
    return narrow;
}
