#include "analysis/source/files.h"

#include <ctype.h>
#include <errno.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/keys.h"
#include "base/lines.h"
#include "base/map.h"
#include "platform/paths.h"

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

// By the rule with the longest folder that holds `path`. To be freed.
static char *rewrite(const sc_text_list *rewrites, const char *path)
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

static size_t common_suffix_size(sc_span a, sc_span b)
{
    size_t size = 0;
    while (size < a.size && size < b.size &&
           with_slash(a.data[a.size - 1 - size]) == with_slash(b.data[b.size - 1 - size]))
        size++;
    return size;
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

static bool may_be_source(const char *candidate, const char *path, bool ends_alike)
{
    sc_buffer bytes = {0};
    sc_error_destroy(sc_file_read_regular(candidate, &bytes));
    sc_span text = sc_buffer_span(&bytes);
    bool may_be = !sc_span_starts_with(text, SC_ANNOTATED_FILE_START) &&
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
        size_t size = common_suffix_size(sc_span_of(candidates->items[i]), sc_span_of(path));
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
    sc_error *error = sc_file_read_regular(path, &text);
    sc_os_status status;
    if (!error && sc_os_status_of(path, &status)) {
        file->is_readable = true;
        file->modified_s = status.modified_s;
        split_lines(file, sc_arena_copy_span(arena, sc_buffer_span(&text)));
    }
    sc_error_destroy(error);
    sc_buffer_deinit(&text);
    return file;
}

// To be freed; NULL if there is none.
static char *find_archived(const char *root, const char *recorded_path)
{
    char *plain = sc_source_plain_path(recorded_path);
    sc_span relative = sc_span_skip(sc_span_of(plain), *plain == '/');
    while (sc_span_starts_with(relative, "../"))
        relative = sc_span_skip(relative, strlen("../"));
    char *path = sc_format("%s/source/%.*s", root, SC_SPAN_ARGS(relative));
    free(plain);
    if (sc_file_is_regular(path))
        return path;
    free(path);
    return NULL;
}

static uint32_t file_number(sc_source_files *files, const char *recorded_path, const char *root)
{
    char *rewritten = rewrite(&files->options->rewrites, recorded_path);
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
