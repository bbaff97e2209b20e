#include "symbols/search.h"

#include <zlib.h>

#include "base/cursor.h"
#include "base/file.h"
#include "binary/elf/layout.h"
#include "platform/environment.h"
#include "platform/paths.h"
#include "symbols/host.h"
#include "symbols/paths.h"

#define DELETED " (deleted)"

// What makes a file acceptable.
typedef enum {
    SAME_BUILD_ID, // Where there is none, the file must have none.
    GIVEN_BY_USER, // Its place vouches for it.
    SAME_FILE,     // It is still the file that was mapped.
    SAME_CHECKSUM, // That of .gnu_debuglink.
} proof;

typedef struct {
    const sc_binary *binary;
    const sc_binary_identity *identity;
    sc_finder *finder;
    const char *path;
    const char *slash; // What joins a folder to `path`.
    uint32_t link_checksum;
    sc_matches found;
} search;

static uint64_t section_size(sc_host_file *file, const char *name)
{
    const sc_elf_section *section =
        file ? sc_elf_section_named(sc_host_file_elf(file), name) : NULL;
    return section ? section->bytes.size : 0;
}

static bool has_debug_info(sc_host_file *file)
{
    return file && sc_elf_debug_section(sc_host_file_elf(file), "info", NULL);
}

static bool has_more_symbols(sc_host_file *file, sc_host_file *other)
{
    static const char *const best_first[] = {".symtab", ".gnu_debugdata", ".dynsym"};
    for (size_t i = 0; other && i < SC_COUNT(best_first); i++) {
        uint64_t size = section_size(file, best_first[i]);
        uint64_t other_size = section_size(other, best_first[i]);
        if (size != other_size)
            return size > other_size;
    }
    return !other;
}

static bool has_more_debug_info(sc_host_file *file, sc_host_file *other)
{
    if (has_debug_info(file) != has_debug_info(other))
        return has_debug_info(file);
    uint64_t frames = section_size(file, ".debug_frame");
    uint64_t other_frames = section_size(other, ".debug_frame");
    if (!frames != !other_frames)
        return frames > 0;
    return has_more_symbols(file, other);
}

static void accept(sc_matches *found, sc_host_file *file)
{
    const sc_elf *elf = sc_host_file_elf(file);
    found->build_id = *sc_elf_build_id(elf);
    if (!found->code && sc_elf_holds_code(elf))
        found->code = file;
    if (has_more_symbols(file, found->symbols))
        found->symbols = file;
    if (has_more_debug_info(file, found->debug))
        found->debug = file;
    found->has_all_symbols = section_size(found->symbols, ".symtab") > 0;
    found->has_debug_info = has_debug_info(found->debug);
}

static sc_outcome judge(const search *state, sc_host_file *file, proof needed)
{
    const sc_elf *elf = sc_host_file_elf(file);
    if (!elf)
        return file ? SC_TRIED_UNREADABLE : SC_TRIED_MISSING;
    bool has_id = sc_build_id_is_set(&state->found.build_id);
    if (needed == SAME_BUILD_ID && !has_id && sc_build_id_is_set(sc_elf_build_id(elf)))
        return SC_TRIED_NO_BUILD_ID;
    if (needed == SAME_BUILD_ID || has_id)
        return sc_build_id_equal(sc_elf_build_id(elf), &state->found.build_id)
                   ? SC_TRIED_MATCHES
                   : SC_TRIED_OTHER_BUILD;
    sc_span bytes = sc_elf_bytes(elf);
    bool is_proven = needed == GIVEN_BY_USER;
    if (needed == SAME_CHECKSUM)
        is_proven = crc32_z(0, (const Bytef *)bytes.data, bytes.size) == state->link_checksum;
    if (needed == SAME_FILE)
        is_proven = state->identity->may_be_on_host &&
                    sc_host_file_is_unchanged(sc_host_file_path(file), state->identity->inode,
                                              state->identity->recorded_ns);
    return is_proven ? SC_TRIED_MATCHES : SC_TRIED_OTHER_FILE;
}

SC_PRINTF(3, 4) static sc_outcome try_path(search *state, proof needed, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *path = sc_vformat(format, arguments);
    va_end(arguments);
    sc_host_file *file = sc_host_files_find(&state->finder->files, path);
    sc_outcome outcome = judge(state, file, needed);
    const sc_elf *elf = sc_host_file_elf(file);
    sc_binary_note(state->binary, path, outcome, elf ? sc_elf_build_id(elf) : NULL);
    state->found.saw_a_file |= file != NULL;
    if (outcome == SC_TRIED_MATCHES)
        accept(&state->found, file);
    free(path);
    return outcome;
}

