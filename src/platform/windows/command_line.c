#include "platform/windows/command_line.h"

#include <stdlib.h>
#include <string.h>

// Backslashes stand for themselves, but before a quote they are halved, and an odd one escapes it.
static char *add_quoted(char *out, const char *word)
{
    *out++ = '"';
    for (size_t backslashes = 0;; word++) {
        size_t extra = *word == '"' ? backslashes + 1 : *word ? 0 : backslashes;
        memset(out, '\\', extra);
        out += extra;
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *out++ = *word;
    }
    *out++ = '"';
    return out;
}

char *sc_windows_command_line(const char *const *argv)
{
    size_t room = 1;
    for (size_t i = 0; argv[i]; i++)
        room += 2 * strlen(argv[i]) + strlen("\"\" ");
    char *line = malloc(room);
    if (!line)
        return NULL;
    char *end = line;
    for (size_t i = 0; argv[i]; i++) {
        if (i)
            *end++ = ' ';
        end = add_quoted(end, argv[i]);
    }
    *end = '\0';
    return line;
}
