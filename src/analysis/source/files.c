#include "analysis/source/files.h"

#include <ctype.h>
#include <errno.h>

#include "analysis/source/paths.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/keys.h"
#include "base/lines.h"
#include "base/map.h"
#include "platform/paths.h"

enum { LARGEST_SOURCE = 64 << 20 };

struct sc_source_files {
    const sc_source_options *options;
    sc_keys base_names;               // Of the files in the folders.
    SC_ARRAY(sc_text_list) namesakes; // Their paths, by base name.
    sc_keys plain_paths;
    SC_ARRAY(sc_source_file *) files; // By plain path.
    sc_map by_recorded_path;
    sc_arena arena;
};

static sc_error *index_folder(sc_source_files *files, const char *folder)
{
    char *root = sc_os_real_path(folder);
    if (!root)
        return sc_error_from_errno(errno, "%s: cannot search for sources", folder);
    sc_text_list paths = {0};
    sc_error *error = sc_folder_list_files(root, &files->arena, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        sc_span name = sc_span_base_name(sc_span_of(paths.items[i]));
        uint32_t number = sc_keys_number(&files->base_names, name.data, name.size);
        SC_EXTEND(&files->namesakes, number + 1);
        SC_PUSH(&files->namesakes.items[number], paths.items[i]);
    }
    SC_ARRAY_DEINIT(&paths);
    free(root);
    return error;
}

sc_error *sc_source_files_create(const sc_source_options *options, sc_source_files **out)
{
    for (size_t i = 0; i < options->rewrites.count; i++)
        if (!strchr(options->rewrites.items[i], '='))
            return sc_error_create(SC_ERROR_USAGE, "--source-map: '%s' is not of the form OLD=NEW",
                                   options->rewrites.items[i]);
    sc_source_files *files = SC_NEW(sc_source_files);
    files->options = options;
    sc_error *error = NULL;
    for (size_t i = 0; i < options->folders.count && !error; i++)
        error = index_folder(files, options->folders.items[i]);
    if (error)
        sc_source_files_destroy(files);
    else
        *out = files;
    return error;
}

void sc_source_files_destroy(sc_source_files *files)
{
    if (!files)
        return;
    for (size_t i = 0; i < files->namesakes.count; i++)
        SC_ARRAY_DEINIT(&files->namesakes.items[i]);
    for (size_t i = 0; i < files->files.count; i++)
        SC_ARRAY_DEINIT(&files->files.items[i]->lines);
    sc_keys_deinit(&files->base_names);
    SC_ARRAY_DEINIT(&files->namesakes);
    sc_keys_deinit(&files->plain_paths);
    SC_ARRAY_DEINIT(&files->files);
    sc_map_deinit(&files->by_recorded_path);
    sc_arena_deinit(&files->arena);
    free(files);
}

// A Java or Kotlin source is named by its package, and a namesake in another one is never it.
static bool is_of_other_package(sc_span text, sc_span path)
{
    sc_span folders;
    sc_span name;
    if (!(sc_span_ends_with(path, ".java") || sc_span_ends_with(path, ".kt")) ||
        path.data[0] == '/' || !sc_span_split_last(path, '/', &folders, &name))
        return false;
    sc_lines lines = sc_lines_of(text);
    for (sc_span line; sc_lines_next(&lines, &line);) {
        if (!sc_span_is(sc_span_next_word(&line), "package"))
            continue;
        sc_span declared = sc_span_next_field(&line, ';');
        declared = sc_span_next_word(&declared);
        sc_span wanted = folders;
        bool is_same = true;
        while (is_same && (declared.size || wanted.size))
            is_same =
                sc_span_equal(sc_span_next_field(&declared, '.'), sc_span_next_field(&wanted, '/'));
        if (is_same)
            return false;
    }
    return true;
}

// Debug information can name any file. One of the kernel's, which may be endless or hold secrets,
// claims to be empty or does not have the size that it claims.
static bool read_source(const char *path, sc_buffer *out)
{
    int fd;
    uint64_t size;
    sc_error *error = sc_file_open(path, &fd, &size);
    if (error) {
        sc_error_destroy(error);
        return false;
    }
    bool is_read = size && size <= LARGEST_SOURCE && sc_file_read_at(fd, 0, (size_t)size, out);
    sc_file_close(fd);
    return is_read;
}

