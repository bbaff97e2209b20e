#include "base/array.h"
#include "base/parallel_sort.h"
#include "unit.h"

static int ascending(const void *a, const void *b)
{
    return SC_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

TEST(any_number_of_jobs_sorts_as_one_does)
{
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 24; trial++) {
        size_t count = trial ? next_random(&seed) % 20000 : 0;
        uint64_t *items = sc_alloc(count, sizeof *items);
        uint64_t *expected = sc_alloc(count, sizeof *expected);
        for (size_t i = 0; i < count; i++)
            items[i] = expected[i] = next_random(&seed) % 5000;
        sc_sort(expected, count, sizeof *expected, ascending);
        sc_parallel_sort(1 + trial % 7, items, count, sizeof *items, ascending);
        assert_memory_equal(items, expected, count * sizeof *items);
        free(items);
        free(expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_number_of_jobs_sorts_as_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
