#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int last_name_first(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*b)->d_name, (*a)->d_name);
}

// Returns false, with errno set, if the folder cannot be read.
static bool push_children(const char *folder, sc_arena *arena, sc_text_list *pending)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_child, last_name_first);
    if (count < 0 && errno == ENOMEM)
        sc_out_of_memory();
    if (count < 0)
        return false;
    const char *separator = sc_span_ends_with(sc_span_of(folder), "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *path = sc_format("%s%s%s", folder, separator, entries[i]->d_name);
        SC_PUSH(pending, sc_arena_copy_span(arena, sc_span_of(path)).data);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

static bool is_first_visit(sc_keys *visited, const struct stat *file)
{
    uint64_t identity[] = {file->st_dev, file->st_ino};
    size_t known = visited->list.count;
    return sc_keys_number(visited, identity, sizeof identity) == known;
}

bool sc_file_is_first_visit(sc_keys *visited, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || is_first_visit(visited, &status);
}

sc_error *sc_folder_list_files(const char *root, sc_arena *arena, sc_text_list *out)
{
    struct stat status;
    sc_text_list pending = {0};
    if (stat(root, &status) != 0 || !push_children(root, arena, &pending))
        return sc_error_from_errno(errno, "%s", root);
    sc_keys visited = {0};
    is_first_visit(&visited, &status);
    while (pending.count) {
        const char *path = pending.items[--pending.count];
        if (stat(path, &status) != 0)
            continue;
        bool is_new_folder = S_ISDIR(status.st_mode) && is_first_visit(&visited, &status);
        if (S_ISREG(status.st_mode) || (is_new_folder && !push_children(path, arena, &pending)))
            SC_PUSH(out, path);
    }
    sc_keys_deinit(&visited);
    SC_ARRAY_DEINIT(&pending);
    return NULL;
}

sc_error *sc_folder_create_parents(const char *path)
{
    char *folder = sc_format("%s", path);
    sc_error *error = NULL;
    for (char *end = folder; !error && *end && (end = strchr(end + 1, '/')); *end = '/') {
        *end = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            error = sc_error_from_errno(errno, "%s: cannot create the folder", folder);
    }
    free(folder);
    return error;
}
