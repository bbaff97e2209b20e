#include "binary/apk.h"

#include <minizip/unzip.h>

#include "base/file.h"
#include "base/keys.h"
#include "platform/threads.h"

enum { LONGEST_ENTRY_NAME = 1024, LARGEST_ENTRY = 1 << 30, READ_STEP = 256 << 10 };

struct sc_apk {
    char *path;
    sc_span mapping;
    sc_keys names;
    SC_ARRAY(unz64_file_pos) places; // By the number of the name.

    sc_lock lock; // Guards the two below.
    unzFile zip;
    uint64_t position;
};

// minizip reads field by field, which is several times quicker from a mapping than through stdio.

static void *open_mapping(void *apk, SC_UNUSED const void *path, SC_UNUSED int mode)
{
    return apk;
}

static uLong read_mapping(SC_UNUSED void *context, void *stream, void *out, uLong size)
{
    sc_apk *apk = stream;
    sc_span bytes = sc_span_head(sc_span_skip(apk->mapping, apk->position), size);
    if (bytes.size)
        memcpy(out, bytes.data, bytes.size);
    apk->position += bytes.size;
    return (uLong)bytes.size;
}

static ZPOS64_T tell_mapping(SC_UNUSED void *context, void *stream)
{
    return ((sc_apk *)stream)->position;
}

static long seek_mapping(SC_UNUSED void *context, void *stream, ZPOS64_T offset, int origin)
{
    sc_apk *apk = stream;
    if (origin != ZLIB_FILEFUNC_SEEK_CUR)
        apk->position = origin == ZLIB_FILEFUNC_SEEK_END ? apk->mapping.size : 0;
    apk->position += offset;
    return 0;
}

static int succeed(SC_UNUSED void *context, SC_UNUSED void *stream)
{
    return 0;
}

static void index_entries(sc_apk *apk)
{
    char name[LONGEST_ENTRY_NAME];
    unz_file_info64 info;
    unz64_file_pos place;
    for (int status = unzGoToFirstFile(apk->zip); status == UNZ_OK;
         status = unzGoToNextFile(apk->zip)) {
        if (unzGetCurrentFileInfo64(apk->zip, &info, name, sizeof name, NULL, 0, NULL, 0) ==
                UNZ_OK &&
            info.size_filename < sizeof name && unzGetFilePos64(apk->zip, &place) == UNZ_OK &&
            sc_keys_number(&apk->names, name, info.size_filename) == apk->places.count)
            SC_PUSH(&apk->places, place);
    }
}

sc_error *sc_apk_open(const char *path, sc_apk **out)
{
    sc_span mapping;
    SC_TRY(sc_file_map(path, &mapping));
    sc_apk *apk = SC_NEW(sc_apk);
    sc_lock_init(&apk->lock);
    apk->mapping = mapping;
    apk->path = sc_format("%s", path);
    zlib_filefunc64_def access = {open_mapping, read_mapping, NULL,    tell_mapping,
                                  seek_mapping, succeed,      succeed, apk};
    apk->zip = unzOpen2_64(path, &access);
    if (!apk->zip) {
        sc_apk_close(apk);
        return sc_error_create(SC_ERROR_CORRUPT, "%s: not a zip archive", path);
    }
    index_entries(apk);
    *out = apk;
    return NULL;
}

void sc_apk_close(sc_apk *apk)
{
    if (!apk)
        return;
    if (apk->zip)
        unzClose(apk->zip);
    sc_lock_deinit(&apk->lock);
    SC_ARRAY_DEINIT(&apk->places);
    sc_keys_deinit(&apk->names);
    sc_file_unmap(apk->mapping);
    free(apk->path);
    free(apk);
}

const sc_span *sc_apk_entries(const sc_apk *apk, size_t *out_count)
{
    *out_count = apk->names.list.count;
    return apk->names.list.items;
}

bool sc_apk_has(const sc_apk *apk, sc_span entry)
{
    return sc_keys_contain(&apk->names, entry);
}

static sc_error *unreadable(const sc_apk *apk, sc_span entry)
{
    return sc_error_create(SC_ERROR_CORRUPT, "%s!/%.*s: missing or damaged", apk->path,
                           SC_SPAN_ARGS(entry));
}

static bool enter(sc_apk *apk, sc_span entry, unz_file_info64 *info)
{
    uint32_t number;
    return sc_keys_find(&apk->names, entry.data, entry.size, &number) &&
           unzGoToFilePos64(apk->zip, &apk->places.items[number]) == UNZ_OK &&
           unzGetCurrentFileInfo64(apk->zip, info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK &&
           info->uncompressed_size <= LARGEST_ENTRY && unzOpenCurrentFile(apk->zip) == UNZ_OK;
}

sc_error *sc_apk_read(sc_apk *apk, sc_span entry, sc_buffer *out)
{
    sc_lock_acquire(&apk->lock);
    unz_file_info64 info;
    int size = enter(apk, entry, &info) ? 1 : UNZ_BADZIPFILE;
    while (size > 0) {
        SC_RESERVE(out, READ_STEP);
        size = unzReadCurrentFile(apk->zip, out->items + out->count, READ_STEP);
        out->count += (size_t)SC_MAX(size, 0);
    }
    bool is_whole = unzCloseCurrentFile(apk->zip) == UNZ_OK && size == 0;
    sc_lock_release(&apk->lock);
    if (size == Z_MEM_ERROR)
        sc_out_of_memory();
    return is_whole ? NULL : unreadable(apk, entry);
}

sc_error *sc_apk_open_elf(sc_apk *apk, sc_span entry, sc_elf **out)
{
    sc_lock_acquire(&apk->lock);
    unz_file_info64 info;
    bool is_stored = enter(apk, entry, &info) && info.compression_method == 0;
    uint64_t offset = unzGetCurrentFileZStreamPos64(apk->zip);
    (void)unzCloseCurrentFile(apk->zip);
    sc_lock_release(&apk->lock);

    char *name = sc_format("%s!/%.*s", apk->path, SC_SPAN_ARGS(entry));
    sc_buffer bytes = {0};
    sc_error *error = is_stored
                          ? sc_elf_open_part(name, apk->path, offset, info.uncompressed_size, out)
                          : sc_apk_read(apk, entry, &bytes);
    if (!is_stored && !error)
        error = sc_elf_open_bytes(name, sc_buffer_span(&bytes), out);
    sc_buffer_deinit(&bytes);
    free(name);
    return error;
}
