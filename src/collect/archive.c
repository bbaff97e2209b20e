#include "collect/archive.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/map.h"
#include "collect/archive_files.h"
#include "collect/cache_folder.h"
#include "symbols/binary.h"

sc_rules sc_archive_rules(void)
{
    return (sc_rules){
        .samples.off_cpu = SC_OFF_CPU_RECORDED,
        .chains.show_art_frames = true,
        .frames = {.detail = SC_DETAIL_ADDRESS,
                   .keep_module = true,
                   .inlined = true,
                   .source_lines = true},
    };
}

sc_error *sc_archive_check_folder(const char *folder)
{
    sc_arena arena = {0};
    sc_text_list files = {0};
    sc_error *error =
        sc_file_is_folder(folder) ? sc_folder_list_files(folder, &arena, &files) : NULL;
    if (!error && (files.count || sc_file_is_regular(folder)))
        error = sc_error_create(SC_ERROR_SYSTEM,
                                "%s: is in use; name a new or empty folder with -o", folder);
    SC_ARRAY_DEINIT(&files);
    sc_arena_deinit(&arena);
    return error;
}

// Files are looked for only when they are needed, and naming a frame may have needed none.
static void look_for_files(const sc_frames *frames)
{
    for (uint32_t i = 0; i < sc_frames_count(frames); i++) {
        const sc_frame *frame = sc_frame_at(frames, (sc_frame_id){i});
        if (frame->binary && frame->binary->kind == SC_BINARY_ELF)
            sc_binary_code_file(frame->binary);
    }
}

static int by_text(const void *left, const void *right)
{
    return strcmp((*(const sc_name *const *)left)->text, (*(const sc_name *const *)right)->text);
}

static void add_sources(sc_archive_files *files, const sc_frames *frames, sc_source_files *sources,
                        const sc_log *log)
{
    SC_ARRAY(const sc_name *) paths = {0};
    sc_map seen = {0};
    for (uint32_t i = 0; i < sc_frames_count(frames); i++) {
        const sc_name *path = sc_frame_at(frames, (sc_frame_id){i})->source_file;
        if (path && sc_map_number(&seen, path->index) == paths.count)
            SC_PUSH(&paths, path);
    }
    SC_SORT(&paths, by_text);
    size_t missing = 0;
    const char *example = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const sc_source_file *file = sc_source_files_find(sources, paths.items[i]);
        if (file->is_readable)
            sc_archive_files_add_source(files, file->path, paths.items[i]->text);
        else if (missing++ == 0)
            example = paths.items[i]->text;
    }
    if (missing)
        sc_log_message(log, SC_LOG_WARNING,
                       "%zu of %zu sources were not found, such as %s; say where they are with -s "
                       "or --source-map",
                       missing, paths.count, example);
    else if (!paths.count)
        sc_log_message(log, SC_LOG_WARNING, "no sampled binary names its sources; build with -g");
    sc_map_deinit(&seen);
    SC_ARRAY_DEINIT(&paths);
}

static sc_error *fill_cache(const sc_archive_files *files, const char *cache, const sc_log *log)
{
    for (size_t i = 0; i < files->list.count; i++) {
        const sc_archive_file *file = &files->list.items[i];
        sc_log_progress(log, cache, i, files->list.count);
        char *entry = sc_format("%s%s", cache, file->entry);
        sc_error *error =
            file->source ? sc_cache_copy(file->source, entry) : sc_cache_write(entry, file->bytes);
        free(entry);
        SC_TRY(error);
    }
    return sc_cache_write_index(cache);
}

// The recording comes last, so that no command takes an unfinished folder for an archive.
static sc_error *fill(const sc_archive_files *files, const char *recording, const char *folder,
                      const sc_log *log)
{
    char *cache = sc_format("%s/binary_cache/", folder);
    char *copy = sc_format("%s/perf.data", folder);
    sc_error *error = fill_cache(files, cache, log);
    if (!error)
        error = sc_cache_copy(recording, copy);
    free(copy);
    free(cache);
    return sc_error_wrap(error, "%s is unfinished", folder);
}

sc_error *sc_archive_write(const sc_profile *profile, sc_source_files *sources, const char *folder,
                           const sc_log *log)
{
    const char *recording = profile->inputs.items[0].info.path;
    if (profile->inputs.count > 1 || !sc_file_is_regular(recording))
        return sc_error_create(SC_ERROR_USAGE, "an archive holds one recording; name its file");
    const sc_session *session = profile->session;
    look_for_files(session->frames);
    sc_archive_files files = {0};
    sc_archive_files_add_binaries(&files, session->finder);
    if (sources)
        add_sources(&files, session->frames, sources, log);
    sc_error *error = fill(&files, recording, folder, log);
    if (!error)
        sc_log_message(log, SC_LOG_NOTE, "%s: has the recording and %zu of its files", folder,
                       files.list.count);
    sc_archive_files_deinit(&files);
    return error;
}
