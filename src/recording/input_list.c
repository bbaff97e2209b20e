#include "recording/input_list.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/unpack.h"
#include "recording/input_format.h"

#define KCORE_KALLSYMS "kcore_dir/kallsyms"

static bool has_file(const char *folder, const char *name)
{
    char *path = sc_format("%s/%s", folder, name);
    bool found = sc_file_is_regular(path);
    free(path);
    return found;
}

// As `perf record --threads` and `--kcore` make.
static bool is_recording_folder(const char *path)
{
    return has_file(path, "data") && (has_file(path, "data.0") || has_file(path, KCORE_KALLSYMS));
}

char *sc_input_kallsyms_file(const char *main_file)
{
    sc_span path = sc_span_of(main_file);
    sc_span name = sc_span_base_name(path);
    if (!sc_span_is(name, "data"))
        return NULL;
    char *kallsyms =
        sc_format("%.*s" KCORE_KALLSYMS, SC_SPAN_ARGS(sc_span_head(path, path.size - name.size)));
    if (sc_file_is_regular(kallsyms))
        return kallsyms;
    free(kallsyms);
    return NULL;
}

bool sc_input_is_recording(const char *path)
{
    return sc_input_format_of_signature(path) || is_recording_folder(path);
}

// perf keeps the previous recording as perf.data.old, and `gzip -k` the file that it packed. A
// binary_cache may hold any file of the recorded machine.
static bool is_passed_over(const char *path, const char *folder)
{
    sc_span plain = sc_unpacked_name(sc_span_of(path));
    for (sc_span rest = sc_span_skip(plain, strlen(folder)); rest.size;)
        if (sc_span_is(sc_span_next_field(&rest, '/'), "binary_cache"))
            return true;
    char *twin = sc_span_copy(plain);
    bool has_twin = path[plain.size] && sc_file_is_regular(twin);
    free(twin);
    return has_twin || sc_span_ends_with(plain, ".old");
}

typedef struct {
    const char *path;
    const sc_input_format *format; // NULL for a folder that cannot be read.
    bool is_signed;
} found_file;

typedef SC_ARRAY(found_file) found_list;

// A file that is only named like an input is taken too, and so is a folder that cannot be read, so
// that their faults get reported.
static sc_error *find_files(const char *folder, sc_arena *arena, found_list *out)
{
    sc_text_list files = {0};
    SC_TRY(sc_folder_list_files(folder, arena, &files));
    for (size_t i = 0; i < files.count; i++) {
        found_file file = {files.items[i]};
        if (is_passed_over(file.path, folder))
            continue;
        file.format = sc_input_format_of_signature(file.path);
        file.is_signed = file.format != NULL;
        if (!file.is_signed)
            file.format = sc_input_format_of_name(file.path);
        if (file.format || sc_file_is_folder(file.path))
            SC_PUSH(out, file);
    }
    SC_ARRAY_DEINIT(&files);
    return NULL;
}

static bool is_text(const found_file *file)
{
    return file->format && !file->format->has_signature;
}

// The first recording or trace, or else the first text; or NULL.
static const found_file *leading_file(const found_list *files)
{
    const found_file *text = NULL;
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].is_signed)
            return &files->items[i];
        if (!text && is_text(&files->items[i]))
            text = &files->items[i];
    }
    return text;
}

typedef struct {
    sc_inputs *inputs;
    const sc_log *log;
    sc_keys seen; // The files' identities.
} expansion;

static void warn_of_mixture(const expansion *work, const found_file *leader, const found_file *odd,
                            bool is_taken)
{
    sc_log_message(work->log, SC_LOG_WARNING,
                   is_taken ? "%s: %s are summed with %s such as %s; if one was made from the "
                              "other, its samples count twice, so name the files that you want"
                            : "%s: %s are left out of a folder with %s such as %s; name the "
                              "files that you want",
                   odd->path, odd->format->plural, leader->format->plural, leader->path);
}

// Text beside recordings was most likely made from them.
static void add_files(expansion *work, const found_list *files, const found_file *leader)
{
    bool has_warned[2] = {false, false};
    for (size_t i = 0; i < files->count; i++) {
        const found_file *file = &files->items[i];
        bool is_taken = !file->format || is_text(file) == is_text(leader);
        if (is_taken && !sc_file_is_first_visit(&work->seen, file->path))
            continue;
        if (is_taken)
            SC_PUSH(&work->inputs->paths, file->path);
        if ((file->is_signed || is_text(file)) && file->format != leader->format &&
            !has_warned[is_taken]) {
            warn_of_mixture(work, leader, file, is_taken);
            has_warned[is_taken] = true;
        }
    }
}

static sc_error *add_folder(expansion *work, const char *folder)
{
    found_list files = {0};
    SC_TRY(find_files(folder, &work->inputs->arena, &files));
    const found_file *leader = leading_file(&files);
    bool has_input = leader != NULL;
    if (has_input)
        add_files(work, &files, leader);
    SC_ARRAY_DEINIT(&files);
    if (has_input)
        return NULL;
    return sc_error_create(
        SC_ERROR_UNSUPPORTED,
        "%s: this is a folder without recordings; name a perf.data file, or make "
        "one with `scorch record`",
        folder);
}

static bool is_folder(const char *path)
{
    return strcmp(path, "-") != 0 && sc_file_is_folder(path);
}

sc_error *sc_inputs_expand(const sc_text_list *paths, const sc_log *log, sc_inputs *out)
{
    expansion work = {out, log};
    // A file that is named twice is meant twice, but is not found once more in a folder.
    for (size_t i = 0; paths->count > 1 && i < paths->count; i++)
        sc_file_is_first_visit(&work.seen, paths->items[i]);
    sc_error *error = NULL;
    for (size_t i = 0; !error && i < paths->count; i++) {
        if (is_folder(paths->items[i]))
            error = add_folder(&work, paths->items[i]);
        else
            SC_PUSH(&out->paths, paths->items[i]);
    }
    sc_keys_deinit(&work.seen);
    return error;
}

void sc_inputs_deinit(sc_inputs *inputs)
{
    SC_ARRAY_DEINIT(&inputs->paths);
    sc_arena_deinit(&inputs->arena);
}

sc_error *sc_input_main_file(const char *path, char **out)
{
    if (is_recording_folder(path)) {
        *out = sc_format("%s/data", path);
        return NULL;
    }
    sc_inputs inputs = {0};
    sc_error *error = sc_inputs_expand(&(sc_text_list){&path, 1}, NULL, &inputs);
    if (!error && inputs.paths.count != 1)
        error = sc_error_create(SC_ERROR_UNSUPPORTED,
                                "%s: this folder has %zu recordings; name the one to read", path,
                                inputs.paths.count);
    if (!error)
        *out = sc_format("%s", inputs.paths.items[0]);
    sc_inputs_deinit(&inputs);
    return error;
}
