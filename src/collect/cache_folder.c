#include "collect/cache_folder.h"

#include <errno.h>

#include "base/file.h"
#include "base/folder.h"
#include "collect/libraries.h"
#include "platform/paths.h"

char *sc_cache_entry(const char *folder, const char *path, const sc_build_id *id)
{
    if (!sc_build_id_is_set(id))
        return sc_format("%s%s", folder, path + (path[0] == '/'));
    return sc_format("%s%s/%.*s", folder, sc_build_id_format(id).hex,
                     SC_SPAN_ARGS(sc_span_base_name(sc_span_of(path))));
}

sc_error *sc_cache_open_entry(const char *entry, sc_writer *out)
{
    SC_TRY(sc_folder_create_parents(entry));
    sc_os_status status;
    if (sc_os_status_of(entry, &status) && status.kind != SC_OS_REGULAR)
        return sc_error_create(SC_ERROR_SYSTEM, "%s: not a regular file; move it away", entry);
    return sc_writer_open(out, entry);
}

sc_error *sc_cache_write(const char *entry, sc_span bytes)
{
    sc_writer writer;
    SC_TRY(sc_cache_open_entry(entry, &writer));
    sc_writer_write(&writer, bytes);
    return sc_writer_close(&writer, NULL);
}

// Files under /proc claim to be empty, and cannot be mapped.
static sc_error *add_contents(sc_writer *writer, const char *source, const sc_os_status *status)
{
    if (!status->size)
        return sc_file_read_regular(source, &writer->buffer);
    sc_span bytes;
    SC_TRY(sc_file_map(source, &bytes));
    sc_writer_write(writer, bytes);
    sc_file_unmap(bytes);
    return NULL;
}

sc_error *sc_cache_copy(const char *source, const char *entry)
{
    sc_os_status status;
    if (!sc_os_status_of(source, &status))
        return sc_error_from_errno(errno, "%s: cannot copy it", source);
    sc_writer writer;
    SC_TRY(sc_cache_open_entry(entry, &writer));
    if (!(status.permissions & SC_OS_ALL_MAY_READ))
        sc_os_set_permissions(writer.fd, SC_OS_OWNER_ONLY);
    SC_TRY(sc_writer_close(&writer, add_contents(&writer, source, &status)));
    // A source that is newer than its binary gets a warning.
    sc_os_set_modified(entry, status.modified_s);
    return NULL;
}

static void add_index_lines(const char *folder, const sc_text_list *paths, sc_buffer *out)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *relative = paths->items[i] + strlen(folder);
        sc_library library;
        if (!strchr(relative, '\n') && sc_library_inspect(paths->items[i], &library) &&
            sc_build_id_is_set(&library.id))
            sc_buffer_printf(out, "0x%s=%s\n", sc_build_id_format(&library.id).hex, relative);
    }
}

sc_error *sc_cache_write_index(const char *folder)
{
    char *entry = sc_format("%sbuild_id_list", folder);
    sc_writer writer;
    sc_error *error = sc_cache_open_entry(entry, &writer);
    free(entry);
    SC_TRY(error);
    sc_arena arena = {0};
    sc_text_list paths = {0};
    error = sc_folder_list_files(folder, &arena, &paths);
    add_index_lines(folder, &paths, &writer.buffer);
    SC_ARRAY_DEINIT(&paths);
    sc_arena_deinit(&arena);
    return sc_writer_close(&writer, error);
}