static bool may_be_source(const char *candidate, const char *path, bool ends_alike)
{
    sc_buffer bytes = {0};
    bool is_read = read_source(candidate, &bytes);
    sc_span text = sc_buffer_span(&bytes);
    bool may_be = is_read && !sc_span_starts_with(text, SC_ANNOTATED_FILE_START) &&
                  (ends_alike || !is_of_other_package(text, sc_span_of(path)));
    sc_buffer_deinit(&bytes);
    return may_be;
}

// The file of the same name whose path ends most like `path`, or else `path`.
static const char *search_folders(const sc_source_files *files, const char *path)
{
    sc_span name = sc_span_base_name(sc_span_of(path));
    uint32_t number;
    if (!sc_keys_find(&files->base_names, name.data, name.size, &number))
        return path;
    const sc_text_list *candidates = &files->namesakes.items[number];
    const char *best = path;
    size_t best_size = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t size =
            sc_source_paths_common_end(sc_span_of(candidates->items[i]), sc_span_of(path));
        if (size > best_size && may_be_source(candidates->items[i], path, size == strlen(path))) {
            best = candidates->items[i];
            best_size = size;
        }
    }
    return best;
}

// As for compilers, a line ends with LF, CRLF or CR.
static void split_lines(sc_source_file *file, sc_span text)
{
    size_t start = 0;
    for (size_t end = 1; end <= text.size; end++) {
        char c = text.data[end - 1];
        if (end == text.size || c == '\n' || (c == '\r' && text.data[end] != '\n')) {
            SC_PUSH(&file->lines, (sc_span){text.data + start, end - start});
            start = end;
        }
    }
}

static sc_source_file *read_file(sc_arena *arena, const char *path, bool is_barred)
{
    sc_source_file *file = SC_ARENA_NEW(arena, sc_source_file);
    file->path = sc_arena_copy_span(arena, sc_span_of(path)).data;
    if (is_barred)
        return file;
    sc_buffer text = {0};
    sc_os_status status;
    if (read_source(path, &text) && sc_os_status_of(path, &status)) {
        file->is_readable = true;
        file->modified_s = status.modified_s;
        split_lines(file, sc_arena_copy_span(arena, sc_buffer_span(&text)));
    }
    sc_buffer_deinit(&text);
    return file;
}

// To be freed; NULL if there is none.
static char *find_archived(const char *root, const char *recorded_path)
{
    char *place = sc_source_path_below(SC_ARCHIVED_SOURCES, recorded_path);
    char *path = sc_format("%s/%s", root, place);
    free(place);
    if (sc_file_is_regular(path))
        return path;
    free(path);
    return NULL;
}

static uint32_t file_number(sc_source_files *files, const char *recorded_path, const char *root)
{
    char *rewritten = sc_source_path_rewrite(&files->options->rewrites, recorded_path);
    const char *path = rewritten ? rewritten : recorded_path;
    if (!rewritten || !sc_file_is_regular(rewritten))
        path = search_folders(files, path);
    char *archived = root && path == recorded_path ? find_archived(root, path) : NULL;
    path = archived ? archived : path;
    char *plain = sc_source_plain_path(path);
    bool is_barred = path == recorded_path && sc_os_is_remote(path);
    // "build/../a.c" cannot be opened once the build folder is gone.
    if (!is_barred && !sc_file_is_regular(path) && sc_file_is_regular(plain))
        path = plain;
    uint32_t number = sc_keys_number(&files->plain_paths, plain, strlen(plain));
    if (number == files->files.count)
        SC_PUSH(&files->files, read_file(&files->arena, path, is_barred));
    free(plain);
    free(archived);
    free(rewritten);
    return number;
}

const sc_source_file *sc_source_files_find(sc_source_files *files, const sc_name *recorded_path,
                                           const char *root)
{
    const uint32_t *number = sc_map_find(&files->by_recorded_path, recorded_path->index);
    if (!number)
        number = sc_map_insert(&files->by_recorded_path, recorded_path->index,
                               file_number(files, recorded_path->text, root));
    return files->files.items[*number];
}

sc_span sc_source_line(const sc_source_file *file, uint64_t number)
{
    sc_span line = number - 1 < file->lines.count ? file->lines.items[number - 1] : sc_span_of("");
    while (line.size && isspace((unsigned char)line.data[line.size - 1]))
        line.size--;
    return line;
}
