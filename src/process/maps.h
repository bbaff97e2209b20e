// Address spaces. A version of one never changes, so workers resolve samples against the version of
// their time while the replay moves on. Versions share all the tree nodes that they can.
//
// Lookups are safe on any thread. Everything else belongs to the thread that replays.
#ifndef SC_PROCESS_MAPS_H
#define SC_PROCESS_MAPS_H

#include "base/arena.h"
#include "recording/info.h"

typedef struct sc_module sc_module;

// One mmap. Later ones may hide parts of it; it lasts as long as the recording.
typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t file_offset; // Of `start`.
    sc_module *module;
    bool is_jit; // Marked by simpleperf: an address is its own vaddr.
    // Generated code comes and goes here, so lookups that end here are only cached for one version.
    bool is_volatile;
    // Its module names code by address alone, so another mapping of that module changes no name. A
    // runtime maps its whole code cache again each time that grows.
    bool is_interchangeable;
    // ART maps each compiled method under a path of its own. Where this is set, it is what was
    // stored for that path, and `module` stands for the whole cache.
    const sc_recorded_file *jit_range;
} sc_mapping;

// The part of a mapping that is still visible.
typedef struct {
    uint64_t start;
    uint64_t end;
    const sc_mapping *mapping;
    uint32_t number; // Unique within the recording, from 1.
} sc_map_piece;

typedef struct sc_map_node sc_map_node;

// A zeroed one is empty. Numbers are unique across all the address spaces of a recording.
typedef struct {
    sc_map_node *root;
    uint32_t version; // New with every change.
    uint32_t epoch;   // New when a mapping is hidden, unless it is volatile or no name changes.
} sc_maps;

// Owns the nodes and mappings of all address spaces. A zeroed store is empty.
typedef struct {
    sc_arena arena;
    sc_map_node *free_nodes;
    uint32_t last_number;
    size_t mapping_count; // With the pieces that forks have had to move.
} sc_map_store;

// An empty address space with numbers of its own.
sc_maps sc_maps_create(sc_map_store *store);

// The piece that holds `ip`, or NULL. Valid while this version is held.
const sc_map_piece *sc_maps_find(const sc_maps *maps, uint64_t ip);

// The first piece that ends after `address`, or NULL.
const sc_map_piece *sc_maps_next(const sc_maps *maps, uint64_t address);

// Moves `maps` on to a version in which a copy of `mapping` hides whatever it overlaps.
void sc_maps_add(sc_map_store *store, sc_maps *maps, sc_mapping mapping);
// Moves `maps` on to a version with nothing between `start` and `end`.
void sc_maps_remove(sc_map_store *store, sc_maps *maps, uint64_t start, uint64_t end);
// Moves `maps` on to a version with all of `parent` on top.
void sc_maps_inherit(sc_map_store *store, sc_maps *maps, const sc_maps *parent);

// The same version, marked so that nothing cached for a later one is taken to hold for it.
static inline sc_maps sc_maps_outdated(sc_maps maps)
{
    maps.epoch = maps.version;
    return maps;
}

// Keeps the present version for later lookups, until the copy is released.
sc_maps sc_maps_hold(const sc_maps *maps);
void sc_maps_release(sc_map_store *store, sc_maps *maps);

void sc_map_store_deinit(sc_map_store *store);

#endif