char *sc_perf_cache_path(const char *key, const sc_build_id *id)
{
    sc_build_id_text text = sc_build_id_format_unpadded(id);
    const char *chosen = sc_os_variable("PERF_BUILDID_DIR");
    const char *home = sc_os_variable(SC_OS_HOME_VARIABLE);
    char *cache = chosen ? sc_format("%s", chosen) : sc_format("%s/.debug", home ? home : "");
    char *path = key ? sc_format("%s/%s/%s", cache, key, text.hex)
                     : sc_format("%s/.build-id/%.2s/%s", cache, text.hex, text.hex + 2);
    free(cache);
    return path;
}

static void try_given_vmlinux(search *state)
{
    const char *path = state->finder->options->vmlinux;
    if (path && try_path(state, GIVEN_BY_USER, "%s", path) == SC_TRIED_OTHER_BUILD)
        sc_log_message(state->finder->log, SC_LOG_WARNING,
                       "%s: not used, as it is not the recorded kernel; give the vmlinux with "
                       "build id %s",
                       path, sc_build_id_format_unpadded(&state->found.build_id).hex);
}

static void try_kernel_places(search *state)
{
    try_given_vmlinux(state);
    if (!sc_build_id_is_set(&state->found.build_id))
        return;
    if (state->identity->root)
        try_path(state, SAME_BUILD_ID, "%s/vmlinux", state->identity->root->path);
    const char *release = state->identity->os_release ? state->identity->os_release->text : "";
    if (!*release)
        return;
    try_path(state, SAME_BUILD_ID, SC_DEBUG_FOLDER "/boot/vmlinux-%s", release);
    try_path(state, SAME_BUILD_ID, SC_DEBUG_FOLDER "/lib/modules/%s/vmlinux", release);
    try_path(state, SAME_BUILD_ID, "/lib/modules/%s/build/vmlinux", release);
    try_path(state, SAME_BUILD_ID, "/boot/vmlinux-%s", release);
}

// A module that was loaded from x.ko.xz may be at hand as x.ko, as it is in debug packages.
static void try_unpacked_module(search *state, proof needed, const char *system, const char *folder)
{
    sc_span plain;
    sc_span suffix;
    if (state->binary->kind == SC_BINARY_KERNEL_MODULE && *state->path == '/' &&
        sc_span_split_last(sc_span_of(state->path), '.', &plain, &suffix) &&
        sc_span_ends_with(plain, ".ko"))
        try_path(state, needed, "%s%s%.*s", system, folder, SC_SPAN_ARGS(plain));
}

static void try_root(search *state, const char *root)
{
    try_path(state, GIVEN_BY_USER, "%s%s%s", root, state->slash, state->path);
    if (strcmp(state->path, state->binary->path->text) != 0)
        try_path(state, GIVEN_BY_USER, "%s%s%s", root, state->slash, state->binary->path->text);
    try_unpacked_module(state, GIVEN_BY_USER, root, "");
    const char *name = strrchr(state->path, '/');
    if (name && name != state->path)
        try_path(state, SAME_BUILD_ID, "%s%s", root, name);
}

static void try_index(search *state, const sc_build_index *index)
{
    for (const sc_indexed_path *entry = sc_build_index_find(index, &state->found.build_id); entry;
         entry = entry->next)
        try_path(state, SAME_BUILD_ID, "%s", entry->path);
}

static void try_perf_cache(search *state)
{
    char *entry = sc_perf_cache_path(NULL, &state->found.build_id);
    bool is_vdso = sc_span_starts_with(sc_span_of(state->path), "[vdso");
    if (sc_file_is_folder(entry)) {
        try_path(state, SAME_BUILD_ID, "%s/%s", entry, is_vdso ? "vdso" : "elf");
        try_path(state, SAME_BUILD_ID, "%s/debug", entry);
    } else {
        try_path(state, SAME_BUILD_ID, "%s", entry);
    }
    free(entry);
}

// `system` is the top of a file system: "" for this machine's own.
static void try_debug_folder(search *state, const char *system)
{
    sc_build_id_text id = sc_build_id_format_unpadded(&state->found.build_id);
    try_path(state, SAME_BUILD_ID, "%s" SC_DEBUG_FOLDER "/.build-id/%.2s/%s.debug", system, id.hex,
             id.hex + 2);
    if (*state->path == '/')
        try_path(state, SAME_BUILD_ID, "%s" SC_DEBUG_FOLDER "%s", system, state->path);
    try_unpacked_module(state, SAME_BUILD_ID, system, SC_DEBUG_FOLDER);
}

static void try_debug_link(search *state, const char *system)
{
    const sc_elf *code = sc_host_file_elf(state->found.code);
    const sc_elf_section *link = code ? sc_elf_section_named(code, ".gnu_debuglink") : NULL;
    if (!link || state->found.has_debug_info)
        return;
    sc_cursor cursor = sc_cursor_of(link->bytes);
    sc_span name = sc_cursor_cstring(&cursor);
    sc_cursor_skip(&cursor, 3 - name.size % 4);
    state->link_checksum = sc_cursor_u32(&cursor);
    // A name with a root could join a folder of "/" to make a remote path.
    if (cursor.overran ||
        (!*system && (sc_os_is_remote(state->path) || sc_os_root_size(name.data))))
        return;
    char *folder = sc_path_beside(state->path, "");
    const char *slash = *system ? state->slash : "";
    try_path(state, SAME_CHECKSUM, "%s%s%s%s", system, slash, folder, name.data);
    try_path(state, SAME_CHECKSUM, "%s%s%s.debug/%s", system, slash, folder, name.data);
    try_path(state, SAME_CHECKSUM, "%s" SC_DEBUG_FOLDER "%s%s%s", system, state->slash, folder,
             name.data);
    free(folder);
}

