// Sorting, for which C libraries differ in speed and in the order of arguments.
#ifndef SC_PLATFORM_SORT_H
#define SC_PLATFORM_SORT_H

#include <stdbool.h>
#include <stddef.h>

// Both return false if memory ran out.
bool sc_os_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *, void *context), void *context);
bool sc_os_sort_plainly(void *items, size_t count, size_t item_size,
                        int (*compare)(const void *, const void *));

#endif
