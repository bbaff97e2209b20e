#include "output/annotate/own_folder.h"

#include <errno.h>

#include "analysis/source/paths.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/lines.h"
#include "platform/paths.h"

#define MANIFEST ".scorch-manifest"
#define MANIFEST_TITLE "# scorch annotate wrote these files, and will replace or remove them."

// A relative path that cannot lead upwards, and that can be a line of the manifest.
static void add_confined(sc_buffer *out, const char *path)
{
    char *plain = sc_source_plain_path(path);
    for (sc_span rest = sc_span_of(plain); rest.size;) {
        sc_span part = sc_span_trim(sc_span_next_field(&rest, '/'));
        if (!out->count && part.size == 2 && part.data[1] == ':' && sc_os_root_size(plain))
            part.size = 1; // A drive.
        if (!part.size)
            continue;
        sc_buffer_repeat(out, '/', out->count > 0);
        char *key = sc_file_name_key(part);
        bool is_unsafe =
            strcmp(key, ".") == 0 || strcmp(key, "..") == 0 || strcmp(key, MANIFEST) == 0;
        free(key);
        for (size_t i = 0; i < part.size; i++)
            sc_buffer_add_char(out, (char)(is_unsafe || part.data[i] == '\n' ? '_' : part.data[i]));
    }
    free(plain);
}

// Whether `name` can be a file, or a folder, beside what is planned. If so, it is one from now on.
static bool take_place(sc_own_folder *folder, sc_span name, bool is_file)
{
    char *key = sc_file_name_key(name);
    uint32_t number = sc_keys_number(&folder->places, key, strlen(key));
    free(key);
    if (number < folder->is_file.count)
        return !is_file && !folder->is_file.items[number];
    SC_PUSH(&folder->is_file, is_file);
    return true;
}

sc_buffer *sc_own_folder_add(sc_own_folder *folder, const char *wanted_name)
{
    sc_buffer confined = {0};
    add_confined(&confined, wanted_name);
    sc_span rest = sc_buffer_span(&confined);
    sc_buffer name = {0};
    do {
        sc_buffer_repeat(&name, '/', name.count > 0);
        sc_buffer_add(&name, sc_span_next_field(&rest, '/'));
        while (!name.count || !take_place(folder, sc_buffer_span(&name), !rest.size))
            sc_buffer_add_char(&name, '~');
    } while (rest.size);
    sc_buffer_deinit(&confined);
    uint32_t number = sc_keys_number(&folder->names, sc_buffer_text(&name), name.count);
    sc_buffer_deinit(&name);
    SC_EXTEND(&folder->contents, number + 1);
    return &folder->contents.items[number];
}

void sc_own_folder_deinit(sc_own_folder *folder)
{
    for (size_t i = 0; i < folder->contents.count; i++)
        sc_buffer_deinit(&folder->contents.items[i]);
    SC_ARRAY_DEINIT(&folder->contents);
    sc_keys_deinit(&folder->names);
    sc_keys_deinit(&folder->places);
    SC_ARRAY_DEINIT(&folder->is_file);
}

// To be freed.
static char *path_in(const sc_own_folder *folder, sc_span name)
{
    return sc_format("%s/%.*s", folder->path, SC_SPAN_ARGS(name));
}

typedef enum { NOTHING, PLAIN_FILE, SOMETHING_ELSE } occupant;

// What is at `name`. A link on the way to it could lead anywhere, so it is something else.
static occupant find_occupant(const sc_own_folder *folder, sc_span name)
{
    for (sc_span rest = name;;) {
        size_t start = name.size - rest.size;
        char *path =
            path_in(folder, sc_span_head(name, start + sc_span_next_field(&rest, '/').size));
        sc_os_status status;
        bool exists = sc_os_status_of_link(path, &status);
        free(path);
        if (!exists)
            return NOTHING;
        if (!rest.size)
            return status.kind == SC_OS_REGULAR ? PLAIN_FILE : SOMETHING_ELSE;
        if (status.kind != SC_OS_FOLDER)
            return SOMETHING_ELSE;
    }
}

static sc_error *refuse(const sc_own_folder *folder, sc_span name)
{
    return sc_error_create(SC_ERROR_SYSTEM,
                           "%s/%.*s: something that scorch did not write is in the way; move it, "
                           "or choose another folder with -o",
                           folder->path, SC_SPAN_ARGS(name));
}