// Returns the top of the container's file system if the binary is there, to be freed; or NULL.
static char *try_host_path(search *state)
{
    uint32_t pid = state->identity->pid;
    bool has_id = sc_build_id_is_set(&state->found.build_id);
    if ((state->found.code && !has_id) || sc_os_is_remote(state->path))
        return NULL;
    if (try_path(state, SAME_FILE, "%s", state->path) == SC_TRIED_MATCHES || !pid ||
        *state->path != '/')
        return NULL;
    char *container = sc_format("/proc/%u/root", pid);
    if (try_path(state, SAME_FILE, "%s%s", container, state->path) == SC_TRIED_MATCHES)
        return container;
    free(container);
    return NULL;
}

static void try_own_vdso(search *state)
{
    if (sc_build_id_is_set(&state->found.build_id) || state->identity->may_be_on_host)
        try_path(state, GIVEN_BY_USER, SC_OWN_VDSO);
}

static void try_archives(search *state, const sc_build_index *index)
{
    const char *name = sc_span_base_name(sc_span_of(state->path)).data;
    for (size_t i = 0; i < index->archived.count; i++) {
        const char *path = index->archived.items[i];
        if (!(state->found.code && state->found.has_debug_info) &&
            sc_span_starts_with(sc_span_base_name(sc_span_of(path)), name))
            try_path(state, SAME_BUILD_ID, "%s", path);
    }
}

static void try_by_build_id(search *state)
{
    try_index(state, sc_finder_symdirs(state->finder));
    if (state->identity->root)
        try_index(state, &state->identity->root->listed);
    try_perf_cache(state);
    try_archives(state, sc_finder_symdirs(state->finder));
}

static search start_search(const sc_binary *binary, sc_matches found)
{
    // The kernel adds this to the path of a file that was removed or replaced before it was mapped.
    sc_span plain = sc_name_span(binary->path);
    if (sc_span_ends_with(plain, DELETED))
        plain.size -= strlen(DELETED);
    const char *path = sc_name_of(binary->search->finder->names, plain)->text;
    return (search){binary, binary->search->identity, binary->search->finder,
                    path,   *path == '/' ? "" : "/",  .found = found};
}

static void note_winner(const search *state)
{
    sc_host_file *file = state->found.symbols;
    if (file)
        sc_binary_note(state->binary, sc_host_file_path(file),
                       state->found.has_all_symbols ? SC_TRIED_SERVES : SC_TRIED_SERVES_STRIPPED,
                       &state->found.build_id);
}

sc_matches sc_search_machine(const sc_binary *binary)
{
    search state = start_search(binary, (sc_matches){.build_id = binary->build_id});
    const char *root = state.identity->root ? state.identity->root->path : NULL;
    bool is_file = *state.path != '[' && !sc_path_is_anonymous(sc_name_span(binary->path));
    char *container = NULL;
    if (binary->kind == SC_BINARY_KERNEL)
        try_kernel_places(&state);
    if (root && (is_file || sc_build_id_is_set(&binary->build_id)))
        try_root(&state, root);
    if (is_file)
        container = try_host_path(&state);
    else if (strcmp(state.path, "[vdso]") == 0)
        try_own_vdso(&state);

    bool has_id = sc_build_id_is_set(&state.found.build_id);
    if (has_id)
        try_by_build_id(&state);
    const char *systems[] = {root, container, ""};
    for (size_t i = 0; i < SC_COUNT(systems); i++) {
        if (systems[i] && has_id)
            try_debug_folder(&state, systems[i]);
        if (systems[i])
            try_debug_link(&state, systems[i]);
    }
    free(container);
    note_winner(&state);
    return state.found;
}

void sc_search_servers(const sc_binary *binary, sc_fetch_kind kind, sc_matches *matches)
{
    const char *urls = sc_debuginfod_urls();
    if (!urls || !sc_build_id_is_set(&matches->build_id))
        return;
    search state = start_search(binary, *matches);
    char *path =
        sc_debuginfod_fetch(&state.finder->debuginfod, kind,
                            sc_build_id_format_unpadded(&matches->build_id).hex, state.finder->log);
    if (path)
        try_path(&state, SAME_BUILD_ID, "%s", path);
    else
        sc_binary_note(binary, urls, SC_TRIED_MISSING, NULL);
    free(path);
    note_winner(&state);
    *matches = state.found;
}
