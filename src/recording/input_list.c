#include "recording/input_list.h"

#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "recording/format.h"
#include "recording/input_format.h"

static bool has_file(const char *folder, const char *name)
{
    char *path = sc_format("%s/%s", folder, name);
    bool found = sc_file_is_regular(path);
    free(path);
    return found;
}

static bool is_folder_of_threads(const char *path)
{
    return has_file(path, "data") && has_file(path, "data.0");
}

char *sc_input_main_file(const char *path)
{
    return sc_format(is_folder_of_threads(path) ? "%s/data" : "%s", path);
}

static bool starts_as_recording(const char *path)
{
    int fd;
    uint64_t size;
    sc_error *error = sc_file_open(path, &fd, &size);
    if (error) {
        sc_error_destroy(error);
        return false;
    }
    char head[SC_FILE_HEADER_SIZE];
    ssize_t head_size = pread(fd, head, sizeof head, 0);
    sc_span start = {head, (size_t)SC_MAX(head_size, 0)};
    close(fd);
    const sc_input_format *format = sc_input_format_of_head(start);
    return format && format->has_signature && head[0];
}

bool sc_input_is_recording(const char *path)
{
    return starts_as_recording(path) || is_folder_of_threads(path);
}

// A file that is only named like a recording is taken too, and so is a folder that cannot be read,
// so that their faults get reported.
static bool should_be_recording(const char *path)
{
    const sc_input_format *format = sc_input_format_of_name(path);
    return (format && format->has_signature) || sc_file_is_folder(path);
}

static sc_error *add_folder(sc_inputs *inputs, const char *folder)
{
    sc_text_list files = {0};
    SC_TRY(sc_folder_list_files(folder, &inputs->arena, &files));
    bool has_recording = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (sc_span_ends_with(sc_span_of(path), ".old"))
            continue; // perf keeps the previous recording as perf.data.old.
        bool is_recording = starts_as_recording(path);
        has_recording |= is_recording;
        if (is_recording || should_be_recording(path))
            SC_PUSH(&inputs->paths, path);
    }
    SC_ARRAY_DEINIT(&files);
    if (has_recording)
        return NULL;
    return sc_error_create(
        SC_ERROR_UNSUPPORTED,
        "%s: this is a folder without recordings; name a perf.data file, or make "
        "one with `scorch record`",
        folder);
}

sc_error *sc_inputs_expand(const sc_text_list *paths, sc_inputs *out)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], "-") != 0 && sc_file_is_folder(paths->items[i]))
            SC_TRY(add_folder(out, paths->items[i]));
        else
            SC_PUSH(&out->paths, paths->items[i]);
    }
    return NULL;
}

void sc_inputs_deinit(sc_inputs *inputs)
{
    SC_ARRAY_DEINIT(&inputs->paths);
    sc_arena_deinit(&inputs->arena);
}
