#include "analysis/source/paths.h"

#include <ctype.h>

#include "base/buffer.h"
#include "platform/paths.h"

// A drive or a server comes first.
static bool is_of_windows(const char *path)
{
    return *path == '\\' || (isalpha((unsigned char)*path) && path[1] == ':');
}

static char with_slash(char c)
{
    return (char)(c == '\\' ? '/' : c);
}

// To be freed. Elsewhere than on Windows, a name may hold a backslash.
static char *with_slashes(const char *path)
{
    char *copy = sc_format("%s", path);
    if (is_of_windows(path) || strchr(SC_OS_SEPARATORS, '\\'))
        for (char *c = copy; *c; c++)
            *c = with_slash(*c);
    return copy;
}

char *sc_source_plain_path(const char *given)
{
    char *path = with_slashes(given);
    sc_buffer plain = {0};
    sc_u64_list part_starts = {0}; // Of the parts that a ".." can take back.
    if (path[0] == '/')
        sc_buffer_add_char(&plain, '/');
    size_t root_size = plain.count;
    for (sc_span rest = sc_span_of(path); rest.size;) {
        sc_span part = sc_span_next_field(&rest, '/');
        bool is_up = sc_span_is(part, "..");
        if (is_up && part_starts.count) {
            plain.count = part_starts.items[--part_starts.count];
        } else if (part.size && !sc_span_is(part, ".") && !(is_up && root_size)) {
            if (!is_up)
                SC_PUSH(&part_starts, plain.count);
            sc_buffer_repeat(&plain, '/', plain.count > root_size);
            sc_buffer_add(&plain, part);
        }
    }
    free(path);
    SC_ARRAY_DEINIT(&part_starts);
    sc_buffer_text(&plain);
    return plain.items;
}

char *sc_source_path_below(const char *folder, const char *path)
{
    char *plain = sc_source_plain_path(path);
    const char *below = plain + (plain[0] == '/');
    while (strncmp(below, "../", 3) == 0)
        below += 3;
    char *joined = sc_format("%s%s", folder, below);
    free(plain);
    return joined;
}

static sc_span without_final_slashes(sc_span folder)
{
    while (folder.size && with_slash(folder.data[folder.size - 1]) == '/')
        folder.size--;
    return folder;
}

// Compilers on Windows mix both separators, and their paths may be typed in any case.
static bool starts_with_folder(const char *path, sc_span folder)
{
    for (size_t i = 0; i < folder.size; i++) {
        unsigned char a = (unsigned char)with_slash(path[i]);
        unsigned char b = (unsigned char)with_slash(folder.data[i]);
        if (is_of_windows(path) ? tolower(a) != tolower(b) : a != b)
            return false;
    }
    return true;
}

char *sc_source_path_rewrite(const sc_text_list *rewrites, const char *path)
{
    char *result = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < rewrites->count; i++) {
        sc_span new_folder = sc_span_of(rewrites->items[i]);
        sc_span old_folder = without_final_slashes(sc_span_next_field(&new_folder, '='));
        if ((result && old_folder.size <= longest) || !starts_with_folder(path, old_folder))
            continue;
        const char *rest = path + old_folder.size;
        bool is_whole_name = !*rest || *rest == '/' || *rest == '\\';
        if (!is_whole_name && old_folder.size)
            continue;
        free(result);
        longest = old_folder.size;
        new_folder = new_folder.size ? without_final_slashes(new_folder) : sc_span_of(".");
        result = sc_format("%.*s%s%s", SC_SPAN_ARGS(new_folder), is_whole_name ? "" : "/", rest);
        for (char *at = result + new_folder.size; (at = strchr(at, '\\'));)
            *at = '/';
    }
    return result;
}

size_t sc_source_paths_common_end(sc_span a, sc_span b)
{
    size_t size = 0;
    while (size < a.size && size < b.size &&
           with_slash(a.data[a.size - 1 - size]) == with_slash(b.data[b.size - 1 - size]))
        size++;
    return size;
}
