#include "base/index.h"

#include "base/memory.h"

void sc_index_grow(sc_index *index)
{
    if (index->capacity > UINT32_MAX / 2)
        sc_abandon("a table is full; narrow the question with a filter");
    uint32_t capacity = SC_MAX(index->capacity * 2, 16);
    sc_index_slot *slots = sc_alloc_zeroed(capacity, sizeof *slots);
    for (uint32_t i = 0; i < index->capacity; i++) {
        if (!index->slots[i].item_plus_one)
            continue;
        uint32_t position = index->slots[i].hash;
        while (slots[position & (capacity - 1)].item_plus_one)
            position++;
        slots[position & (capacity - 1)] = index->slots[i];
    }
    free(index->slots);
    index->slots = slots;
    index->capacity = capacity;
}

void sc_index_deinit(sc_index *index)
{
    free(index->slots);
    *index = (sc_index){0};
}
