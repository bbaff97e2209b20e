// Address spaces, against an array that names the mapping at every address.
#include "process/maps.h"
#include "unit.h"

enum { ADDRESSES = 200, SPACES = 6 };

// Each mapping gets a file offset of its own, by which the model knows it. Zero is unmapped.
typedef struct {
    sc_maps maps;
    uint64_t model[ADDRESSES];
} space;

static void assert_matches_model(const space *subject)
{
    for (uint64_t ip = 0; ip < ADDRESSES; ip++) {
        const sc_map_piece *piece = sc_maps_find(&subject->maps, ip);
        assert_int_equal(piece ? piece->mapping->file_offset : 0, subject->model[ip]);
        if (!piece)
            continue;
        assert_in_range(ip, piece->start, piece->end - 1);
        assert_int_equal(subject->model[piece->start], subject->model[ip]);
        assert_int_equal(subject->model[piece->end - 1], subject->model[ip]);
    }
}

static void change_at_random(sc_map_store *store, space *spaces, uint64_t mark, uint64_t *seed)
{
    size_t chosen = next_random(seed) % SPACES;
    space *subject = &spaces[chosen];
    const space *other = &spaces[(chosen + 1 + next_random(seed) % (SPACES - 1)) % SPACES];
    uint64_t start = next_random(seed) % ADDRESSES;
    uint64_t end = start + 1 + next_random(seed) % (mark % 10 ? 8 : ADDRESSES);
    end = SC_MIN(end, ADDRESSES);

    uint64_t choice = next_random(seed) % 16;
    if (choice == 0) {
        sc_maps_release(store, &subject->maps);
        *subject = *other;
        subject->maps = sc_maps_hold(&other->maps);
    } else if (choice == 1) {
        sc_maps_inherit(store, &subject->maps, &other->maps);
        for (size_t ip = 0; ip < ADDRESSES; ip++)
            subject->model[ip] = other->model[ip] ? other->model[ip] : subject->model[ip];
    } else {
        bool removes = choice < 5;
        if (removes)
            sc_maps_remove(store, &subject->maps, start, end);
        else
            sc_maps_add(store, &subject->maps, (sc_mapping){start, end, mark});
        for (uint64_t ip = start; ip < end; ip++)
            subject->model[ip] = removes ? 0 : mark;
    }
}

TEST(changing_one_version_leaves_every_other_as_it_was)
{
    for (uint64_t round = 0; round < 5; round++) {
        uint64_t seed = round;
        sc_map_store store = {0};
        space spaces[SPACES] = {0};
        for (uint64_t mark = 1; mark <= 600; mark++) {
            change_at_random(&store, spaces, mark, &seed);
            for (size_t i = 0; i < SPACES; i++)
                assert_matches_model(&spaces[i]);
        }
        sc_map_store_deinit(&store);
    }
}

TEST(the_epoch_moves_only_when_a_lasting_mapping_is_hidden)
{
    sc_map_store store = {0};
    sc_maps maps = {0};
    sc_maps_add(&store, &maps, (sc_mapping){.start = 0, .end = 100});
    sc_maps before = maps;
    sc_maps_add(&store, &maps, (sc_mapping){.start = 100, .end = 200, .is_volatile = true});
    sc_maps_add(&store, &maps, (sc_mapping){.start = 150, .end = 160, .is_volatile = true});
    assert_int_equal(maps.epoch, before.epoch);
    assert_int_not_equal(maps.version, before.version);
    sc_maps_add(&store, &maps, (sc_mapping){.start = 99, .end = 100});
    assert_int_not_equal(maps.epoch, before.epoch);
    sc_map_store_deinit(&store);
}

TEST(a_code_cache_that_is_mapped_again_keeps_the_epoch)
{
    sc_map_store store = {0};
    sc_maps maps = sc_maps_create(&store);
    sc_maps before = maps;
    sc_mapping cache = {.start = 0, .end = 100, .is_volatile = true, .is_interchangeable = true};
    sc_maps_add(&store, &maps, cache);
    cache.end = 200;
    sc_maps_add(&store, &maps, cache);
    assert_int_equal(maps.epoch, before.epoch);
    sc_maps_remove(&store, &maps, 10, 20);
    assert_int_not_equal(maps.epoch, before.epoch);
    sc_map_store_deinit(&store);
}

TEST(mappings_in_address_order_make_no_deep_tree)
{
    enum { COUNT = 200000 }; // A list this long would overflow the stack or take minutes.
    sc_map_store store = {0};
    sc_maps maps = {0};
    for (uint64_t i = 0; i < COUNT; i++)
        sc_maps_add(&store, &maps, (sc_mapping){2 * i, 2 * i + 1, i});
    for (uint64_t i = 0; i < COUNT; i++)
        assert_int_equal(sc_maps_find(&maps, 2 * i)->mapping->file_offset, i);
    sc_maps_add(&store, &maps, (sc_mapping){0, UINT64_MAX, 7});
    assert_int_equal(sc_maps_find(&maps, UINT64_MAX - 1)->start, 0);
    sc_maps_release(&store, &maps);
    sc_map_store_deinit(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_one_version_leaves_every_other_as_it_was),
        cmocka_unit_test(the_epoch_moves_only_when_a_lasting_mapping_is_hidden),
        cmocka_unit_test(a_code_cache_that_is_mapped_again_keeps_the_epoch),
        cmocka_unit_test(mappings_in_address_order_make_no_deep_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
