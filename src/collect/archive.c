#include "collect/archive.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/map.h"
#include "collect/archive_files.h"
#include "collect/cache_folder.h"
#include "symbols/binary.h"
#include "symbols/positions.h"

sc_rules sc_archive_rules(void)
{
    return (sc_rules){
        .samples.off_cpu = SC_OFF_CPU_RECORDED,
        .chains.show_art_frames = true,
        .frames = {.detail = SC_DETAIL_ADDRESS,
                   .keep_module = true,
                   .inlined = true,
                   .source_lines = true},
        .lists_binaries = true,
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

static int by_source(const void *left, const void *right)
{
    const sc_frame *a = *(const sc_frame *const *)left;
    const sc_frame *b = *(const sc_frame *const *)right;
    return strcmp(a->source_file->text, b->source_file->text);
}

static void add_sources(sc_archive_files *files, const sc_frames *frames, sc_source_files *sources,
                        const sc_log *log)
{
    SC_ARRAY(const sc_frame *) firsts = {0}; // A frame in each file.
    sc_map seen = {0};
    for (uint32_t i = 0; i < sc_frames_count(frames); i++) {
        const sc_frame *frame = sc_frame_at(frames, (sc_frame_id){i});
        if (frame->source_file && sc_map_number(&seen, frame->source_file->index) == firsts.count)
            SC_PUSH(&firsts, frame);
    }
    SC_SORT(&firsts, by_source);
    size_t missing = 0;
    const char *example = NULL;
    for (size_t i = 0; i < firsts.count; i++) {
        const sc_frame *frame = firsts.items[i];
        const sc_source_file *file =
            sc_source_files_find(sources, frame->source_file, sc_frame_root(frame));
        if (file->is_readable)
            sc_archive_files_add_source(files, file->path, frame->source_file->text);
        else if (missing++ == 0)
            example = frame->source_file->text;
    }
    // Those of the system's libraries are seldom there.
    if (missing)
        sc_log_message(log, missing < firsts.count ? SC_LOG_NOTE : SC_LOG_WARNING,
                       "%zu of %zu sources were not found, such as %s; say where they are with -s "
                       "or --source-map",
                       missing, firsts.count, example);
    else if (!firsts.count)
        sc_log_message(log, SC_LOG_WARNING, "no sampled binary names its sources; build with -g");
    sc_map_deinit(&seen);
    SC_ARRAY_DEINIT(&firsts);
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

// `perf record --threads` puts the samples in data.0, data.1... beside `data`.
static sc_error *copy_parts(const char *recording, const char *folder, size_t *out_count)
{
    sc_error *error = NULL;
    bool may_have_parts = sc_span_is(sc_span_base_name(sc_span_of(recording)), "data");
    for (*out_count = 0; may_have_parts && !error;) {
        char *part = sc_format("%s.%zu", recording, *out_count);
        char *copy = sc_format("%s/data.%zu", folder, *out_count);
        may_have_parts = sc_file_is_regular(part);
        if (may_have_parts) {
            error = sc_cache_copy(part, copy);
            ++*out_count;
        }
        free(copy);
        free(part);
    }
    return error;
}

static sc_error *copy_recording(const char *recording, const char *folder)
{
    size_t part_count;
    SC_TRY(copy_parts(recording, folder, &part_count));
    char *copy = sc_format("%s/%s", folder, part_count ? "data" : "perf.data");
    sc_error *error = sc_cache_copy(recording, copy);
    free(copy);
    return error;
}

// The recording comes last, so that no command takes an unfinished folder for an archive.
static sc_error *fill(const sc_archive_files *files, const char *recording, const char *folder,
                      const sc_log *log)
{
    char *cache = sc_format("%s/binary_cache/", folder);
    sc_error *error = fill_cache(files, cache, log);
    free(cache);
    return sc_error_wrap(error ? error : copy_recording(recording, folder), "%s is unfinished",
                         folder);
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
