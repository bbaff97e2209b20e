#include "base/folder.h"

#include "base/file.h"
#include "base/undo.h"
#include "platform/paths.h"
#include <errno.h>

static int last_name_first(const void *a, const void *b)
{
    return strcmp(*(const char *const *)b, *(const char *const *)a);
}

static void close_folder(void *folder)
{
    sc_os_folder_close(folder);
}

bool sc_folder_list_backwards(const char *folder, sc_arena *arena, sc_text_list *out)
{
    sc_os_folder *listing = sc_os_folder_open(folder);
    if (!listing && errno == ENOMEM)
        sc_out_of_memory();
    if (!listing)
        return false;
    sc_undo undo;
    sc_undo_begin(&undo, close_folder, listing);
    size_t first = out->count;
    const char *separator = strchr(SC_OS_SEPARATORS, folder[strlen(folder) - 1]) ? "" : "/";
    for (const char *name; (name = sc_os_folder_next(listing));) {
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        char *path = sc_format("%s%s%s", folder, separator, name);
        SC_PUSH(out, sc_arena_copy_span(arena, sc_span_of(path)).data);
        free(path);
    }
    sc_undo_end(&undo);
    sc_os_folder_close(listing);
    if (out->count > first)
        sc_sort(out->items + first, out->count - first, sizeof *out->items, last_name_first);
    return true;
}

static bool is_first_visit(sc_keys *visited, const sc_os_status *file)
{
    uint64_t identity[] = {file->device, file->inode};
    size_t known = visited->list.count;
    return sc_keys_number(visited, identity, sizeof identity) == known;
}

bool sc_file_is_first_visit(sc_keys *visited, const char *path)
{
    sc_os_status status;
    return !sc_os_status_of(path, &status) || is_first_visit(visited, &status);
}

bool sc_file_take_place(sc_keys *places, sc_span path)
{
    char *key = sc_file_name_key(path);
    size_t known = places->list.count;
    bool is_new = sc_keys_number(places, key, strlen(key)) == known;
    free(key);
    return is_new;
}

sc_error *sc_folder_list_files(const char *root, sc_arena *arena, sc_text_list *out)
{
    sc_os_status status;
    sc_text_list pending = {0};
    if (!sc_os_status_of(root, &status) || !sc_folder_list_backwards(root, arena, &pending))
        return sc_error_from_errno(errno, "%s", root);
    sc_keys visited = {0};
    is_first_visit(&visited, &status);
    while (pending.count) {
        const char *path = pending.items[--pending.count];
        if (!sc_os_status_of(path, &status))
            continue;
        bool is_new_folder = status.kind == SC_OS_FOLDER && is_first_visit(&visited, &status);
        if (status.kind == SC_OS_REGULAR ||
            (is_new_folder && !sc_folder_list_backwards(path, arena, &pending)))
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
    for (char *end = folder + sc_os_root_size(folder);
         !error && (end = strpbrk(end, SC_OS_SEPARATORS)); end++) {
        char separator = *end;
        *end = '\0';
        if (!sc_os_make_folder(folder) && errno != EEXIST)
            error = sc_error_from_errno(errno, "%s: cannot create the folder", folder);
        *end = separator;
    }
    free(folder);
    return error;
}
