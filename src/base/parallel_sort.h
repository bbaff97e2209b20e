// Sorting on several threads.
#ifndef SC_BASE_PARALLEL_SORT_H
#define SC_BASE_PARALLEL_SORT_H

#include "base/compiler.h"

// As `sc_sort`: `compare` must break every tie that matters.
void sc_parallel_sort(unsigned jobs, void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *));

#endif
