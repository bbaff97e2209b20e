// The containers of base/, each against the plainest model of it.
#include <stdio.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/interner.h"
#include "base/keys.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/workers.h"
#include "unit.h"

enum { DISTINCT = 5000, DRAWS = 4 * DISTINCT };

// The model of a table that numbers keys by first use. Keys are below DISTINCT.
typedef struct {
    uint32_t number_plus_one[DISTINCT];
    uint32_t count;
} numbering;

static uint32_t model_number(numbering *model, size_t key)
{
    if (!model->number_plus_one[key])
        model->number_plus_one[key] = ++model->count;
    return model->number_plus_one[key] - 1;
}

typedef struct {
    char text[32];
} key_text;

// Key 0 is empty, and many keys are prefixes of others.
static key_text text_of(size_t key)
{
    key_text result;
    snprintf(result.text, sizeof result.text, "%.0zu", key);
    return result;
}

TEST(a_map_numbers_keys_by_first_use)
{
    for (unsigned shift = 0; shift <= 48; shift += 16) {
        uint64_t seed = shift;
        numbering model = {0};
        sc_map map = {0};
        for (int i = 0; i < DRAWS; i++) {
            uint64_t key = next_random(&seed) % DISTINCT;
            assert_int_equal(sc_map_find(&map, key << shift) != 0, model.number_plus_one[key] != 0);
            assert_int_equal(sc_map_number(&map, key << shift), model_number(&model, key));
        }
        assert_int_equal(map.count, model.count);
        sc_map_deinit(&map);
    }
}

TEST(keys_are_numbered_by_first_use_and_copied)
{
    uint64_t seed = 1;
    numbering model = {0};
    sc_keys keys = {0};
    for (int i = 0; i < DRAWS; i++) {
        size_t key = next_random(&seed) % DISTINCT;
        key_text name = text_of(key);
        size_t size = strlen(name.text);
        uint32_t number;
        assert_int_equal(sc_keys_find(&keys, name.text, size, &number),
                         model.number_plus_one[key] != 0);
        number = sc_keys_number(&keys, name.text, size);
        assert_int_equal(number, model_number(&model, key));
        assert_string_equal(keys.list.items[number].data, name.text);
    }
    sc_keys_deinit(&keys);
}

TEST(an_index_yields_every_item_of_one_hash)
{
    sc_index index = {0};
    for (uint32_t added = 0; added < 200; added++) {
        uint32_t item, seen = 0, sum = 0;
        sc_index_probe probe = sc_index_start(&index, UINT64_MAX); // Probing wraps at once.
        for (; sc_index_next(&index, &probe, &item); seen++)
            sum += item + 1;
        assert_int_equal(seen, added);
        assert_int_equal(sum, added * (added + 1) / 2);
        sc_index_add(&index, probe, added);
    }
    sc_index_deinit(&index);
}

typedef struct {
    sc_interner *interner;
    const sc_interned *items[DRAWS];
} interning;

static void intern_one(void *context, size_t index, unsigned thread SC_UNUSED)
{
    interning *job = context;
    key_text name = text_of(index / 4);
    job->items[index] = sc_intern(job->interner, name.text, strlen(name.text));
}

TEST(threads_that_intern_equal_bytes_get_one_item)
{
    interning *job = SC_NEW(interning);
    job->interner = sc_interner_create();
    sc_parallel_for(4, DRAWS, intern_one, job);
    assert_int_equal(sc_interner_count(job->interner), DISTINCT);
    for (size_t i = 0; i < DRAWS; i++) {
        const sc_interned *item = job->items[i];
        assert_ptr_equal(item, job->items[i / 4 * 4]);
        assert_ptr_equal(item, sc_interner_at(job->interner, item->index));
        assert_string_equal(item->text, text_of(i / 4).text);
        assert_int_equal((uintptr_t)item->text % 8, 0);
    }
    sc_interner_destroy(job->interner);
    free(job);
}

TEST(arena_allocations_are_aligned_and_never_overlap)
{
    enum { COUNT = 250 };
    uint64_t seed = 2;
    sc_arena arena = {0};
    for (int round = 0; round < 2; round++) {
        sc_span parts[COUNT];
        for (int i = 0; i < COUNT; i++) {
            size_t size = 1 + next_random(&seed) % (i % 50 == 49 ? 3 << 20 : 100);
            char *part = sc_arena_alloc_zeroed(&arena, size, 1);
            assert_int_equal((uintptr_t)part % 8, 0);
            assert_int_equal(part[0] | part[size - 1], 0);
            parts[i] = (sc_span){memset(part, i, size), size};
        }
        for (int i = 0; i < COUNT; i++)
            assert_true(parts[i].data[0] == (char)i && parts[i].data[parts[i].size - 1] == (char)i);
        sc_arena_clear(&arena);
    }
    sc_arena_deinit(&arena);
}

TEST(extending_an_array_zeroes_only_what_is_new)
{
    sc_u32_list list = {0};
    for (uint32_t i = 0; i < 100; i++)
        SC_PUSH(&list, i + 1);
    list.count = 50;
    SC_EXTEND(&list, 1000);
    SC_EXTEND(&list, 10);
    assert_int_equal(list.count, 1000);
    for (uint32_t i = 0; i < 1000; i++)
        assert_int_equal(list.items[i], i < 50 ? i + 1 : 0);
    SC_ARRAY_DEINIT(&list);
}

static void jump_back(void *context, const char *reason SC_UNUSED)
{
    longjmp(*(jmp_buf *)context, 1);
}

TEST(a_size_that_wraps_abandons_the_job)
{
    jmp_buf back;
    sc_abandon_handler usual = sc_abandon_handler_swap((sc_abandon_handler){jump_back, &back});
    if (!setjmp(back)) {
        free(sc_alloc(SIZE_MAX / 8 + 2, 8));
        fail_msg("eight bytes were taken for enough");
    }
    sc_abandon_handler_swap(usual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_numbers_keys_by_first_use),
        cmocka_unit_test(keys_are_numbered_by_first_use_and_copied),
        cmocka_unit_test(an_index_yields_every_item_of_one_hash),
        cmocka_unit_test(threads_that_intern_equal_bytes_get_one_item),
        cmocka_unit_test(arena_allocations_are_aligned_and_never_overlap),
        cmocka_unit_test(extending_an_array_zeroes_only_what_is_new),
        cmocka_unit_test(a_size_that_wraps_abandons_the_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
