#include "collect/binary_cache.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/keys.h"
#include "collect/app.h"
#include "collect/cache_folder.h"
#include "collect/checksums.h"
#include "collect/wanted.h"
#include "symbols/paths.h"

typedef struct {
    char *folder; // With a final slash.
    const sc_libraries *libraries;
    sc_device *device;
    const sc_log *log;
    sc_buffer checksums;
    sc_keys visited; // The paths without a build id that have been seen to.
    sc_keys places;  // The same, as the file system tells them apart.
} cache;

static bool fetch_by_shell(sc_device *device, const char *source, const char *destination)
{
    sc_adb *adb = &device->adb;
    const char *staged = sc_device_path(device, "staged");
    return sc_adb_shell_as_root(adb, SC_ARGV("cp", "-f", source, staged)) &&
           sc_adb_hand_over(adb, staged) && sc_adb_run(adb, SC_ARGV("pull", staged, destination));
}

// The shell may read files that adbd may not, and su any. No file is worth restarting adbd for.
static bool fetch(sc_device *device, const char *source, const char *destination)
{
    sc_adb *adb = &device->adb;
    // Without root, /proc/kallsyms can be read but holds only zeros.
    bool needs_su = !adb->is_root && sc_span_starts_with(sc_span_of(source), "/proc/");
    if ((!needs_su && sc_adb_run(adb, SC_ARGV("pull", source, destination))) ||
        fetch_by_shell(device, source, destination))
        return true;
    if (adb->su != SC_SU_UNTRIED ||
        !sc_span_contains(sc_buffer_span(&adb->last.errors), "Permission denied"))
        return false;
    sc_device_try_su(device);
    return fetch_by_shell(device, source, destination);
}

static bool has_other_id(const char *path, const sc_build_id *id)
{
    sc_library found;
    return sc_build_id_is_set(id) &&
           !(sc_library_inspect(path, &found) && sc_build_id_equal(&found.id, id));
}

// A file that cannot be had is a warning, and leaves `entry` as it was.
static sc_error *pull(cache *c, const sc_wanted_file *file, const char *entry, bool *out_pulled)
{
    sc_writer writer;
    SC_TRY(sc_cache_open_entry(entry, &writer));
    sc_writer_hand_over(&writer);
    char *destination = sc_subprocess_operand(writer.temporary_path);
    bool was_fetched = fetch(c->device, file->path, destination);
    free(destination);
    sc_error *miss = NULL;
    if (!was_fetched)
        miss = sc_adb_error(&c->device->adb, "%s: cannot pull it", file->path);
    else if (has_other_id(writer.temporary_path, &file->id))
        miss =
            sc_error_create(SC_ERROR_SYSTEM, "%s: has changed since it was recorded", file->path);
    sc_error *error = sc_writer_close(&writer, miss);
    *out_pulled = !error;
    if (!miss)
        return error;
    sc_log_message(c->log, SC_LOG_WARNING, "%s; if you have a copy, name its folder with -lib",
                   miss->message);
    sc_error_destroy(miss);
    return NULL;
}

// To be freed. Empty if the device cannot tell.
static char *checksum_on_device(sc_adb *adb, const char *path)
{
    sc_span reply =
        sc_span_of(sc_adb_shell_as_root(adb, SC_ARGV("md5sum", path)) ? sc_adb_reply(adb) : "");
    return sc_span_copy(sc_span_next_word(&reply));
}

// For a file without a build id.
static sc_error *pull_if_changed(cache *c, const char *path, const char *entry)
{
    size_t known = c->visited.list.count;
    if (sc_keys_number(&c->visited, path, strlen(path)) < known)
        return NULL;
    if (!sc_file_take_place(&c->places, sc_span_of(path))) {
        sc_log_message(
            c->log, SC_LOG_WARNING,
            "%s: not pulled, as another file's path differs from it only in case, which " SC_OS_NAME
            " ignores",
            path);
        return NULL;
    }
    char *sum = checksum_on_device(&c->device->adb, path);
    sc_span cached_sum = sc_checksums_find(&c->checksums, path);
    bool is_current = sc_file_is_regular(entry) && (!*sum || sc_span_is(cached_sum, sum));
    bool was_pulled = false;
    sc_error *error = is_current ? NULL : pull(c, &(sc_wanted_file){path}, entry, &was_pulled);
    if (was_pulled)
        sc_checksums_set(&c->checksums, path, sum);
    free(sum);
    return error;
}

