// Under Wine, a copy of this named adb.exe runs the adb of the Linux PATH, and passes on its output
// and exit status. Microsoft's C library takes the command line apart, as it does for the real one.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { MOST_WORDS = 256, LEADING_WORDS = 4, PAUSE_MS = 3 };

// Wine cannot hand its pipes to a Linux program, so files carry the output.
static const char script[] = "exec \"$@\" </dev/null >>\"$0.1\" 2>>\"$0.2\"";

// A word that starts with a drive is a path, which Wine can translate.
static char *for_linux(const wchar_t *word)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    if (strncmp(text, "Z:", 2) != 0 && strncmp(text, "C:", 2) != 0)
        return text;
    typedef char *translate(const wchar_t *path);
    FARPROC found = GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    char *path = ((translate *)(void (*)(void))found)(word);
    return path ? path : text;
}

static DWORD WINAPI run(void *words)
{
    typedef LONG WINAPI spawn(char **words, int waits);
    FARPROC found = GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    return (DWORD)((spawn *)(void (*)(void))found)(words, true);
}

static void pass_on(HANDLE from, DWORD stream)
{
    char bytes[1 << 16];
    for (DWORD size; ReadFile(from, bytes, sizeof bytes, &size, NULL) && size;)
        WriteFile(GetStdHandle(stream), bytes, size, &size, NULL);
}

int wmain(int count, wchar_t **wide);
int wmain(int count, wchar_t **wide)
{
    if (count + LEADING_WORDS >= MOST_WORDS)
        return EXIT_FAILURE;
    wchar_t own_path[MAX_PATH];
    GetModuleFileNameW(NULL, own_path, MAX_PATH);
    *wcsrchr(own_path, '.') = 0;
    char stem[MAX_PATH];
    snprintf(stem, sizeof stem, "%s/relay-%lu-%lu", RELAY_FOLDER, GetCurrentProcessId(),
             GetTickCount());
    char *words[MOST_WORDS] = {"/bin/sh", "-c", (char *)script, stem,
                               for_linux(wcsrchr(own_path, '\\') + 1)};
    for (int i = 1; i < count; i++)
        words[LEADING_WORDS + i] = for_linux(wide[i]);

    HANDLE files[3];
    for (int stream = 1; stream <= 2; stream++) {
        char path[MAX_PATH + 8];
        snprintf(path, sizeof path, "Z:%s.%d", stem, stream);
        files[stream] = CreateFileA(path, GENERIC_READ, FILE_SHARE_WRITE, NULL, CREATE_ALWAYS,
                                    FILE_FLAG_DELETE_ON_CLOSE, NULL);
    }
    HANDLE thread = CreateThread(NULL, 0, run, words, 0, NULL);
    for (bool has_ended = false; !has_ended;) {
        has_ended = WaitForSingleObject(thread, PAUSE_MS) != WAIT_TIMEOUT;
        pass_on(files[1], STD_OUTPUT_HANDLE);
        pass_on(files[2], STD_ERROR_HANDLE);
    }
    DWORD status;
    GetExitCodeThread(thread, &status);
    return (int)status;
}
