// Numbers functions in the order of their first use. Frames with the same name in the same binary
// are one function. A zeroed table is empty.
#ifndef SC_OUTPUT_EXPORT_FUNCTIONS_H
#define SC_OUTPUT_EXPORT_FUNCTIONS_H

#include "base/array.h"
#include "base/map.h"
#include "symbols/frame.h"

typedef struct {
    SC_ARRAY(const sc_frame *) list; // The first frame of each.
    sc_map numbers;
} sc_function_table;

static inline uint32_t sc_function_table_number(sc_function_table *table, const sc_frame *frame)
{
    uint64_t key = sc_map_key(frame->name->index, frame->binary->shown->index);
    uint32_t number = sc_map_number(&table->numbers, key);
    if (number == table->list.count)
        SC_PUSH(&table->list, frame);
    return number;
}

static inline void sc_function_table_deinit(sc_function_table *table)
{
    SC_ARRAY_DEINIT(&table->list);
    sc_map_deinit(&table->numbers);
}

#endif
