#include "collect/binary_cache.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/writer.h"
#include "collect/wanted.h"
#include "symbols/paths.h"

typedef struct {
    char *folder; // With a final slash.
    const sc_libraries *libraries;
    sc_device *device;
    const sc_log *log;
    sc_span last_archive; // The files come in order, so those of one archive are neighbours.
} cache;

// A file appears in the cache whole or not at all.
static sc_error *open_entry(const char *path, sc_writer *out)
{
    SC_TRY(sc_folder_create_parents(path));
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return sc_error_create(SC_ERROR_SYSTEM, "%s: not a regular file; move it away", path);
    return sc_writer_open(out, path);
}

static sc_error *copy(const char *source, const char *entry)
{
    sc_span bytes;
    SC_TRY(sc_file_map(source, &bytes));
    sc_writer writer;
    sc_error *error = open_entry(entry, &writer);
    if (!error) {
        sc_writer_write(&writer, bytes);
        error = sc_writer_close(&writer, NULL);
    }
    sc_file_unmap(bytes);
    return error;
}

// The shell may read files that adbd may not.
static bool fetch(sc_device *device, const char *source, const char *destination)
{
    sc_adb *adb = &device->adb;
    const char *staged = sc_device_path(device, "staged");
    return sc_adb_run(adb, SC_ARGV("pull", source, destination)) ||
           (sc_adb_shell(adb, SC_ARGV("cp", "-f", source, staged)) &&
            sc_adb_run(adb, SC_ARGV("pull", staged, destination)));
}

static bool has_other_id(const char *path, const sc_build_id *id)
{
    sc_library found;
    return sc_build_id_is_set(id) &&
           !(sc_library_inspect(path, &found) && sc_build_id_equal(&found.id, id));
}

static sc_error *pull(cache *c, const sc_wanted_file *file, const char *entry)
{
    sc_writer writer;
    SC_TRY(open_entry(entry, &writer));
    sc_error *miss = NULL;
    if (!fetch(c->device, file->path, writer.temporary_path))
        miss = sc_adb_error(&c->device->adb, "%s: cannot pull it", file->path);
    else if (has_other_id(writer.temporary_path, &file->id))
        miss =
            sc_error_create(SC_ERROR_SYSTEM, "%s: has changed since it was recorded", file->path);
    sc_error *error = sc_writer_close(&writer, miss);
    if (!miss)
        return error;
    sc_log_message(c->log, SC_LOG_WARNING, "%s; if you have a copy, name its folder with -lib",
                   miss->message);
    sc_error_destroy(miss);
    return NULL;
}

// For "base.apk!/lib/arm64-v8a/libapp.so". An archive has no id to show that a cached one is
// current.
static sc_error *pull_archive(cache *c, sc_span path)
{
    if (sc_span_equal(path, c->last_archive))
        return NULL;
    c->last_archive = path;
    char *archive = sc_span_copy(path);
    char *entry = sc_format("%s%s", c->folder, archive + 1);
    sc_error *error = pull(c, &(sc_wanted_file){archive}, entry);
    free(entry);
    free(archive);
    return error;
}

static sc_error *provide(cache *c, const sc_wanted_file *file, const char *entry)
{
    sc_span path = sc_span_of(file->path);
    sc_library cached = {0};
    bool is_cached = sc_file_is_regular(entry) && !has_other_id(entry, &file->id);
    sc_library_inspect(entry, &cached);
    const sc_library *own = sc_libraries_find(c->libraries, path, &file->id);
    // Without a build id, a cached copy may well be of an older build.
    if (own && (!is_cached || !sc_build_id_is_set(&file->id) || own->richness > cached.richness))
        return copy(own->path, entry);
    if (is_cached || !c->device || file->path[0] != '/')
        return NULL;
    sc_span archive;
    sc_span member;
    return sc_span_split(path, "!/", &archive, &member) ? pull_archive(c, archive)
                                                        : pull(c, file, entry);
}

static char *entry_for(const cache *c, const sc_wanted_file *file)
{
    if (!sc_build_id_is_set(&file->id))
        return sc_format("%s%s", c->folder, file->path + (file->path[0] == '/'));
    return sc_format("%s%s/%.*s", c->folder, sc_build_id_format(&file->id).hex,
                     SC_SPAN_ARGS(sc_span_base_name(sc_span_of(file->path))));
}

static sc_error *pull_kernel_symbols(cache *c)
{
    static const char restriction[] = "/proc/sys/kernel/kptr_restrict";
    sc_adb *adb = &c->device->adb;
    char *before = sc_format("%s", sc_adb_ask(adb, SC_ARGV("cat", restriction)));
    bool is_lifted =
        *before && strcmp(before, "0") != 0 && sc_adb_write(adb, restriction, SC_ADB_REPLACE, "0");
    char *entry = sc_format("%skallsyms", c->folder);
    sc_error *error = pull(c, &(sc_wanted_file){"/proc/kallsyms"}, entry);
    if (is_lifted && !sc_adb_write(adb, restriction, SC_ADB_REPLACE, before))
        sc_log_message(c->log, SC_LOG_WARNING, "device %s: could not set %s back to %s",
                       adb->serial, restriction, before);
    free(entry);
    free(before);
    return error;
}

static void add_index_lines(const cache *c, const sc_text_list *paths, sc_buffer *out)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *relative = paths->items[i] + strlen(c->folder);
        sc_library library;
        if (!strchr(relative, '\n') && sc_library_inspect(paths->items[i], &library) &&
            sc_build_id_is_set(&library.id))
            sc_buffer_printf(out, "0x%s=%s\n", sc_build_id_format(&library.id).hex, relative);
    }
}

static sc_error *write_index(const cache *c)
{
    char *entry = sc_format("%sbuild_id_list", c->folder);
    sc_writer writer;
    sc_error *error = open_entry(entry, &writer);
    free(entry);
    SC_TRY(error);
    sc_arena arena = {0};
    sc_text_list paths = {0};
    error = sc_folder_list_files(c->folder, &arena, &paths);
    add_index_lines(c, &paths, &writer.buffer);
    SC_ARRAY_DEINIT(&paths);
    sc_arena_deinit(&arena);
    return sc_writer_close(&writer, error);
}

static sc_error *fill(cache *c, const sc_wanted *wanted)
{
    // A Ctrl-C that ended the recording does not end this too, but the next one does.
    const volatile sig_atomic_t *interrupted = c->device ? c->device->request->interrupted : NULL;
    sig_atomic_t interruptions = interrupted ? *interrupted : 0;
    for (size_t i = 0; i < wanted->list.count; i++) {
        if (interrupted && *interrupted != interruptions) {
            sc_log_message(c->log, SC_LOG_WARNING,
                           "%s is incomplete; finish it with --binaries-only", c->folder);
            break;
        }
        sc_log_progress(c->log, c->folder, i, wanted->list.count);
        char *entry = entry_for(c, &wanted->list.items[i]);
        sc_error *error = provide(c, &wanted->list.items[i], entry);
        free(entry);
        SC_TRY(error);
    }
    if (c->device && c->device->is_root)
        SC_TRY(pull_kernel_symbols(c));
    return write_index(c);
}

sc_error *sc_binary_cache_fill(const char *recording, const sc_libraries *libraries,
                               sc_device *device, const sc_log *log)
{
    cache c = {sc_path_beside(recording, "binary_cache/"), libraries, device, log};
    sc_wanted wanted = {0};
    sc_error *error = sc_wanted_read(&wanted, recording, log);
    if (!error)
        error = fill(&c, &wanted);
    sc_wanted_deinit(&wanted);
    free(c.folder);
    return error;
}
