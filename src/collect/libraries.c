#include "collect/libraries.h"

#include "base/folder.h"
#include "base/keys.h"
#include "binary/elf/elf.h"
#include "collect/shelf.h"

#define LIBRARY_SHELF SC_SHELF "/libs"

static sc_richness richness_of(const sc_elf *elf)
{
    if (sc_elf_holds(elf, ".debug_info") || sc_elf_holds(elf, ".debug_line"))
        return SC_RICHNESS_DEBUG_INFO;
    if (sc_elf_holds(elf, ".gnu_debugdata"))
        return SC_RICHNESS_MINI_DEBUG_INFO;
    return sc_elf_holds(elf, ".symtab") ? SC_RICHNESS_SYMBOLS : SC_RICHNESS_NONE;
}

bool sc_library_inspect(const char *path, sc_library *out)
{
    sc_elf *elf;
    sc_error *error = sc_elf_open(path, &elf);
    if (error) {
        sc_error_destroy(error);
        return false;
    }
    *out = (sc_library){path, *sc_elf_build_id(elf), sc_elf_arch(elf), richness_of(elf)};
    sc_elf_close(elf);
    return true;
}

static sc_span name_of(const sc_library *library)
{
    return sc_span_base_name(sc_span_of(library->path));
}

static void keep_richest(sc_libraries *libraries, sc_keys *identities, const sc_library *library)
{
    char *identity = sc_build_id_is_set(&library->id)
                         ? sc_format("%s", sc_build_id_format(&library->id).hex)
                         : sc_format("%d/%.*s", (int)library->arch, SC_SPAN_ARGS(name_of(library)));
    uint32_t number = sc_keys_number(identities, identity, strlen(identity));
    free(identity);
    if (number == libraries->list.count)
        SC_PUSH(&libraries->list, *library);
    else if (library->richness > libraries->list.items[number].richness)
        libraries->list.items[number] = *library;
}

sc_error *sc_libraries_scan(sc_libraries *libraries, const sc_text_list *folders)
{
    sc_text_list paths = {0};
    sc_error *error = NULL;
    for (size_t i = 0; i < folders->count && !error; i++)
        error = sc_folder_list_files(folders->items[i], &libraries->arena, &paths);
    sc_keys identities = {0};
    sc_library library;
    for (size_t i = 0; i < paths.count && !error; i++)
        if (sc_library_inspect(paths.items[i], &library))
            keep_richest(libraries, &identities, &library);
    sc_keys_deinit(&identities);
    SC_ARRAY_DEINIT(&paths);
    return error;
}

void sc_libraries_deinit(sc_libraries *libraries)
{
    SC_ARRAY_DEINIT(&libraries->list);
    sc_arena_deinit(&libraries->arena);
}

const sc_library *sc_libraries_find(const sc_libraries *libraries, sc_span path,
                                    const sc_build_id *id)
{
    for (size_t i = 0; i < libraries->list.count; i++) {
        const sc_library *library = &libraries->list.items[i];
        if (sc_build_id_equal(&library->id, id) &&
            (sc_build_id_is_set(id) || sc_span_equal(name_of(library), sc_span_base_name(path))))
            return library;
    }
    return NULL;
}

static bool suits(const sc_library *library, sc_arch device)
{
    return sc_span_ends_with(name_of(library), ".so") &&
           (library->arch == device || (library->arch == SC_ARCH_ARM && device == SC_ARCH_ARM64) ||
            (library->arch == SC_ARCH_X86 && device == SC_ARCH_X86_64));
}

// The library's name, or with _1, _2... if that is taken. It lasts as long as `taken`.
static const char *claim_name(sc_keys *taken, const sc_library *library)
{
    size_t known = taken->list.count;
    sc_span base = name_of(library);
    sc_keys_number(taken, base.data, base.size);
    for (unsigned copy = 1; taken->list.count == known; copy++) {
        char *name = sc_format("%.*s_%u", SC_SPAN_ARGS(base), copy);
        sc_keys_number(taken, name, strlen(name));
        free(name);
    }
    return taken->list.items[known].data;
}

// The app reads it, whatever the umask of su.
static bool write_index(sc_adb *adb, sc_buffer *lines)
{
    static const char path[] = LIBRARY_SHELF "/build_id_list";
    lines->count--; // echo ends the last line.
    return sc_adb_write_as_root(adb, path, sc_buffer_text(lines)) &&
           sc_adb_shell_as_root(adb, SC_ARGV("chmod", "644", path));
}

// Those without a build id get their names first: simpleperf finds them by name alone.
static sc_error *push_suitable(const sc_libraries *libraries, sc_device *device, sc_keys *taken)
{
    SC_ARRAY(sc_shelved_file) files = {0};
    sc_buffer index = {0};
    for (int with_id = 0; with_id <= 1; with_id++) {
        for (size_t i = 0; i < libraries->list.count; i++) {
            const sc_library *library = &libraries->list.items[i];
            if (sc_build_id_is_set(&library->id) != with_id || !suits(library, device->arch))
                continue;
            const char *name = claim_name(taken, library);
            SC_PUSH(&files, (sc_shelved_file){library->path, name});
            if (with_id)
                sc_buffer_printf(&index, "0x%s=%s\n", sc_build_id_format(&library->id).hex, name);
        }
    }
    sc_error *error =
        files.count ? sc_shelf_stock(device, LIBRARY_SHELF, files.items, files.count) : NULL;
    if (!error && index.count && !write_index(&device->adb, &index))
        error = sc_adb_error(&device->adb, "cannot write to " LIBRARY_SHELF);
    SC_ARRAY_DEINIT(&files);
    sc_buffer_deinit(&index);
    return error;
}

sc_error *sc_libraries_push(const sc_libraries *libraries, sc_device *device,
                            const char **out_symfs)
{
    static const char left_by_upstream[] = SC_DEVICE_TMP "/native_libs/";
    sc_keys taken = {0};
    sc_error *error = push_suitable(libraries, device, &taken);
    bool pushed_any = taken.list.count > 0;
    sc_keys_deinit(&taken);
    SC_TRY(error);
    if (!pushed_any && device->request->device.library_folders.count)
        sc_log_message(device->request->log, SC_LOG_WARNING, "-lib holds no shared object for %s",
                       sc_arch_name(device->arch));
    if (pushed_any)
        *out_symfs = LIBRARY_SHELF;
    else if (sc_adb_shell(&device->adb, SC_ARGV("ls", left_by_upstream)))
        *out_symfs = left_by_upstream;
    else
        *out_symfs = NULL;
    return NULL;
}
