#include "collect/archive_files.h"

#include "analysis/source/paths.h"
#include "base/file.h"
#include "binary/elf/elf.h"
#include "collect/cache_folder.h"
#include "collect/libraries.h"
#include "collect/wanted.h"
#include "platform/paths.h"
#include "symbols/binary.h"
#include "symbols/binary_files.h"
#include "symbols/paths.h"

// A file that matched a binary.
typedef struct {
    const char *path;
    bool is_elf;
    sc_build_id id;
    uint64_t size;
} match;

typedef SC_ARRAY(match) match_list;

// Frees `entry`. False if that place is taken.
static bool add(sc_archive_files *files, sc_archive_file file, char *entry)
{
    size_t known = files->entries.list.count;
    bool is_new = sc_keys_number(&files->entries, entry, strlen(entry)) == known;
    free(entry);
    if (is_new) {
        file.entry = files->entries.list.items[known].data;
        SC_PUSH(&files->list, file);
    }
    return is_new;
}

static bool add_file(sc_archive_files *files, const char *source, char *entry)
{
    return add(files, (sc_archive_file){source}, entry);
}

// "app.apk" for "app.apk!/lib/x.so". It lasts as long as `files`.
static const char *container_of(sc_archive_files *files, sc_span path)
{
    sc_span container;
    sc_span member;
    bool is_member = sc_span_split(path, "!/", &container, &member);
    return sc_arena_copy_span(&files->arena, is_member ? container : path).data;
}

static const char *base_name(const char *path)
{
    return sc_span_base_name(sc_span_of(path)).data;
}

// A file from another binary_cache keeps its place.
static void add_at_own_path(sc_archive_files *files, const char *source)
{
    sc_span cache;
    sc_span place;
    bool is_cached = sc_span_split(sc_span_of(source), "binary_cache/", &cache, &place);
    add_file(files, source, sc_source_path_below("", is_cached ? place.data : source));
}

// The place of the binary itself, to be freed; or NULL if its path is not one to follow.
static char *entry_of(const sc_binary *binary)
{
    const char *path = binary->path->text;
    if (binary->kind == SC_BINARY_KERNEL)
        return sc_cache_entry("", "vmlinux", &binary->build_id);
    if (sc_wanted_is_file(sc_name_span(binary->path)))
        return sc_cache_entry("", path, &binary->build_id);
    if (!sc_build_id_is_set(&binary->build_id))
        return NULL;
    return sc_cache_entry("", strcmp(path, "[vdso]") == 0 ? "vdso" : "elf", &binary->build_id);
}

// The largest goes first and so keeps its name, after which a .dwp is called. But of two lists of
// the kernel's symbols, perf's stored one goes last: it may be of another boot.
static int by_merit(const void *left, const void *right)
{
    const match *a = left;
    const match *b = right;
    int order = !!strstr(a->path, "[kernel.kallsyms]/") - !!strstr(b->path, "[kernel.kallsyms]/");
    if (!order)
        order = (a->size < b->size) - (a->size > b->size);
    return order ? order : strcmp(a->path, b->path);
}

static match_list matches_of(sc_archive_files *files, const sc_binary *binary)
{
    match_list matches = {0};
    size_t count;
    const sc_attempt *attempts = sc_binary_attempts(binary, &count);
    for (size_t i = 0; i < count; i++) {
        const char *path = container_of(files, sc_name_span(attempts[i].path));
        sc_os_status status;
        if (attempts[i].outcome < SC_TRIED_MATCHES || !sc_file_is_regular(path) ||
            !sc_os_status_of(path, &status))
            continue;
        sc_library library = {0};
        bool is_elf = sc_library_inspect(path, &library);
        SC_PUSH(&matches, (match){path, is_elf, library.id, status.size});
    }
    SC_SORT(&matches, by_merit);
    return matches;
}

// One build is often found at its own path and again in perf's cache.
static bool is_new_build(sc_archive_files *files, const match *file)
{
    char *key = sc_format("%s %ju", sc_build_id_format(&file->id).hex, (uintmax_t)file->size);
    size_t known = files->builds.list.count;
    bool is_new = sc_keys_number(&files->builds, key, strlen(key)) == known;
    free(key);
    return is_new || !sc_build_id_is_set(&file->id);
}

