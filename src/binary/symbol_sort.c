#include "binary/symbol_sort.h"

#include "base/memory.h"
#include "base/workers.h"

enum {
    RADIX_BITS = 11,
    RADIX = 1 << RADIX_BITS,
    LEAST_SHARE = 8192, // Fewer symbols are dealt with before a thread has started.
};

sc_symbol_shares sc_symbol_shares_of(size_t symbol_count)
{
    size_t count = sc_team_size() > 1 ? symbol_count / LEAST_SHARE : 1;
    return (sc_symbol_shares){SC_MIN(SC_MAX(count, 1), (size_t)SC_MOST_SYMBOL_SHARES),
                              symbol_count};
}

typedef struct {
    bool is_sorted;
    uint64_t varying_bits;
    uint32_t places[RADIX]; // For each digit, where its next symbol goes; before that, how many do.
} share_state;

typedef struct {
    sc_symbol *from;
    sc_symbol *to;
    unsigned shift;
    sc_symbol_shares shares;
    share_state *states;
} sorting;

static void survey(void *context, size_t share, unsigned thread SC_UNUSED)
{
    const sorting *work = context;
    sc_symbol *symbols = work->from;
    bool is_sorted = true;
    uint64_t varying_bits = 0;
    size_t end = sc_symbol_share_start(work->shares, share + 1);
    for (size_t i = sc_symbol_share_start(work->shares, share); i < end; i++) {
        symbols[i].order = (uint32_t)i;
        is_sorted &= !i || symbols[i - 1].vaddr <= symbols[i].vaddr;
        varying_bits |= symbols[i].vaddr ^ symbols[0].vaddr;
    }
    work->states[share].is_sorted = is_sorted;
    work->states[share].varying_bits = varying_bits;
}

static void count_digits(void *context, size_t share, unsigned thread SC_UNUSED)
{
    const sorting work = *(const sorting *)context;
    uint32_t *counts = memset(work.states[share].places, 0, sizeof work.states->places);
    size_t end = sc_symbol_share_start(work.shares, share + 1);
    for (size_t i = sc_symbol_share_start(work.shares, share); i < end; i++)
        counts[(work.from[i].vaddr >> work.shift) % RADIX]++;
}

static void settle_places(const sorting *work)
{
    uint32_t place = 0;
    for (size_t digit = 0; digit < RADIX; digit++)
        for (size_t share = 0; share < work->shares.count; share++) {
            uint32_t count = work->states[share].places[digit];
            work->states[share].places[digit] = place;
            place += count;
        }
}

static void move_by_digit(void *context, size_t share, unsigned thread SC_UNUSED)
{
    const sorting work = *(const sorting *)context;
    uint32_t *places = work.states[share].places;
    size_t end = sc_symbol_share_start(work.shares, share + 1);
    for (size_t i = sc_symbol_share_start(work.shares, share); i < end; i++)
        work.to[places[(work.from[i].vaddr >> work.shift) % RADIX]++] = work.from[i];
}

sc_symbol *sc_symbols_sort(sc_symbol *symbols, size_t count)
{
    unsigned jobs = sc_team_size();
    sorting work = {symbols, .shares = sc_symbol_shares_of(count)};
    work.states = sc_alloc(work.shares.count, sizeof *work.states);
    sc_parallel_for(jobs, work.shares.count, survey, &work);
    bool is_sorted = true;
    uint64_t varying_bits = 0;
    for (size_t i = 0; i < work.shares.count; i++) {
        is_sorted &= work.states[i].is_sorted;
        varying_bits |= work.states[i].varying_bits;
    }
    work.to = is_sorted ? NULL : sc_alloc(count, sizeof *work.to);
    for (; !is_sorted && work.shift < 64; work.shift += RADIX_BITS) {
        if ((varying_bits >> work.shift) % RADIX == 0)
            continue;
        sc_parallel_for(jobs, work.shares.count, count_digits, &work);
        settle_places(&work);
        sc_parallel_for(jobs, work.shares.count, move_by_digit, &work);
        sc_symbol *sorted = work.to;
        work.to = work.from;
        work.from = sorted;
    }
    free(work.to);
    free(work.states);
    return work.from;
}
