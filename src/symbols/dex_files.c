#include "symbols/dex_files.h"

#include "base/file.h"
#include "binary/dex_lines.h"
#include "symbols/paths.h"

enum { MOST_ENTRIES = 1000 };

// A plain file is mapped, for most of an APK is not dex.
typedef struct {
    sc_span mapping;
    sc_buffer copy;
} contents;

static void fill_contents(void *item, const void *context)
{
    contents *bytes = item;
    sc_host_file *file = *(sc_host_file *const *)context;
    const char *path = sc_host_file_path(file);
    sc_error *error = sc_file_is_regular(path) ? sc_file_map(path, &bytes->mapping)
                                               : sc_host_file_read(file, &bytes->copy);
    if (error)
        sc_buffer_deinit(&bytes->copy);
    sc_error_destroy(error);
}

static void deinit_contents(void *item)
{
    contents *bytes = item;
    sc_file_unmap(bytes->mapping);
    sc_buffer_deinit(&bytes->copy);
}

typedef struct {
    sc_span container;
    uint64_t offset;
    uint64_t shift;
} image_request;

static void fill_image(void *item, const void *context)
{
    sc_placed_dex *placed = item;
    const image_request *request = context;
    sc_error_destroy(sc_dex_open(request->container, request->offset, &placed->dex));
    placed->shift = request->shift;
    if (placed->dex)
        placed->r8_marker = sc_dex_r8_marker(placed->dex);
}

static void deinit_image(void *item)
{
    sc_dex_close(((sc_placed_dex *)item)->dex);
}

static const sc_placed_dex *image_in(sc_finder *finder, sc_host_file *file, uint64_t offset,
                                     uint64_t shift)
{
    static const sc_shelf_kind files = {sizeof(contents), fill_contents, deinit_contents};
    static const sc_shelf_kind images = {sizeof(sc_placed_dex), fill_image, deinit_image};
    const contents *bytes = sc_shelf_get(&finder->shelf, (sc_shelf_key){&files, file}, &file);
    image_request request = {bytes->mapping.size ? bytes->mapping : sc_buffer_span(&bytes->copy),
                             offset, shift};
    return sc_shelf_get(&finder->shelf, (sc_shelf_key){&images, file, {offset, shift}}, &request);
}

static bool has_method(const sc_placed_dex *placed, const sc_recorded_symbol *symbol)
{
    const sc_dex_method *method =
        sc_dex_find_named(placed->dex, symbol->vaddr - placed->shift, symbol->name);
    return method && method->size == symbol->size;
}

// With no build id to go by, a container is another version if it contradicts a recorded symbol.
static bool agrees_with_recording(const sc_module *module)
{
    for (size_t i = 0; i < module->file->symbol_count; i++) {
        size_t at = 0;
        while (at < module->images.count &&
               !has_method(module->images.items[at], &module->file->symbols[i]))
            at++;
        if (at == module->images.count)
            return false;
    }
    return true;
}

// Keeps the images only if they serve.
static sc_outcome judge(sc_module *module)
{
    if (module->images.count && agrees_with_recording(module))
        return SC_TRIED_SERVES;
    module->images.count = 0;
    return SC_TRIED_OTHER_FILE;
}

static sc_outcome read_container(sc_module *module, sc_host_file *file)
{
    const uint64_t *offsets = module->file->dex_offsets;
    for (size_t i = 0; i < module->file->dex_count; i++) {
        if (i && offsets[i] == offsets[i - 1])
            continue;
        const sc_placed_dex *placed = image_in(module->owner->finder, file, offsets[i], 0);
        if (!placed->dex) {
            module->images.count = 0;
            return SC_TRIED_UNREADABLE;
        }
        SC_PUSH(&module->images, placed);
    }
    return judge(module);
}

// The first recorded symbol at or after `offset`, or NULL.
static const sc_recorded_symbol *first_symbol_from(const sc_recorded_file *file, uint64_t offset)
{
    for (size_t i = 0; i < file->symbol_count; i++)
        if (file->symbols[i].vaddr >= offset)
            return &file->symbols[i];
    return NULL;
}

