// A treap of pieces with counted references. A node that two versions share is copied before it is
// changed, so a change costs one path and a fork costs nothing.
#include "process/maps.h"

#include "base/hash.h"
#include "base/memory.h"

struct sc_map_node {
    union {
        sc_map_piece piece;
        sc_map_node *next_free;
    };
    sc_map_node *lower;
    sc_map_node *higher;
    uint32_t priority;
    uint32_t references;
};

static uint32_t next_number(sc_map_store *store)
{
    if (store->last_number == UINT32_MAX)
        sc_abandon("too many changes to address spaces; split the recording");
    return ++store->last_number;
}

static sc_map_node *share(sc_map_node *node)
{
    if (node)
        node->references++;
    return node;
}

// A dead node lets go of its children only when it is reused, so that nothing recurses.
static void release(sc_map_store *store, sc_map_node *node)
{
    if (node && --node->references == 0) {
        node->next_free = store->free_nodes;
        store->free_nodes = node;
    }
}

static sc_map_node *allocate(sc_map_store *store)
{
    sc_map_node *node = store->free_nodes;
    if (!node)
        return sc_arena_alloc(&store->arena, 1, sizeof *node);
    store->free_nodes = node->next_free;
    release(store, node->lower);
    release(store, node->higher);
    return node;
}

static sc_map_node *create_node(sc_map_store *store, sc_map_piece piece)
{
    piece.number = next_number(store);
    // The store's address seeds the priorities, so no recording can choose the tree's shape.
    uint64_t random = sc_hash_u64(sc_hash_u64((uintptr_t)store) + piece.number);
    sc_map_node *node = allocate(store);
    *node = (sc_map_node){.piece = piece, .priority = (uint32_t)random, .references = 1};
    return node;
}

// Trades a reference to `node` for a node that may be changed.
static sc_map_node *own(sc_map_store *store, sc_map_node *node)
{
    if (node->references == 1)
        return node;
    sc_map_node *copy = allocate(store);
    *copy =
        (sc_map_node){{node->piece}, share(node->lower), share(node->higher), node->priority, 1};
    release(store, node);
    return copy;
}

// Divides a tree into the pieces that start below `address` and the rest.
static void split(sc_map_store *store, sc_map_node *tree, uint64_t address, sc_map_node **below,
                  sc_map_node **rest)
{
    while (tree) {
        sc_map_node *node = own(store, tree);
        if (node->piece.start < address) {
            *below = node;
            below = &node->higher;
            tree = node->higher;
        } else {
            *rest = node;
            rest = &node->lower;
            tree = node->lower;
        }
    }
    *below = *rest = NULL;
}

static sc_map_node *join(sc_map_store *store, sc_map_node *low, sc_map_node *high)
{
    sc_map_node *root;
    sc_map_node **link = &root;
    while (low && high) {
        if (low->priority > high->priority) {
            *link = own(store, low);
            link = &(*link)->higher;
            low = *link;
        } else {
            *link = own(store, high);
            link = &(*link)->lower;
            high = *link;
        }
    }
    *link = low ? low : high;
    return root;
}

static const sc_map_piece *first_ending_after(const sc_map_node *node, uint64_t address)
{
    const sc_map_piece *found = NULL;
    while (node) {
        bool ends_after = node->piece.end > address;
        found = ends_after ? &node->piece : found;
        node = ends_after ? node->lower : node->higher;
    }
    return found;
}

const sc_map_piece *sc_maps_find(const sc_maps *maps, uint64_t ip)
{
    const sc_map_piece *piece = first_ending_after(maps->root, ip);
    return piece && piece->start <= ip ? piece : NULL;
}

const sc_map_piece *sc_maps_next(const sc_maps *maps, uint64_t address)
{
    return first_ending_after(maps->root, address);
}

static bool ends_epoch(const sc_mapping *hidden, const sc_mapping *added)
{
    if (hidden->is_interchangeable)
        return !added || added->module != hidden->module;
    return !hidden->is_volatile;
}

