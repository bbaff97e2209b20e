// What one worker has added up of the stacks that it met again. Summing in order is serial, but the
// order is decided by each stack's first sample, so a worker need not hand in the rest one by one.
#ifndef SC_ANALYSIS_REPEATS_H
#define SC_ANALYSIS_REPEATS_H

#include "base/array.h"
#include "base/hash.h"

// Exact, so that no rounding can show how samples were divided among workers. It cannot overflow
// unless the sum of the weights does.
__extension__ typedef unsigned __int128 sc_squares __attribute__((aligned(8)));

static inline sc_squares sc_square_of(uint64_t weight)
{
    return (sc_squares)weight * weight;
}

typedef struct {
    sc_digest digest; // Of the stack.
    uint64_t weight;
    uint64_t samples;
    sc_squares squares;
} sc_repeat;

typedef SC_ARRAY(sc_repeat) sc_repeat_list;

enum { SC_REPEAT_SLOTS = 1 << 13 };

// A zeroed one is empty.
typedef struct {
    sc_repeat_list slots; // The latest stack wins.
    size_t seen_count;    // Until there are slots.
    char rest_of_cache_line[96];
} sc_repeats;

// Whether to use it for the next `count` samples. A short recording is over before it would pay.
static inline bool sc_repeats_wake(sc_repeats *repeats, size_t count)
{
    repeats->seen_count += count;
    if (repeats->seen_count > SC_REPEAT_SLOTS)
        SC_EXTEND(&repeats->slots, SC_REPEAT_SLOTS);
    return repeats->slots.count;
}

static inline sc_repeat *sc_repeats_slot(const sc_repeats *repeats, sc_digest digest)
{
    return &repeats->slots.items[(digest.low ^ digest.high) % SC_REPEAT_SLOTS];
}

// False if the sample must be handed in after all. The sums that it displaces are then appended.
static inline bool sc_repeats_add(sc_repeats *repeats, sc_digest digest, uint64_t weight,
                                  sc_repeat_list *displaced)
{
    sc_repeat *slot = sc_repeats_slot(repeats, digest);
    if (slot->digest.low == digest.low && slot->digest.high == digest.high) {
        slot->weight += weight;
        slot->samples++;
        slot->squares += sc_square_of(weight);
        return true;
    }
    if (slot->samples)
        SC_PUSH(displaced, *slot);
    *slot = (sc_repeat){digest};
    return false;
}

#endif
