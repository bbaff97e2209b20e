#include "symbols/host_files.h"

#include "base/file.h"
#include "base/once.h"
#include "base/text_file.h"
#include "binary/apk.h"
#include "binary/dwarf/cfi_table.h"
#include "binary/elf/plt.h"
#include "binary/elf/symbols.h"
#include "symbols/host.h"
#include "symbols/paths.h"

typedef struct {
    sc_once once;
    sc_symbol_table *table;
} lazy_table;

struct sc_host_file {
    sc_host_files *owner;
    const char *path;
    // For an entry of an archive, or a range of a JIT cache.
    sc_host_file *container;
    sc_span part;

    sc_once archive_once;
    sc_apk *archive;
    sc_once kallsyms_once;
    sc_kallsyms kallsyms;
    sc_once elf_once;
    sc_host_file *original; // NULL if it is no ELF file. All below is filled in there alone.
    sc_elf *elf;
    lazy_table functions[SC_PREFER_PUBLIC_ALIAS + 1];
    lazy_table plt;
    struct {
        sc_once once;
        sc_cfi_table table;
    } cfi[SC_CFI_SOURCE_COUNT];
};

void sc_host_files_init(sc_host_files *files)
{
    *files = (sc_host_files){0};
    sc_lock_init(&files->lock);
}

void sc_host_files_deinit(sc_host_files *files)
{
    for (size_t i = 0; i < files->files.count; i++) {
        sc_host_file *file = files->files.items[i];
        for (size_t j = 0; j < SC_COUNT(file->cfi); j++)
            sc_cfi_table_deinit(&file->cfi[j].table);
        sc_symbol_table_destroy(file->plt.table);
        for (size_t j = 0; j < SC_COUNT(file->functions); j++)
            sc_symbol_table_destroy(file->functions[j].table);
        sc_elf_close(file->elf);
        sc_apk_close(file->archive);
        sc_symbol_table_destroy(file->kallsyms.table);
        free(file);
    }
    SC_ARRAY_DEINIT(&files->files);
    SC_ARRAY_DEINIT(&files->originals);
    sc_keys_deinit(&files->paths);
    sc_keys_deinit(&files->builds);
    sc_lock_deinit(&files->lock);
}

static sc_host_file *file_at(sc_host_files *files, sc_span path, sc_host_file *container,
                             size_t part_size)
{
    sc_lock_acquire(&files->lock);
    uint32_t number = sc_keys_number(&files->paths, path.data, path.size);
    if (number == files->files.count) {
        sc_host_file *added = SC_NEW(sc_host_file);
        sc_span kept = files->paths.list.items[number];
        added->owner = files;
        added->path = kept.data;
        added->container = container;
        added->part = sc_span_skip(kept, kept.size - part_size);
        SC_PUSH(&files->files, added);
    }
    sc_host_file *file = files->files.items[number];
    sc_lock_release(&files->lock);
    return file;
}

static sc_host_file *plain_file(sc_host_files *files, sc_span path)
{
    char *terminated = sc_span_copy(path);
    bool exists = sc_file_is_regular(terminated) || sc_span_is(path, SC_OWN_VDSO);
    free(terminated);
    return exists ? file_at(files, path, NULL, 0) : NULL;
}

static sc_apk *archive_of(sc_host_file *file)
{
    if (sc_once_begin(&file->archive_once)) {
        sc_error_destroy(sc_apk_open(file->path, &file->archive));
        sc_once_end(&file->archive_once);
    }
    return file->archive;
}

sc_host_file *sc_host_files_find(sc_host_files *files, const char *path)
{
    sc_span whole = sc_span_of(path);
    sc_span outer;
    sc_span part;
    bool is_entry = sc_span_split(whole, "!/", &outer, &part);
    if (!is_entry &&
        !(sc_path_is_jit_range(whole) && sc_span_split_last(whole, ':', &outer, &part)))
        return plain_file(files, whole);
    sc_host_file *container = plain_file(files, outer);
    if (!container) // The entry may have been extracted, into a folder named "app.apk!".
        return plain_file(files, whole);
    if (is_entry && !(archive_of(container) && sc_apk_has(container->archive, part)))
        return plain_file(files, whole);
    return file_at(files, whole, container, part.size);
}

const char *sc_host_file_path(const sc_host_file *file)
{
    return file->path;
}

static bool is_archive_entry(const sc_host_file *file)
{
    return file->container && file->part.data[-1] == '/';
}

