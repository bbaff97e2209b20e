// A command lives briefly, and faults on fresh pages can be a fifth of its time. So glibc's
// allocator keeps what is freed, and each thread's heap starts on huge pages.
#include <malloc.h>
#include <stdlib.h>

#include "platform/pages.h"
#include "platform/posix/variant.h"

enum {
    LARGEST_IN_HEAP = 32 << 20, // glibc allows no more.
    KEPT_WHEN_FREE = 128 << 20,
    GROWTH = 2 << 20,
    PREPARED_SIZE = LARGEST_IN_HEAP / 2,
    PREPARED_COUNT = 3, // A thread's heap has room for 64 MB.
};

void sc_posix_tune_allocator(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, KEPT_WHEN_FREE);
    mallopt(M_TOP_PAD, GROWTH);
#endif
}

// The advice outlasts the blocks, and takes no memory until that is used.
void sc_posix_prepare_heap(void)
{
    void *blocks[PREPARED_COUNT];
    for (size_t i = 0; i < PREPARED_COUNT; i++)
        blocks[i] = malloc(PREPARED_SIZE);
    for (size_t i = 0; i < PREPARED_COUNT; i++) {
        if (blocks[i])
            sc_os_pages_enlarge(blocks[i]);
        free(blocks[i]);
    }
}