static sc_error *pull_archive(cache *c, sc_span path)
{
    char *archive = sc_span_copy(path);
    char *entry = sc_cache_entry(c->folder, archive, &(sc_build_id){0});
    sc_error *error = pull_if_changed(c, archive, entry);
    free(entry);
    free(archive);
    return error;
}

static sc_error *provide(cache *c, const sc_wanted_file *file, const char *entry)
{
    sc_span path = sc_span_of(file->path);
    bool has_id = sc_build_id_is_set(&file->id);
    sc_library cached = {0};
    bool is_cached = sc_file_is_regular(entry) && !has_other_id(entry, &file->id);
    sc_library_inspect(entry, &cached);
    const sc_library *own = sc_libraries_find(c->libraries, path, &file->id);
    // Without a build id, a cached copy may well be of an older build.
    if (own && (!is_cached || !has_id || own->richness > cached.richness))
        return sc_cache_copy(own->path, entry);
    // One that was not pulled is the user's own choice.
    bool is_settled = is_cached && (has_id || !sc_checksums_find(&c->checksums, file->path).size);
    if (is_settled || !c->device || file->path[0] != '/')
        return NULL;
    sc_span archive;
    sc_span member;
    if (sc_span_split(path, "!/", &archive, &member))
        return pull_archive(c, archive);
    bool was_pulled;
    return has_id ? pull(c, file, entry, &was_pulled) : pull_if_changed(c, file->path, entry);
}

// Java's lines are in the APKs, though the samples may all lie in what ART made of them.
static sc_error *pull_apks(cache *c, const char *package)
{
    sc_words paths = {0};
    sc_app_find_apks(c->device, package, &paths);
    sc_error *error = NULL;
    for (size_t i = 0; i < paths.list.count && !error; i++)
        if (sc_wanted_is_file(sc_span_of(paths.list.items[i])))
            error = pull_archive(c, sc_span_of(paths.list.items[i]));
    sc_words_deinit(&paths);
    return error;
}

static sc_error *pull_kernel_symbols(cache *c)
{
    static const char restriction[] = "/proc/sys/kernel/kptr_restrict";
    sc_device_preserve_setting(c->device, restriction);
    sc_adb_write_as_root(&c->device->adb, restriction, "0");
    char *entry = sc_format("%skallsyms", c->folder);
    sc_error *error = pull_if_changed(c, "/proc/kallsyms", entry);
    free(entry);
    return error;
}

static sc_error *pull_extras(cache *c, const sc_wanted *wanted)
{
    const char *package = wanted->package ? wanted->package : c->device->request->target.app;
    if (package)
        SC_TRY(pull_apks(c, package));
    return sc_adb_has_root(&c->device->adb) ? pull_kernel_symbols(c) : NULL;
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
            return NULL;
        }
        sc_log_progress(c->log, c->folder, i, wanted->list.count);
        char *entry =
            sc_cache_entry(c->folder, wanted->list.items[i].path, &wanted->list.items[i].id);
        sc_error *error = provide(c, &wanted->list.items[i], entry);
        free(entry);
        SC_TRY(error);
    }
    return c->device ? pull_extras(c, wanted) : NULL;
}

sc_error *sc_binary_cache_fill(const char *recording, const sc_libraries *libraries,
                               sc_device *device, const sc_log *log)
{
    cache c = {sc_path_beside(recording, "binary_cache/"), libraries, device, log};
    sc_wanted wanted = {0};
    sc_error *error = sc_wanted_read(&wanted, recording, log);
    if (!error) {
        sc_checksums_read(c.folder, &c.checksums);
        error = fill(&c, &wanted);
        error = sc_error_first(error, sc_checksums_write(c.folder, &c.checksums));
        error = sc_error_first(error, sc_cache_write_index(c.folder));
    }
    sc_buffer_deinit(&c.checksums);
    sc_keys_deinit(&c.visited);
    sc_keys_deinit(&c.places);
    sc_wanted_deinit(&wanted);
    free(c.folder);
    return error;
}