sc_error *sc_host_file_read(sc_host_file *file, sc_buffer *out)
{
    return is_archive_entry(file) ? sc_apk_read(file->container->archive, file->part, out)
                                  : sc_file_read_regular(file->path, out);
}

const sc_kallsyms *sc_host_file_kallsyms(sc_host_file *file)
{
    if (sc_once_begin(&file->kallsyms_once)) {
        sc_buffer text = {0};
        sc_error_destroy(sc_text_file_read_regular(file->path, &text));
        file->kallsyms = sc_kallsyms_parse(sc_buffer_span(&text));
        sc_buffer_deinit(&text);
        sc_once_end(&file->kallsyms_once);
    }
    return &file->kallsyms;
}

static sc_error *open_elf(sc_host_file *file)
{
    if (is_archive_entry(file))
        return sc_apk_open_elf(file->container->archive, file->part, &file->elf);
    if (strcmp(file->path, SC_OWN_VDSO) == 0)
        return sc_elf_open_bytes(file->path, sc_host_vdso(), &file->elf);
    sc_span range = file->part;
    uint64_t begin;
    uint64_t end;
    if (sc_span_parse_u64(sc_span_next_field(&range, '-'), &begin) &&
        sc_span_parse_u64(range, &end))
        return sc_elf_open_part(file->path, file->container->path, begin, end - begin, &file->elf);
    return sc_elf_open(file->path, &file->elf);
}

// Stripping keeps the build id, so the sections must agree as well.
static sc_host_file *first_of_build(sc_host_file *file)
{
    if (!sc_build_id_is_set(sc_elf_build_id(file->elf)))
        return file;
    sc_buffer key = {0};
    sc_buffer_add_bytes(&key, sc_elf_build_id(file->elf), sizeof(sc_build_id));
    size_t count;
    const sc_elf_section *sections = sc_elf_sections(file->elf, &count);
    for (size_t i = 0; i < count; i++)
        sc_buffer_printf(&key, "%.64s %zu ", sections[i].name, sections[i].bytes.size);

    sc_host_files *files = file->owner;
    sc_lock_acquire(&files->lock);
    uint32_t number = sc_keys_number(&files->builds, key.items, key.count);
    if (number == files->originals.count)
        SC_PUSH(&files->originals, file);
    sc_host_file *first = files->originals.items[number];
    sc_lock_release(&files->lock);
    sc_buffer_deinit(&key);
    return first;
}

static sc_host_file *original_of(sc_host_file *file)
{
    if (file && sc_once_begin(&file->elf_once)) {
        sc_error_destroy(open_elf(file));
        file->original = file->elf ? first_of_build(file) : NULL;
        if (file->original != file) {
            sc_elf_close(file->elf);
            file->elf = NULL;
        }
        sc_once_end(&file->elf_once);
    }
    return file ? file->original : NULL;
}

const sc_elf *sc_host_file_elf(sc_host_file *file)
{
    file = original_of(file);
    return file ? file->elf : NULL;
}

const sc_symbol_table *sc_host_file_functions(sc_host_file *file, sc_precedence precedence)
{
    file = original_of(file);
    if (!file)
        return NULL;
    lazy_table *functions = &file->functions[precedence];
    if (sc_once_begin(&functions->once)) {
        functions->table = sc_elf_load_functions(file->elf, precedence);
        sc_once_end(&functions->once);
    }
    return functions->table;
}

const sc_symbol_table *sc_host_file_plt(sc_host_file *file)
{
    file = original_of(file);
    if (!file)
        return NULL;
    if (sc_once_begin(&file->plt.once)) {
        file->plt.table = sc_plt_load(file->elf);
        sc_once_end(&file->plt.once);
    }
    return file->plt.table;
}

const sc_cfi_table *sc_host_file_cfi_table(sc_host_file *file, sc_cfi_source source)
{
    file = original_of(file);
    if (!file)
        return NULL;
    sc_cfi_table *table = &file->cfi[source].table;
    if (sc_once_begin(&file->cfi[source].once)) {
        if (source == SC_CFI_EH_FRAME)
            sc_cfi_table_init_eh_frame(table, file->elf);
        else if (source == SC_CFI_MINI_DEBUG_FRAME)
            sc_cfi_table_init_debug_frame(table, sc_elf_mini_debug_info(file->elf));
        else
            sc_cfi_table_init_debug_frame(table, file->elf);
        sc_once_end(&file->cfi[source].once);
    }
    return table;
}
