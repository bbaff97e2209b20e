// Nested and overlapping address ranges.
#include "unit.h"

#include "binary/range_table.h"

static uint32_t highest_value_at(const sc_range_entries *ranges, uint64_t address)
{
    uint32_t highest = SC_NO_RANGE;
    for (size_t i = 0; i < ranges->count; i++) {
        sc_range_entry range = ranges->items[i];
        if (range.start <= address && address < range.end &&
            (highest == SC_NO_RANGE || range.value > highest))
            highest = range.value;
    }
    return highest;
}

TEST(the_highest_value_wins)
{
    uint64_t seed = 5;
    for (int round = 0; round < 2000; round++) {
        sc_range_entries ranges = {0};
        for (uint64_t count = next_random(&seed) % 20; count; count--) {
            uint64_t start = next_random(&seed) % 40;
            uint64_t size = next_random(&seed) % 20;
            SC_PUSH(&ranges,
                    (sc_range_entry){start, start + size, (uint32_t)(next_random(&seed) % 12)});
        }
        sc_range_table table = {0};
        sc_range_table_fill(&table, &ranges);
        for (uint64_t address = 0; address < 64; address++)
            assert_int_equal(sc_range_table_find(&table, address),
                             highest_value_at(&ranges, address));
        sc_range_table_deinit(&table);
        SC_ARRAY_DEINIT(&ranges);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_value_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
