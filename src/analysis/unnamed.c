#include "analysis/unnamed.h"

#include "analysis/model/tally.h"
#include "base/keys.h"
#include "base/map.h"
#include "symbols/binary.h"

typedef struct {
    sc_visit in_weight;
    sc_visit in_affected;
    sc_visit in_incomplete;
    sc_visit in_damaged;
} last_counted;

typedef struct {
    sc_unnamed unnamed;
    sc_map row_of_binary;
    sc_map gaps; // By the frame.
    sc_keys rows;
    SC_ARRAY(last_counted) counted; // By row.
} counter;

static uint32_t row_of(counter *sums, const sc_binary *binary)
{
    const uint32_t *known = sc_map_find(&sums->row_of_binary, (uintptr_t)binary);
    if (known)
        return *known;
    struct {
        uint32_t shown;
        sc_build_id build_id;
    } key = {binary->shown->index, binary->build_id};
    uint32_t row = sc_keys_number(&sums->rows, &key, sizeof key);
    if (row == sums->unnamed.binaries.count)
        SC_PUSH(&sums->unnamed.binaries, (sc_unnamed_row){binary});
    SC_EXTEND(&sums->counted, row + 1);
    return *sc_map_insert(&sums->row_of_binary, (uintptr_t)binary, row);
}

enum { LACKS_FILE = 1, IS_DAMAGED = 2 };

static uint32_t gaps_of(counter *sums, sc_unnamed_row *sum, const sc_frame *frame)
{
    const uint32_t *known = sc_map_find(&sums->gaps, (uintptr_t)frame);
    if (known)
        return *known;
    sc_dwarf_gaps gaps = sc_binary_dwarf_gaps(frame->binary, frame->symbol_vaddr);
    const char *lacking = gaps.missing.path;
    if (lacking && !sum->missing.path)
        sum->missing = gaps.missing;
    sum->lacks_others |= lacking && strcmp(lacking, sum->missing.path) != 0;
    if (gaps.damaged && !sum->damaged_section) {
        sum->damaged_section = gaps.damaged;
        sum->damaged_path = sc_binary_debug_path(frame->binary);
    }
    return *sc_map_insert(&sums->gaps, (uintptr_t)frame,
                          (lacking ? LACKS_FILE : 0) | (gaps.damaged ? IS_DAMAGED : 0));
}

static void add_stack(counter *sums, const sc_profile *profile, size_t number)
{
    const sc_stack *stack = &profile->stacks.items[number];
    bool is_affected = false;
    for (size_t level = 0; level < stack->depth; level++) {
        const sc_frame *frame = sc_stack_frame(profile, stack, level);
        uint32_t row = row_of(sums, frame->binary);
        sc_unnamed_row *sum = &sums->unnamed.binaries.items[row];
        last_counted *counted = &sums->counted.items[row];
        sum->weight += sc_is_first_visit(&counted->in_weight, number) ? stack->weight : 0;
        uint32_t gaps = frame->raw_name ? gaps_of(sums, sum, frame) : 0;
        if (gaps & LACKS_FILE && sc_is_first_visit(&counted->in_incomplete, number))
            sum->incomplete_weight += stack->weight;
        if (gaps & IS_DAMAGED && sc_is_first_visit(&counted->in_damaged, number))
            sum->damaged_weight += stack->weight;
        if (frame->raw_name)
            continue;
        if (sum->cause == SC_CAUSE_NONE) {
            sum->binary = frame->binary;
            sum->cause = sc_cause_of(frame->binary);
        }
        sum->affected_weight +=
            sc_is_first_visit(&counted->in_affected, number) ? stack->weight : 0;
        is_affected = true;
        if (level == 0) {
            sum->self_weight += stack->weight;
            sums->unnamed.self_weight += stack->weight;
        }
    }
    sums->unnamed.weight += stack->weight;
    sums->unnamed.affected_weight += is_affected ? stack->weight : 0;
}

static int compare_heaviest_first(const void *first, const void *second)
{
    const sc_unnamed_row *a = first;
    const sc_unnamed_row *b = second;
    int order = SC_COMPARE(b->affected_weight, a->affected_weight);
    if (!order)
        order = SC_COMPARE(b->self_weight, a->self_weight);
    if (!order)
        order = SC_COMPARE(b->weight, a->weight);
    if (!order)
        order = sc_name_compare(a->binary->shown, b->binary->shown);
    return order ? order : memcmp(&a->binary->build_id, &b->binary->build_id, sizeof(sc_build_id));
}

sc_unnamed sc_unnamed_of(const sc_profile *profile, uint32_t event)
{
    counter sums = {0};
    for (size_t i = 0; i < profile->stacks.count; i++) {
        if (profile->stacks.items[i].event == event)
            add_stack(&sums, profile, i);
    }
    SC_SORT(&sums.unnamed.binaries, compare_heaviest_first);
    sc_map_deinit(&sums.row_of_binary);
    sc_map_deinit(&sums.gaps);
    sc_keys_deinit(&sums.rows);
    SC_ARRAY_DEINIT(&sums.counted);
    return sums.unnamed;
}

void sc_unnamed_deinit(sc_unnamed *unnamed)
{
    SC_ARRAY_DEINIT(&unnamed->binaries);
}