// Keeps only the names of files that are still there, and that scorch could have written.
static void take_listed_name(const sc_own_folder *folder, sc_span line, sc_keys *out)
{
    char *listed = sc_span_copy(line);
    sc_buffer confined = {0};
    add_confined(&confined, listed);
    if (sc_span_equal(sc_buffer_span(&confined), line) && find_occupant(folder, line) == PLAIN_FILE)
        sc_keys_number(out, line.data, line.size);
    sc_buffer_deinit(&confined);
    free(listed);
}

static sc_error *read_manifest(const sc_own_folder *folder, sc_keys *out)
{
    sc_span name = sc_span_of(MANIFEST);
    occupant found = find_occupant(folder, name);
    if (found != PLAIN_FILE)
        return found == NOTHING ? NULL : refuse(folder, name);
    char *path = path_in(folder, name);
    sc_buffer text = {0};
    sc_error *error = sc_file_read_regular(path, &text);
    sc_lines lines = sc_lines_of(sc_buffer_span(&text));
    sc_span line;
    if (!error && !(sc_lines_next(&lines, &line) && sc_span_is(line, MANIFEST_TITLE)))
        error = refuse(folder, name);
    while (!error && sc_lines_next(&lines, &line))
        take_listed_name(folder, line, out);
    sc_buffer_deinit(&text);
    free(path);
    return error;
}

static sc_error *write_file(const sc_own_folder *folder, sc_span name, const sc_buffer *contents)
{
    char *path = path_in(folder, name);
    sc_error *error = sc_folder_create_parents(path);
    if (!error)
        error = sc_writer_open(folder->writer, path);
    free(path);
    if (error)
        return error;
    sc_writer_write(folder->writer, sc_buffer_span(contents));
    return sc_writer_close(folder->writer, NULL);
}

static sc_error *write_manifest(const sc_own_folder *folder)
{
    sc_buffer text = {0};
    sc_buffer_add_text(&text, MANIFEST_TITLE "\n");
    for (size_t i = 0; i < folder->names.list.count; i++)
        sc_buffer_printf(&text, "%s\n", folder->names.list.items[i].data);
    sc_error *error = write_file(folder, sc_span_of(MANIFEST), &text);
    sc_buffer_deinit(&text);
    return error;
}

// Also removes the folders within that it leaves empty.
static sc_error *remove_file(const sc_own_folder *folder, sc_span name)
{
    char *path = path_in(folder, name);
    sc_error *error =
        !sc_os_remove(path) ? sc_error_from_errno(errno, "%s: cannot remove", path) : NULL;
    for (char *slash; !error && (slash = strrchr(path + strlen(folder->path) + 1, '/'));) {
        *slash = '\0';
        if (!sc_os_remove_folder(path))
            break;
    }
    free(path);
    return error;
}

static sc_error *check_way_is_clear(const sc_own_folder *folder, const sc_keys *earlier)
{
    sc_keys ours = {0};
    for (size_t i = 0; i < earlier->list.count; i++)
        sc_file_take_place(&ours, earlier->list.items[i]);
    sc_error *error = NULL;
    for (size_t i = 0; i < folder->names.list.count && !error; i++) {
        sc_span name = folder->names.list.items[i];
        if (sc_file_take_place(&ours, name) && find_occupant(folder, name) != NOTHING)
            error = refuse(folder, name);
    }
    sc_keys_deinit(&ours);
    return error;
}

// In this order, the manifest lists every file of ours at whatever point the run is cut short.
static sc_error *replace_files(const sc_own_folder *folder, const sc_keys *earlier)
{
    const sc_span *names = folder->names.list.items;
    SC_TRY(check_way_is_clear(folder, earlier));
    for (size_t i = 0; i < earlier->list.count; i++)
        if (!sc_keys_contain(&folder->names, earlier->list.items[i]))
            SC_TRY(remove_file(folder, earlier->list.items[i]));
    SC_TRY(write_manifest(folder));
    for (size_t i = 0; i < folder->contents.count; i++)
        SC_TRY(write_file(folder, names[i], &folder->contents.items[i]));
    return NULL;
}

sc_error *sc_own_folder_write(const sc_own_folder *folder)
{
    sc_keys earlier = {0};
    sc_error *error = read_manifest(folder, &earlier);
    if (!error)
        error = replace_files(folder, &earlier);
    sc_keys_deinit(&earlier);
    return error;
}
