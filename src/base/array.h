// Growable arrays. A zeroed one is empty. The macros evaluate `array` more than once.
#ifndef SC_BASE_ARRAY_H
#define SC_BASE_ARRAY_H

#include "base/memory.h"

#define SC_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

typedef SC_ARRAY(const char *) sc_text_list; // The texts are borrowed.
typedef SC_ARRAY(uint32_t) sc_u32_list;
typedef SC_ARRAY(uint64_t) sc_u64_list;

// Makes room for `extra` more items, which may move them all.
#define SC_RESERVE(array, extra)                                                                   \
    ((void)(SC_UNLIKELY((array)->capacity - (array)->count < (size_t)(extra)) &&                   \
            ((array)->items = sc_array_grow((void *)(array)->items, &(array)->capacity,            \
                                            (array)->count + (extra), sizeof *(array)->items))))

// Appends a value, which must not read the array's own count.
#define SC_PUSH(array, ...)                                                                        \
    (SC_RESERVE(array, 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

// Appends zeroed items until there are at least `wanted`.
#define SC_EXTEND(array, wanted)                                                                   \
    ((void)(SC_UNLIKELY((array)->count < (size_t)(wanted)) &&                                      \
            ((array)->items =                                                                      \
                 sc_array_extend((void *)(array)->items, &(array)->count, &(array)->capacity,      \
                                 wanted, sizeof *(array)->items))))

#define SC_SORT(array, compare)                                                                    \
    sc_sort((void *)(array)->items, (array)->count, sizeof *(array)->items, compare)

#define SC_ARRAY_DEINIT(array)                                                                     \
    (free((void *)(array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

SC_NEVER_NULL void *sc_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
SC_NEVER_NULL void *sc_array_extend(void *items, size_t *count, size_t *capacity, size_t wanted,
                                    size_t item_size);

// qsort that accepts an empty NULL array. Not stable: `compare` must break every tie that matters.
void sc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));
void sc_sort_with(void *items, size_t count, size_t item_size,
                  int (*compare)(const void *, const void *, void *context), void *context);

#endif