// A debug link or a .dwp is sought beside the binary by name, and the rest by build id.
static void add_beside(sc_archive_files *files, const match *file, const char *entry)
{
    const char *name = base_name(file->path);
    if (strcmp(name, "elf") == 0) // As in perf's cache.
        name = base_name(entry);
    sc_buffer place = {0};
    sc_buffer_add(&place, (sc_span){entry, (size_t)(base_name(entry) - entry)});
    while (!add_file(files, file->path, sc_format("%s%s", sc_buffer_text(&place), name))) {
        // Two units may share a name, and each is also sought at the path that it was built at.
        if (sc_span_ends_with(sc_span_of(name), ".dwo")) {
            add_at_own_path(files, file->path);
            break;
        }
        sc_buffer_add_text(&place, ".debug/");
    }
    sc_buffer_deinit(&place);
}

// Whatever a build called its APK, it is sought where the device had it.
static void add_container(sc_archive_files *files, const sc_binary *binary, const char *source)
{
    const char *recorded = container_of(files, sc_name_span(binary->path));
    char *apk = sc_span_ends_with(sc_span_of(source), ".apk")
                    ? sc_path_apk_of_vdex(sc_span_of(recorded))
                    : NULL;
    add_file(files, source, sc_source_path_below("", apk ? apk : recorded));
    free(apk);
}

static void add_match(sc_archive_files *files, const sc_binary *binary, const match *file,
                      const char *entry)
{
    if (binary->kind == SC_BINARY_SYMBOL_MAP)
        add_file(files, file->path, sc_format("%s", base_name(file->path)));
    else if (binary->kind == SC_BINARY_KERNEL && !file->is_elf)
        add_file(files, file->path, sc_cache_entry("", "kallsyms", &binary->build_id));
    else if (!file->is_elf)
        add_container(files, binary, file->path);
    else if (entry && is_new_build(files, file))
        add_beside(files, file, entry);
}

static const char *code_path_of(const sc_binary *binary)
{
    if (binary->kind != SC_BINARY_ELF)
        return NULL;
    sc_host_file *code = sc_binary_local_files(binary)->code;
    return code ? sc_host_file_path(code) : NULL;
}

static void add_binary(sc_archive_files *files, const sc_binary *binary)
{
    match_list matches = matches_of(files, binary);
    char *entry = entry_of(binary);
    size_t attempt_count;
    sc_binary_attempts(binary, &attempt_count);
    const char *code = entry && attempt_count ? code_path_of(binary) : NULL;
    // Without a build id, only its place vouches for a file.
    bool is_placed = code && !sc_build_id_is_set(&binary->build_id) && sc_file_is_regular(code);
    if (is_placed)
        add_file(files, code, sc_format("%s", entry));
    else if (code && !matches.count)
        add(files, (sc_archive_file){.bytes = sc_elf_bytes(sc_binary_code_file(binary))},
            sc_format("%s", entry));
    for (size_t i = 0; i < matches.count; i++)
        if (is_placed && strcmp(matches.items[i].path, code) == 0)
            is_new_build(files, &matches.items[i]);
        else
            add_match(files, binary, &matches.items[i], entry);
    free(entry);
    SC_ARRAY_DEINIT(&matches);
}

static int by_path(const void *left, const void *right)
{
    const sc_binary *a = *(const sc_binary *const *)left;
    const sc_binary *b = *(const sc_binary *const *)right;
    int order = strcmp(a->path->text, b->path->text);
    return order ? order : memcmp(&a->build_id, &b->build_id, sizeof a->build_id);
}

void sc_archive_files_add_binaries(sc_archive_files *files, sc_finder *finder)
{
    sc_binary_list binaries = sc_finder_list_binaries(finder);
    SC_SORT(&binaries, by_path);
    for (size_t i = 0; i < binaries.count; i++)
        add_binary(files, binaries.items[i]);
    SC_ARRAY_DEINIT(&binaries);
}

void sc_archive_files_add_source(sc_archive_files *files, const char *source,
                                 const char *recorded_path)
{
    add_file(files, source, sc_source_path_below(SC_ARCHIVED_SOURCES, recorded_path));
}

void sc_archive_files_deinit(sc_archive_files *files)
{
    SC_ARRAY_DEINIT(&files->list);
    sc_keys_deinit(&files->entries);
    sc_keys_deinit(&files->builds);
    sc_arena_deinit(&files->arena);
}
