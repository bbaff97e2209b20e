#include "symbols/binary_files.h"

#include "binary/dwarf/source_map.h"
#include "binary/dwarf/split.h"
#include "binary/elf/plt.h"
#include "symbols/companions.h"
#include "symbols/paths.h"

struct sc_binary_files {
    sc_matches local;
    sc_plt_bounds stubs; // Of `local.code`, if there is one.
    struct {
        sc_once once;
        sc_matches matches;
    } fetched[SC_FETCH_KINDS];
    sc_once source_once;
    sc_companion_owner owner;
    sc_source_map *source_map;
};

static bool has_elf_files(const sc_binary *binary)
{
    return binary->kind != SC_BINARY_UNKNOWN && binary->kind != SC_BINARY_DEX &&
           binary->kind != SC_BINARY_SYMBOL_MAP;
}

const sc_matches *sc_binary_local_files(const sc_binary *binary)
{
    sc_binary_search *search = binary->search;
    if (sc_once_begin(&search->once)) {
        search->files = SC_NEW(sc_binary_files);
        if (has_elf_files(binary))
            search->files->local = sc_search_machine(binary);
        if (search->files->local.code)
            search->files->stubs = sc_plt_bounds_of(sc_host_file_elf(search->files->local.code));
        sc_once_end(&search->once);
    }
    return &search->files->local;
}

static const sc_matches *with_fetched(const sc_binary *binary, sc_fetch_kind kind)
{
    sc_binary_files *files = binary->search->files;
    if (sc_once_begin(&files->fetched[kind].once)) {
        files->fetched[kind].matches = files->local;
        sc_search_servers(binary, kind, &files->fetched[kind].matches);
        sc_once_end(&files->fetched[kind].once);
    }
    return &files->fetched[kind].matches;
}

sc_host_file *sc_binary_symbol_file(const sc_binary *binary)
{
    const sc_matches *local = sc_binary_local_files(binary);
    if (local->has_all_symbols)
        return local->symbols;
    sc_host_file *fetched = with_fetched(binary, SC_FETCH_DEBUG_FILE)->symbols;
    return fetched ? fetched : with_fetched(binary, SC_FETCH_CODE_FILE)->symbols;
}

sc_host_file *sc_binary_instruction_file(const sc_binary *binary)
{
    sc_host_file *local = sc_binary_local_files(binary)->code;
    return local ? local : with_fetched(binary, SC_FETCH_CODE_FILE)->code;
}

bool sc_binary_may_have_stub_at(const sc_binary *binary, uint64_t vaddr)
{
    if (!sc_binary_local_files(binary)->code)
        return true;
    sc_plt_bounds stubs = binary->search->files->stubs;
    return stubs.start <= vaddr && vaddr < stubs.end;
}

static sc_host_file *debug_file(const sc_binary *binary)
{
    const sc_matches *local = sc_binary_local_files(binary);
    // A vmlinux is too large to download for its lines alone.
    return local->has_debug_info || binary->kind == SC_BINARY_KERNEL
               ? local->debug
               : with_fetched(binary, SC_FETCH_DEBUG_FILE)->debug;
}

const sc_elf *sc_binary_code_file(const sc_binary *binary)
{
    return sc_host_file_elf(sc_binary_instruction_file(binary));
}

const sc_elf *sc_binary_debug_file(const sc_binary *binary)
{
    return sc_host_file_elf(debug_file(binary));
}

const char *sc_binary_code_path(const sc_binary *binary)
{
    return sc_host_file_path(sc_binary_instruction_file(binary));
}

const char *sc_binary_debug_path(const sc_binary *binary)
{
    return sc_host_file_path(debug_file(binary));
}

typedef struct {
    const sc_elf *elf;
    const sc_elf *shared;
    const sc_companion_owner *owner;
} map_request;

static void fill_map(void *item, const void *context)
{
    const map_request *request = context;
    *(sc_source_map **)item =
        sc_source_map_create(request->elf, request->shared, request->owner->binary->finder->names,
                             sc_companions_of(request->owner));
}

static void deinit_map(void *item)
{
    sc_source_map_destroy(*(sc_source_map **)item);
}

// Each copy of a build has its own places for companions, so copies share a map only if those
// cannot differ. Otherwise the first worker to ask would decide for all.
static sc_source_map *shelved_map(const sc_companion_owner *owner)
{
    static const sc_shelf_kind kind = {sizeof(sc_source_map *), fill_map, deinit_map};
    const sc_elf *elf = sc_host_file_elf(owner->debug);
    if (!elf)
        return NULL;
    map_request request = {elf, sc_companion_find_shared(elf, sc_companions_of(owner)), owner};
    sc_shelf_key key = {
        &kind, elf, {(uintptr_t)request.shared, sc_has_split_units(elf) ? (uintptr_t)owner : 0}};
    return *(sc_source_map *const *)sc_shelf_get(&owner->binary->finder->shelf, key, &request);
}

sc_source_map *sc_binary_source_map(const sc_binary *binary)
{
    const sc_matches *local = sc_binary_local_files(binary);
    sc_binary_files *files = binary->search->files;
    if (sc_once_begin(&files->source_once)) {
        files->owner = (sc_companion_owner){binary->search, debug_file(binary), local->code};
        files->source_map = shelved_map(&files->owner);
        sc_once_end(&files->source_once);
    }
    return files->source_map;
}

sc_dwarf_gaps sc_binary_dwarf_gaps(const sc_binary *binary, uint64_t vaddr)
{
    sc_dwarf_gaps gaps = {0};
    // It is not worth a download that the names did not need.
    const sc_matches *local = sc_binary_local_files(binary);
    if (!local->has_debug_info && (local->has_all_symbols || sc_binary_named_by_recording(binary)))
        return gaps;
    sc_source_map *map = sc_binary_source_map(binary);
    if (!map)
        return gaps;
    (void)sc_source_map_find(map, vaddr, NULL, 0, &gaps.damaged);
    if (!sc_source_map_lacks(map, vaddr, &gaps.missing))
        gaps.missing.path = NULL;
    return gaps;
}

char *sc_binary_vouched_path(const sc_binary *binary)
{
    const sc_root *root = binary->search->identity->root;
    return sc_path_below(root ? root->path : "DIR", binary->path->text);
}

const sc_cfi_table *sc_binary_cfi_table(const sc_binary *binary, sc_cfi_source source)
{
    sc_host_file *code = sc_binary_instruction_file(binary);
    bool is_separate = !code || source == SC_CFI_SEPARATE_DEBUG_FRAME;
    return sc_host_file_cfi_table(is_separate ? debug_file(binary) : code,
                                  source == SC_CFI_SEPARATE_DEBUG_FRAME ? SC_CFI_DEBUG_FRAME
                                                                        : source);
}
