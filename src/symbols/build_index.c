#include "symbols/build_index.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/lines.h"
#include "base/text_file.h"
#include "binary/apk.h"

static void add_path(sc_build_index *index, const sc_build_id *id, const char *path)
{
    uint32_t number = sc_keys_number(&index->ids, id, sizeof *id);
    SC_EXTEND(&index->paths, number + 1);
    sc_indexed_path *entry = SC_ARENA_NEW(&index->arena, sc_indexed_path);
    entry->path = sc_arena_copy_span(&index->arena, sc_span_of(path)).data;
    entry->next = index->paths.items[number];
    index->paths.items[number] = entry;
}

static bool parse_build_id(sc_span text, sc_build_id *out)
{
    if (sc_span_starts_with(text, "0x"))
        text = sc_span_skip(text, 2);
    *out = (sc_build_id){0};
    for (size_t i = 0; i < SC_MIN(text.size / 2, sizeof out->bytes); i++) {
        uint64_t byte;
        if (!sc_span_parse_hex((sc_span){text.data + 2 * i, 2}, &byte))
            return false;
        out->bytes[i] = (uint8_t)byte;
    }
    return text.size && text.size % 2 == 0;
}

static bool add_list_line(sc_build_index *index, const char *folder, sc_span line)
{
    sc_span id_text;
    sc_span relative;
    sc_build_id id;
    if (!sc_span_split(line, "=", &id_text, &relative) ||
        !parse_build_id(sc_span_trim(id_text), &id))
        return false;
    relative = sc_span_trim(relative);
    char *path = sc_format("%s/%.*s", folder, SC_SPAN_ARGS(relative));
    add_path(index, &id, path);
    free(path);
    return true;
}

void sc_build_index_add_list(sc_build_index *index, const char *folder, const sc_log *log)
{
    char *path = sc_format("%s/build_id_list", folder);
    sc_buffer text = {0};
    sc_error *error = sc_file_is_regular(path) ? sc_text_file_read_regular(path, &text) : NULL;
    if (error)
        sc_log_message(log, SC_LOG_WARNING, "%s", error->message);
    sc_error_destroy(error);
    size_t first_bad_line = 0;
    sc_lines lines = sc_lines_of(sc_buffer_span(&text));
    for (sc_span line; sc_lines_next(&lines, &line);) {
        if (!add_list_line(index, folder, line) && !first_bad_line)
            first_bad_line = lines.number;
    }
    if (first_bad_line)
        sc_log_message(log, SC_LOG_WARNING, "%s: line %zu: skipped; write it as 0xBUILD_ID=PATH",
                       path, first_bad_line);
    sc_buffer_deinit(&text);
    free(path);
}

static void add_if_elf(sc_build_index *index, const char *path)
{
    sc_elf *elf = NULL;
    sc_error_destroy(sc_elf_open(path, &elf));
    if (elf && sc_build_id_is_set(sc_elf_build_id(elf)))
        add_path(index, sc_elf_build_id(elf), path);
    sc_elf_close(elf);
}

// Gradle packs the unstripped libraries as "lib.so.dbg", or with symbols alone as "lib.so.sym".
static void add_archive(sc_build_index *index, const char *path)
{
    sc_apk *archive = NULL;
    sc_error_destroy(sc_apk_open(path, &archive));
    size_t count = 0;
    const sc_span *entries = archive ? sc_apk_entries(archive, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!sc_span_contains(sc_span_base_name(entries[i]), ".so"))
            continue;
        char *entry = sc_format("%s!/%s", path, entries[i].data);
        SC_PUSH(&index->archived, sc_arena_copy_span(&index->arena, sc_span_of(entry)).data);
        free(entry);
    }
    sc_apk_close(archive);
}

static void add_file(sc_build_index *index, const char *path)
{
    sc_span whole = sc_span_of(path);
    bool is_apk = sc_span_ends_with(whole, ".apk");
    if (is_apk || sc_span_ends_with(whole, ".vdex") || sc_span_ends_with(whole, ".jar") ||
        sc_span_ends_with(whole, ".dex"))
        SC_PUSH(&index->dex_containers, sc_arena_copy_span(&index->arena, whole).data);
    if (sc_span_is(sc_span_base_name(whole), "mapping.txt"))
        SC_PUSH(&index->mappings, sc_arena_copy_span(&index->arena, whole).data);
    if (is_apk || sc_span_ends_with(whole, ".zip") || sc_span_ends_with(whole, ".aab"))
        add_archive(index, path);
    else
        add_if_elf(index, path);
}

void sc_build_index_add_tree(sc_build_index *index, const char *folder)
{
    sc_arena arena = {0};
    sc_text_list paths = {0};
    sc_error_destroy(sc_folder_list_files(folder, &arena, &paths));
    for (size_t i = 0; i < paths.count; i++)
        add_file(index, paths.items[i]);
    SC_ARRAY_DEINIT(&paths);
    sc_arena_deinit(&arena);
}

const sc_indexed_path *sc_build_index_find(const sc_build_index *index, const sc_build_id *id)
{
    uint32_t number;
    return sc_keys_find(&index->ids, id, sizeof *id, &number) ? index->paths.items[number] : NULL;
}

void sc_build_index_deinit(sc_build_index *index)
{
    sc_keys_deinit(&index->ids);
    SC_ARRAY_DEINIT(&index->paths);
    SC_ARRAY_DEINIT(&index->archived);
    SC_ARRAY_DEINIT(&index->dex_containers);
    SC_ARRAY_DEINIT(&index->mappings);
    sc_arena_deinit(&index->arena);
}
