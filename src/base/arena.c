#include "base/arena.h"

#include "base/memory.h"

enum { FIRST_BLOCK_SIZE = 2 << 10, LARGEST_BLOCK_SIZE = 8 << 20 };

struct sc_arena_block {
    sc_arena_block *older;
    size_t size;
    char bytes[];
};

static void add_block(sc_arena *arena, size_t wanted)
{
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE;
    size = SC_MAX(SC_MIN(size, (size_t)LARGEST_BLOCK_SIZE), wanted);
    sc_arena_block *block = sc_alloc(1, sizeof *block + size);
    block->older = arena->newest;
    block->size = size;
    *arena = (sc_arena){block, block->bytes, size};
}

void *sc_arena_alloc(sc_arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX)
        sc_out_of_memory();
    total = (total + 7) & ~(size_t)7;
    if (SC_UNLIKELY(total > arena->free_size || !arena->newest))
        add_block(arena, total);
    char *memory = arena->free_at;
    arena->free_at += total;
    arena->free_size -= total;
    return memory;
}

void *sc_arena_alloc_zeroed(sc_arena *arena, size_t count, size_t size)
{
    return memset(sc_arena_alloc(arena, count, size), 0, count * size);
}

void *sc_arena_copy(sc_arena *arena, const void *bytes, size_t size)
{
    void *copy = sc_arena_alloc(arena, 1, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

sc_span sc_arena_copy_span(sc_arena *arena, sc_span bytes)
{
    char *copy = sc_arena_alloc(arena, 1, bytes.size + 1);
    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = '\0';
    return (sc_span){copy, bytes.size};
}

static void free_blocks(sc_arena_block *block)
{
    while (block) {
        sc_arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void sc_arena_clear(sc_arena *arena)
{
    sc_arena_block *kept = arena->newest;
    if (!kept)
        return;
    free_blocks(kept->older);
    kept->older = NULL;
    *arena = (sc_arena){kept, kept->bytes, kept->size};
}

void sc_arena_deinit(sc_arena *arena)
{
    free_blocks(arena->newest);
    *arena = (sc_arena){0};
}
