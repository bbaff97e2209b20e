#include "base/keys.h"

#include "base/hash.h"

static bool search(const sc_keys *keys, sc_index_probe *probe, sc_span key, uint32_t *out)
{
    uint32_t number;
    while (sc_index_next(&keys->index, probe, &number)) {
        if (sc_span_equal(keys->list.items[number], key)) {
            *out = number;
            return true;
        }
    }
    return false;
}

uint32_t sc_keys_number(sc_keys *keys, const void *bytes, size_t size)
{
    sc_span key = {bytes, size};
    sc_index_probe probe = sc_index_start(&keys->index, sc_hash_bytes(bytes, size));
    uint32_t number = (uint32_t)keys->list.count;
    if (!search(keys, &probe, key, &number)) {
        sc_span copy = sc_arena_copy_span(&keys->arena, key);
        SC_PUSH(&keys->list, copy);
        sc_index_add(&keys->index, probe, number);
    }
    return number;
}

bool sc_keys_find(const sc_keys *keys, const void *bytes, size_t size, uint32_t *out)
{
    sc_index_probe probe = sc_index_search(sc_hash_bytes(bytes, size));
    return search(keys, &probe, (sc_span){bytes, size}, out);
}

bool sc_keys_contain(const sc_keys *keys, sc_span key)
{
    uint32_t number;
    return sc_keys_find(keys, key.data, key.size, &number);
}

void sc_keys_deinit(sc_keys *keys)
{
    SC_ARRAY_DEINIT(&keys->list);
    sc_index_deinit(&keys->index);
    sc_arena_deinit(&keys->arena);
}
