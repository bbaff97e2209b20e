#include "platform/environment.h"

#include <stdlib.h>
#include <string.h>

#include "platform/windows/shared.h"

// Streams are read and written through their handles, which are always binary. The words last as
// long as the process.
char **sc_os_start_program(char **argv)
{
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < count; i++)
        words[i] = sc_windows_narrow(wide[i]);
    LocalFree(wide);
    return words ? words : argv;
}

typedef struct kept_text {
    struct kept_text *next;
    char *text;
} kept_text;

// As getenv's, a value is never freed, so each is kept once. Takes `text` over.
static const char *keep(char *text)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    static kept_text *first;
    AcquireSRWLockExclusive(&lock);
    kept_text *kept = first;
    while (kept && strcmp(kept->text, text) != 0)
        kept = kept->next;
    if (!kept && (kept = malloc(sizeof *kept))) {
        *kept = (kept_text){first, text};
        first = kept;
    } else {
        free(text);
    }
    ReleaseSRWLockExclusive(&lock);
    return kept ? kept->text : NULL;
}

const char *sc_os_variable(const char *name)
{
    wchar_t *wide_name = sc_windows_widen(name);
    DWORD room = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *wide = room ? calloc(room, sizeof *wide) : NULL;
    if (wide)
        GetEnvironmentVariableW(wide_name, wide, room);
    char *value = wide ? sc_windows_narrow(wide) : NULL;
    free(wide);
    free(wide_name);
    return value ? keep(value) : NULL;
}

uint32_t sc_os_process_id(void)
{
    return GetCurrentProcessId();
}

unsigned sc_os_processor_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // There is no mask for a process that spans several groups of processors.
    return allowed ? (unsigned)__builtin_popcountll(allowed)
                   : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