static sc_host_file *dex_entry(sc_finder *finder, const char *apk, unsigned number)
{
    char *path = number == 1 ? sc_format("%s!/classes.dex", apk)
                             : sc_format("%s!/classes%u.dex", apk, number);
    sc_host_file *file = sc_host_files_find(&finder->files, path);
    free(path);
    return file;
}

// A vdex holds copies of its APK's dex files, and installing may pack an APK anew. So each recorded
// offset gets the entry that has its first method.
static sc_outcome read_entries(sc_module *module, const char *apk)
{
    sc_finder *finder = module->owner->finder;
    for (size_t i = 0; i < SC_MIN(module->file->dex_count, (size_t)MOST_ENTRIES); i++) {
        uint64_t offset = module->file->dex_offsets[i];
        const sc_recorded_symbol *symbol = first_symbol_from(module->file, offset);
        sc_host_file *entry;
        for (unsigned number = 1; symbol && (entry = dex_entry(finder, apk, number)); number++) {
            const sc_placed_dex *plain = image_in(finder, entry, 0, 0);
            if (plain->dex && has_method(&(sc_placed_dex){plain->dex, offset}, symbol)) {
                SC_PUSH(&module->images, image_in(finder, entry, 0, offset));
                break;
            }
        }
    }
    return judge(module);
}

// Takes the path.
static void try_container(sc_module *module, char *path)
{
    if (!module->images.count) {
        sc_host_file *file = sc_host_files_find(&module->owner->finder->files, path);
        sc_span whole = sc_span_of(path);
        sc_outcome outcome = file ? read_container(module, file) : SC_TRIED_MISSING;
        if (file && outcome != SC_TRIED_SERVES && sc_span_ends_with(whole, ".apk"))
            outcome = read_entries(module, path);
        sc_binary_note(sc_module_binary(module), path, outcome, NULL);
    }
    free(path);
}

static void try_tree(sc_module *module, const char *root)
{
    sc_span path = module->key.path;
    try_container(module, sc_path_below(root, path.data));
    char *apk = sc_path_apk_of_vdex(path);
    if (apk)
        try_container(module, sc_path_below(root, apk));
    free(apk);
}

// A build calls its APK otherwise than the device does, so only the recorded methods can vouch for
// one. Any other container must have the recorded name.
static void try_symdirs(sc_module *module)
{
    sc_span container = module->key.path;
    sc_span entry = {0};
    sc_span_split(container, "!/", &container, &entry);
    bool is_from_apk =
        sc_span_ends_with(container, ".apk") || sc_span_ends_with(container, ".vdex");
    const sc_text_list *paths = &sc_finder_symdirs(module->owner->finder)->dex_containers;
    for (size_t i = 0; i < paths->count && !module->images.count; i++) {
        sc_span path = sc_span_of(paths->items[i]);
        if ((is_from_apk && sc_span_ends_with(path, ".apk")) ||
            sc_span_equal(sc_span_base_name(path), sc_span_base_name(container)))
            try_container(module, entry.size ? sc_format("%s!/%s", path.data, entry.data)
                                             : sc_span_copy(path));
    }
}

static void search(sc_module *module)
{
    const sc_modules *modules = module->owner;
    if (sc_span_starts_with(module->key.path, "dexfile_in_memory"))
        return;
    if (modules->root)
        try_tree(module, modules->root->path);
    if (modules->is_from_host)
        try_tree(module, "");
    if (module->file->symbol_count && !module->images.count)
        try_symdirs(module);
}

const sc_placed_dex *sc_dex_files_at(sc_module *module, uint64_t offset,
                                     const sc_dex_method **out_method)
{
    if (sc_once_begin(&module->code_once)) {
        search(module);
        sc_once_end(&module->code_once);
    }
    for (size_t i = 0; i < module->images.count; i++) {
        const sc_placed_dex *placed = module->images.items[i];
        *out_method = sc_dex_find(placed->dex, offset - placed->shift);
        if (*out_method)
            return placed;
    }
    return NULL;
}
