// A merge sort, as glibc's is. Windows's qsort takes quadratic time on orders that an input can
// choose.
#include "platform/sort.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t item_size;
    int (*compare)(const void *, const void *, void *context);
    void *context;
    char *spare; // For half of the items.
} sorter;

// NOLINTNEXTLINE(misc-no-recursion): as deep as the count has bits.
static void sort(const sorter *s, char *items, size_t count)
{
    if (count < 2)
        return;
    size_t size = s->item_size;
    size_t left_size = count / 2 * size;
    const char *right = items + left_size;
    const char *end = items + count * size;
    sort(s, items, count / 2);
    sort(s, items + left_size, count - count / 2);
    memcpy(s->spare, items, left_size);
    for (const char *left = s->spare; left < s->spare + left_size; items += size) {
        const char **from = right < end && s->compare(left, right, s->context) > 0 ? &right : &left;
        memcpy(items, *from, size);
        *from += size;
    }
}

bool sc_os_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *, void *context), void *context)
{
    sorter s = {item_size, compare, context, malloc(count / 2 * item_size + 1)};
    if (!s.spare)
        return false;
    sort(&s, items, count);
    free(s.spare);
    return true;
}

static int compare_plainly(const void *a, const void *b, void *compare)
{
    return (*(int (**)(const void *, const void *))compare)(a, b);
}

bool sc_os_sort_plainly(void *items, size_t count, size_t item_size,
                        int (*compare)(const void *, const void *))
{
    return sc_os_sort(items, count, item_size, compare_plainly, (void *)&compare);
}
