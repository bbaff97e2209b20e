// The inside of a recording's modules, for the other files of this folder.
#ifndef SC_SYMBOLS_MODULE_H
#define SC_SYMBOLS_MODULE_H

#include "base/map.h"
#include "binary/elf/layout.h"
#include "recording/info.h"
#include "recording/mmap.h"
#include "symbols/address.h"
#include "symbols/finder_state.h"

#define SC_KERNEL_NAME "[kernel.kallsyms]"

typedef struct sc_modules sc_modules;
typedef struct sc_kernel sc_kernel;
typedef struct sc_kernel_map sc_kernel_map;
typedef struct sc_dex_methods sc_dex_methods;
typedef struct sc_code_log sc_code_log;
typedef struct sc_placed_dex sc_placed_dex;
typedef struct sc_go_table sc_go_table;

// What tells one module from another.
typedef struct {
    sc_span path; // Terminated once it is a module's.
    sc_build_id build_id;
    sc_binary_kind kind;
    uint64_t instance; // The inode of a user's file; the address of a part of the kernel.
} sc_module_key;

// Whatever is costly waits until an address in the module is resolved: most never are.
//
// The replay sets no field once the module has been mapped. Workers run behind it by any distance,
// so what they saw would depend on timing: a change takes a new module, and new mappings.
struct sc_module {
    sc_module_key key;
    sc_modules *owner;
    const sc_recorded_file *file; // May be NULL.
    uint32_t pid;                 // The first to map it.
    bool is_generated;            // Holds code that was compiled at run time.
    bool is_volatile;
    bool may_be_on_host;
    bool is_one_function;      // Each of its mappings is the function that its path names.
    bool is_followed;          // Each of its mappings is an entry of its jitdump.
    bool has_text;             // Has been mapped as a file's code. For the replay alone.
    sc_kernel_map *kernel_map; // For the kernel and its modules.
    const char *jitdump_path;  // May be NULL.

    sc_once once; // Guards the two below.
    const sc_binary *binary;
    sc_name_cache *recorded_names; // One for each symbol of `file`.

    sc_once names_once;
    sc_symbol_table *perf_map;
    _Atomic(sc_error *) perf_map_fault; // Told only when a name is needed.

    sc_once code_once; // Guards those below, of which a module has one at most.
    const sc_code_log *code_log;
    const sc_go_table *go_table;
    SC_ARRAY(const sc_placed_dex *) images;
};

// A process that has mapped a jitdump.
typedef struct {
    sc_module *module;   // That of its generated code from then on.
    size_t mapped_count; // Of the entries, if they are followed.
} sc_logged_process;

// The build ids that the recording lists for a path.
typedef struct {
    sc_build_id build_id;
    bool has_several_ids;
} sc_path_ids;

struct sc_modules {
    sc_finder *finder;
    const sc_recording_info *info;
    const sc_root *root;
    int64_t recorded_ns; // 0 for a pipe.
    const sc_recorder *recorder;
    bool is_from_host;
    bool has_symbol_maps;
    sc_index files_by_path; // Of `info->files`.
    sc_kernel *kernel;
    sc_dex_methods *dex_methods;

    // These belong to the thread that replays.
    sc_keys id_paths;
    SC_ARRAY(sc_path_ids) ids; // By the number of the path.
    SC_ARRAY(sc_module *) list;
    sc_index index;
    SC_ARRAY(sc_logged_process) logged;
    sc_map logged_of_pid;
    sc_arena arena;
};

// The one module with this key. Only for the thread that replays. `out_is_new` may be NULL.
SC_NEVER_NULL sc_module *sc_modules_get(sc_modules *modules, sc_module_key key, uint32_t pid,
                                        bool *out_is_new);
// What simpleperf stored about a path, or NULL.
const sc_recorded_file *sc_modules_stored_file(const sc_modules *modules, sc_span path);
// The key of a path, with what the recording says about it.
sc_module_key sc_modules_key(const sc_modules *modules, sc_span path, sc_binary_kind kind);

// Among aliases, the name that the recording's own tools would print.
static inline sc_precedence sc_modules_precedence(const sc_modules *modules)
{
    return modules->recorder->symbols.prefers_public_alias ? SC_PREFER_PUBLIC_ALIAS
                                                           : SC_PREFER_LAST_ALIAS;
}

SC_NEVER_NULL const sc_binary *sc_module_binary(sc_module *module);
// The binary of one range of the JIT cache that the module stands for.
SC_NEVER_NULL const sc_binary *sc_module_range_binary(const sc_module *cache,
                                                      const sc_recorded_file *range);
sc_mapping sc_module_mapping(sc_module *module, uint64_t start, uint64_t size,
                             uint64_t file_offset);

// A symbol from any source. `name` is NULL if there is none.
typedef struct {
    uint64_t vaddr;
    uint64_t size;
    const char *name;
    size_t name_size;     // 0 for a terminated name, whose bytes most lookups need not read.
    sc_name_cache *cache; // May be NULL.
    sc_code_table code;
    const sc_symbol_table *table; // Where it was found, if in one; and by which address.
    uint64_t sought;
} sc_hit;

static inline sc_hit sc_hit_of(uint64_t vaddr, uint64_t size, sc_span name)
{
    return (sc_hit){vaddr, size, name.size ? name.data : "", name.size};
}

static inline sc_span sc_hit_name(sc_hit hit)
{
    return hit.name_size ? (sc_span){hit.name, hit.name_size} : sc_span_of(hit.name);
}

sc_hit sc_hit_in_table(const sc_symbol_table *table, uint64_t vaddr);
sc_hit sc_hit_in_range(const sc_recorded_file *range, uint64_t vaddr);
sc_hit sc_hit_in_recording(sc_module *module, uint64_t vaddr);
sc_hit sc_hit_of_recorded(sc_module *module, size_t index);
// The hit that starts later, or else the first.
sc_hit sc_hit_closer(sc_hit first, sc_hit second);
// Gives `frame` the names, the extent and the code.
void sc_hit_name_frame(const sc_finder *finder, sc_hit hit, sc_frame *frame);

// The addresses that come next are likely to be found as this one was.
static inline void sc_hit_expect_upcoming(sc_hit hit, const sc_address *address)
{
    if (address->upcoming_count)
        sc_symbol_table_prefetch(hit.table, address->upcoming, address->upcoming_count,
                                 hit.sought - address->ip);
}

#endif
