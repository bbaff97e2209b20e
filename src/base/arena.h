// Memory for data that dies together. A zeroed arena is empty. Nothing in it ever moves.
#ifndef SC_BASE_ARENA_H
#define SC_BASE_ARENA_H

#include "base/span.h"

typedef struct sc_arena_block sc_arena_block;

typedef struct {
    sc_arena_block *newest;
    char *free_at;
    size_t free_size;
} sc_arena;

// Aligned to 8 bytes, and not zeroed.
SC_NEVER_NULL void *sc_arena_alloc(sc_arena *arena, size_t count, size_t size);
SC_NEVER_NULL void *sc_arena_alloc_zeroed(sc_arena *arena, size_t count, size_t size);
SC_NEVER_NULL void *sc_arena_copy(sc_arena *arena, const void *bytes, size_t size);
// The copy is followed by a NUL.
sc_span sc_arena_copy_span(sc_arena *arena, sc_span bytes);

#define SC_ARENA_NEW(arena, type) ((type *)sc_arena_alloc_zeroed(arena, 1, sizeof(type)))

// Forgets the contents, but keeps the newest block for reuse.
void sc_arena_clear(sc_arena *arena);
void sc_arena_deinit(sc_arena *arena);

#endif