// Every forked process could hide the same many pieces, so past a few the answer is just yes.
static bool may_end_epoch(const sc_maps *maps, const sc_map_piece *first, sc_map_piece wanted)
{
    enum { MOST_EXAMINED = 64 };
    unsigned examined = 0;
    for (const sc_map_piece *piece = first; piece && piece->start < wanted.end;
         piece = first_ending_after(maps->root, piece->end))
        if (ends_epoch(piece->mapping, wanted.mapping) || ++examined > MOST_EXAMINED)
            return true;
    return false;
}

// Makes `wanted` the only thing in its range; without a mapping, leaves the range empty.
static void replace(sc_map_store *store, sc_maps *maps, sc_map_piece wanted)
{
    if (wanted.start >= wanted.end)
        return;
    const sc_map_piece *first = first_ending_after(maps->root, wanted.start);
    bool overlaps = first && first->start < wanted.end;
    if (may_end_epoch(maps, first, wanted))
        maps->epoch = next_number(store);
    maps->version = next_number(store);

    const sc_map_piece *at_start = overlaps && first->start <= wanted.start ? first : NULL;
    const sc_map_piece *at_end = overlaps ? sc_maps_find(maps, wanted.end - 1) : NULL;
    sc_map_piece head = at_start ? *at_start : wanted;
    sc_map_piece tail = at_end ? *at_end : wanted;
    head.end = wanted.start;
    tail.start = wanted.end;

    sc_map_node *before;
    sc_map_node *after;
    split(store, maps->root, head.start, &before, &after);
    if (overlaps) {
        sc_map_node *covered;
        split(store, after, wanted.end, &covered, &after);
        release(store, covered);
    }
    const sc_map_piece pieces[] = {head, wanted, tail};
    for (size_t i = 0; i < SC_COUNT(pieces); i++)
        if (pieces[i].mapping && pieces[i].start < pieces[i].end)
            before = join(store, before, create_node(store, pieces[i]));
    maps->root = join(store, before, after);
}

sc_maps sc_maps_create(sc_map_store *store)
{
    sc_maps maps = {.epoch = next_number(store)};
    maps.version = next_number(store);
    return maps;
}

void sc_maps_add(sc_map_store *store, sc_maps *maps, sc_mapping mapping)
{
    store->mapping_count++;
    const sc_mapping *kept = sc_arena_copy(&store->arena, &mapping, sizeof mapping);
    replace(store, maps, (sc_map_piece){mapping.start, mapping.end, kept});
}

void sc_maps_remove(sc_map_store *store, sc_maps *maps, uint64_t start, uint64_t end)
{
    replace(store, maps, (sc_map_piece){start, end, NULL});
}

void sc_maps_inherit(sc_map_store *store, sc_maps *maps, const sc_maps *parent)
{
    // The child's own pieces are few, so those are the ones that get moved.
    sc_maps own_maps = *maps;
    *maps = sc_maps_create(store);
    maps->root = share(parent->root);
    for (const sc_map_piece *piece = first_ending_after(own_maps.root, 0); piece;
         piece = first_ending_after(own_maps.root, piece->end)) {
        for (uint64_t at = piece->start; at < piece->end;) {
            const sc_map_piece *above = first_ending_after(parent->root, at);
            uint64_t gap_end = above ? SC_MIN(above->start, piece->end) : piece->end;
            store->mapping_count++;
            replace(store, maps, (sc_map_piece){at, gap_end, piece->mapping});
            at = above ? above->end : piece->end;
        }
    }
    sc_maps_release(store, &own_maps);
}

sc_maps sc_maps_hold(const sc_maps *maps)
{
    share(maps->root);
    return *maps;
}

void sc_maps_release(sc_map_store *store, sc_maps *maps)
{
    release(store, maps->root);
    *maps = (sc_maps){0};
}

void sc_map_store_deinit(sc_map_store *store)
{
    sc_arena_deinit(&store->arena);
    *store = (sc_map_store){0};
}
