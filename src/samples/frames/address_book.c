#include "samples/frames/address_book.h"

#include "base/index.h"
#include "platform/threads.h"

enum { SHARD_BITS = 5, MOST_SHARD_BYTES = 320 << 10 };

// The notes follow it.
typedef struct {
    sc_address_key key;
    size_t size;
} heading;

typedef struct {
    sc_lock lock;
    sc_index index; // Of offsets in `entries`.
    sc_buffer entries;
    char rest_of_cache_line[40];
} shard;

struct sc_address_book {
    shard shards[1 << SHARD_BITS];
};

sc_address_book *sc_address_book_create(void)
{
    sc_address_book *book = SC_NEW(sc_address_book);
    for (size_t i = 0; i < SC_COUNT(book->shards); i++)
        sc_lock_init(&book->shards[i].lock);
    return book;
}

void sc_address_book_destroy(sc_address_book *book)
{
    for (size_t i = 0; book && i < SC_COUNT(book->shards); i++) {
        sc_lock_deinit(&book->shards[i].lock);
        sc_index_deinit(&book->shards[i].index);
        sc_buffer_deinit(&book->shards[i].entries);
    }
    free(book);
}

// Returns it locked.
static shard *open_shard(sc_address_book *book, sc_address_key key, uint64_t *out_hash)
{
    *out_hash = sc_address_key_hash(key, book);
    shard *home = &book->shards[*out_hash >> (64 - SHARD_BITS)];
    sc_lock_acquire(&home->lock);
    return home;
}

// `data` is NULL if there are no notes.
static sc_span search(const shard *home, sc_index_probe *probe, sc_address_key key)
{
    for (uint32_t offset; sc_index_next(&home->index, probe, &offset);) {
        heading found;
        memcpy(&found, home->entries.items + offset, sizeof found);
        if (sc_address_key_equal(found.key, key))
            return (sc_span){home->entries.items + offset + sizeof found, found.size};
    }
    return (sc_span){0};
}

bool sc_address_book_find(sc_address_book *book, sc_address_key key, sc_buffer *out)
{
    uint64_t hash;
    shard *home = open_shard(book, key, &hash);
    sc_index_probe probe = sc_index_search(hash);
    sc_span notes = search(home, &probe, key);
    sc_buffer_add(out, notes);
    sc_lock_release(&home->lock);
    return notes.data != NULL;
}

void sc_address_book_add(sc_address_book *book, sc_address_key key, sc_span notes)
{
    uint64_t hash;
    shard *home = open_shard(book, key, &hash);
    if (home->entries.count > MOST_SHARD_BYTES) {
        home->entries.count = 0;
        sc_index_deinit(&home->index);
    }
    sc_index_probe probe = sc_index_start(&home->index, hash);
    if (!search(home, &probe, key).data) {
        sc_index_add(&home->index, probe, (uint32_t)home->entries.count);
        sc_buffer_add_bytes(&home->entries, &(heading){key, notes.size}, sizeof(heading));
        sc_buffer_add(&home->entries, notes);
    }
    sc_lock_release(&home->lock);
}
