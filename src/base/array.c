#include "base/array.h"

#include "platform/sort.h"
#include <string.h>

void *sc_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = SC_MAX(wanted, SC_MAX(*capacity * 2, 8));
    items = sc_realloc(items, grown, item_size);
    *capacity = grown;
    return items;
}

void *sc_array_extend(void *items, size_t *count, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted > *capacity)
        items = sc_array_grow(items, capacity, wanted, item_size);
    memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = wanted;
    return items;
}

void sc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *))
{
    if (count > 1 && !sc_os_sort_plainly(items, count, item_size, compare))
        sc_out_of_memory();
}

void sc_sort_with(void *items, size_t count, size_t item_size,
                  int (*compare)(const void *, const void *, void *context), void *context)
{
    if (count > 1 && !sc_os_sort(items, count, item_size, compare, context))
        sc_out_of_memory();
}
