// The inside of the finder, for the other files of this folder.
#ifndef SC_SYMBOLS_FINDER_STATE_H
#define SC_SYMBOLS_FINDER_STATE_H

#include "binary/kallsyms.h"
#include "symbols/binary.h"
#include "symbols/build_index.h"
#include "symbols/debuginfod.h"
#include "symbols/host_files.h"
#include "symbols/shelf.h"
#include "symbols/symbol_options.h"

typedef struct sc_finder sc_finder;

// A folder that mirrors the recorded machine's: --symfs, or a binary_cache.
typedef struct {
    const char *path;
    sc_build_index listed; // By its build_id_list.
} sc_root;

// Everything that decides which files stand for a binary. It has no padding, so it can be a key.
typedef struct {
    const sc_name *path;
    const sc_root *root;       // May be NULL.
    const sc_name *os_release; // Set for the kernel and modules of a Linux perf recording.
    // Without a build id, these tell whether this machine's file is the one that was mapped.
    uint64_t inode;
    int64_t recorded_ns;
    uint32_t may_be_on_host;
    sc_build_id build_id;
    uint32_t kind; // An sc_binary_kind.
    uint32_t pid;  // Of a process that mapped it in a container that is still running, or 0.
} sc_binary_identity;

typedef struct sc_binary_files sc_binary_files;

struct sc_binary_search {
    sc_binary binary;
    sc_finder *finder;
    const sc_binary_identity *identity;
    atomic_bool named_by_recording;
    atomic_bool has_warned_of_damage;
    sc_once once;
    sc_binary_files *files;        // NULL until they are looked for.
    SC_ARRAY(sc_attempt) attempts; // Guarded by the finder's lock.
};

struct sc_finder {
    const sc_symbol_options *options;
    sc_names *names;
    const sc_log *log;
    const sc_binary *unknown;
    sc_kallsyms given_kallsyms;
    sc_once symdirs_once;
    sc_build_index symdirs;
    sc_host_files files;
    sc_shelf shelf;
    sc_debuginfod debuginfod;

    sc_lock lock; // Guards all below.
    sc_keys identities;
    SC_ARRAY(sc_binary_search *) binaries; // By the number of the identity.
    sc_keys root_paths;
    SC_ARRAY(sc_root *) roots; // By the number of the path.
    sc_arena arena;
};

SC_NEVER_NULL const sc_binary *sc_finder_binary(sc_finder *finder,
                                                const sc_binary_identity *identity);
// The root that serves a recording, or NULL.
const sc_root *sc_finder_root_for(sc_finder *finder, const char *recording_path);
// The index of all --symdir folders.
SC_NEVER_NULL const sc_build_index *sc_finder_symdirs(sc_finder *finder);

// Records what came of a path, for `sc_binary_attempts`. `build_id` may be NULL.
void sc_binary_note(const sc_binary *binary, const char *path, sc_outcome outcome,
                    const sc_build_id *build_id);
// Records that the symbols stored in a recording serve, for `sc_binary_named_by_recording`.
void sc_binary_note_recording(const sc_binary *binary);

#endif
