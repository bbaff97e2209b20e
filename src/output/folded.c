// The lines are sorted by sample sort: a sorted sample of them divides the rest into buckets, and
// each worker then sorts and formats a bucket that fits its cache. A line is spelled for each of
// those steps, since keeping them all would double the profile's memory.
#include "output/folded.h"

#include "base/buckets.h"
#include "base/parallel_sort.h"
#include "base/workers.h"
#include "output/folded_words.h"
#include "output/pieces.h"

enum { LINES_PER_BUCKET = 256, SAMPLES_PER_BUCKET = 4, LINES_PER_TASK = 2048 };

typedef struct {
    const uint32_t *ranks; // Big-endian, so that memcmp orders them.
    uint32_t length;
    uint64_t weight;
} line;

typedef struct {
    const sc_profile *profile;
    sc_folded_style style;
    sc_folded_words words;
    sc_u32_list stacks;
    SC_ARRAY(line) splitters; // The first line that belongs in each bucket after the first.
    sc_arena splitter_ranks;
    uint32_t *bucket_numbers; // One for each of `stacks`.
    uint32_t *bucketed;       // The stacks again.
    size_t *bucket_starts;
} folding;

static int compare_lines(const void *a, const void *b)
{
    const line *x = a;
    const line *y = b;
    // A last word differs from every inner one, so a line is never the start of another.
    return memcmp(x->ranks, y->ranks, SC_MIN(x->length, y->length) * sizeof *x->ranks);
}

static line spell(const folding *work, uint32_t number, sc_arena *arena)
{
    const sc_stack *stack = &work->profile->stacks.items[number];
    const sc_word_ranks *word = sc_folded_words_of_thread(&work->words, stack->thread);
    uint32_t *ranks = sc_arena_alloc(arena, stack->depth + 1, sizeof *ranks);
    uint32_t length = 0;
    if (word)
        ranks[length++] = __builtin_bswap32(word->inner);
    // A line needs one word, even if that is the leaf.
    size_t end = work->style.omits_leaf && (word || stack->depth > 1);
    for (size_t level = stack->depth; level-- > end;) {
        word = &work->words.of_frame[stack->frames[level].index];
        ranks[length++] = __builtin_bswap32(word->inner);
    }
    if (word)
        ranks[length - 1] = __builtin_bswap32(word->last);
    return (line){ranks, length, stack->weight};
}

static void choose_splitters(folding *work)
{
    for (size_t i = 0; i < work->stacks.count; i += LINES_PER_BUCKET / SAMPLES_PER_BUCKET)
        SC_PUSH(&work->splitters, spell(work, work->stacks.items[i], &work->splitter_ranks));
    sc_parallel_sort(work->profile->session->jobs, work->splitters.items, work->splitters.count,
                     sizeof(line), compare_lines);
    work->splitters.count = work->stacks.count / LINES_PER_BUCKET;
    for (size_t i = 0; i < work->splitters.count; i++)
        work->splitters.items[i] =
            work->splitters.items[i * SAMPLES_PER_BUCKET + SAMPLES_PER_BUCKET - 1];
}

static uint32_t bucket_of(const folding *work, const line *wanted)
{
    size_t low = 0;
    for (size_t high = work->splitters.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_lines(wanted, &work->splitters.items[middle]) >= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

static void choose_buckets(void *context, size_t task, unsigned thread SC_UNUSED)
{
    const folding *work = context;
    sc_arena arena = {0};
    size_t end = SC_MIN((task + 1) * LINES_PER_TASK, work->stacks.count);
    for (size_t i = task * LINES_PER_TASK; i < end; i++) {
        line spelled = spell(work, work->stacks.items[i], &arena);
        work->bucket_numbers[i] = bucket_of(work, &spelled);
        sc_arena_clear(&arena);
    }
    sc_arena_deinit(&arena);
}

static void fill_buckets(folding *work, size_t bucket_count)
{
    sc_buckets buckets = sc_buckets_create(bucket_count);
    for (size_t i = 0; i < work->stacks.count; i++)
        buckets.counts[work->bucket_numbers[i]]++;
    work->bucketed = sc_alloc(sc_buckets_settle(buckets), sizeof *work->bucketed);
    for (size_t i = 0; i < work->stacks.count; i++)
        work->bucketed[buckets.places[work->bucket_numbers[i]]++] = work->stacks.items[i];
    work->bucket_starts = buckets.starts;
}

// Neighbours share most of their words, so each line starts as a copy of part of the one before.
static void add_line(const folding *work, const line *next, const line *previous,
                     size_t previous_start, sc_buffer *out)
{
    const sc_span *texts = work->words.texts;
    size_t shared = 0;
    size_t shared_size = 0;
    while (previous && next->ranks[shared] == previous->ranks[shared])
        shared_size += texts[__builtin_bswap32(next->ranks[shared++])].size;
    if (shared_size) {
        SC_RESERVE(out, shared_size);
        sc_buffer_add_bytes(out, out->items + previous_start, shared_size);
    }
    for (size_t i = shared; i < next->length; i++)
        sc_buffer_add(out, texts[__builtin_bswap32(next->ranks[i])]);
    sc_buffer_add_char(out, ' ');
    sc_buffer_add_decimal(out, next->weight);
    sc_buffer_add_char(out, '\n');
}

static void add_lines(const folding *work, line *lines, size_t count, sc_piece *piece)
{
    const line *previous = NULL;
    size_t previous_start = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && compare_lines(&lines[i], &lines[i + 1]) == 0) {
            lines[i + 1].weight += lines[i].weight;
            continue;
        }
        size_t start = piece->text.count;
        add_line(work, &lines[i], previous, previous_start, &piece->text);
        if (!sc_piece_drain(piece))
            return;
        previous = piece->text.count ? &lines[i] : NULL;
        previous_start = start;
    }
}

// A bucket's stacks lie anywhere in memory.
static void prefetch_stacks(const sc_profile *profile, const uint32_t *numbers, size_t count)
{
    enum { FRAMES_PER_LINE = 16, MOST_FRAMES = 8 * FRAMES_PER_LINE };
    for (size_t i = 0; i < count; i++)
        SC_PREFETCH(&profile->stacks.items[numbers[i]]);
    for (size_t i = 0; i < count; i++) {
        const sc_stack *stack = &profile->stacks.items[numbers[i]];
        for (size_t at = 0; at < SC_MIN(stack->depth, MOST_FRAMES); at += FRAMES_PER_LINE)
            SC_PREFETCH(&stack->frames[stack->depth - 1 - at]);
        SC_PREFETCH(stack->frames);
    }
}

static void format_bucket(void *context, sc_piece *piece)
{
    const folding *work = context;
    const uint32_t *numbers = work->bucketed + work->bucket_starts[piece->index];
    size_t count = work->bucket_starts[piece->index + 1] - work->bucket_starts[piece->index];
    prefetch_stacks(work->profile, numbers, count);
    sc_arena arena = {0};
    line *lines = sc_arena_alloc(&arena, count, sizeof *lines);
    for (size_t i = 0; i < count; i++)
        lines[i] = spell(work, numbers[i], &arena);
    sc_sort(lines, count, sizeof *lines, compare_lines);
    add_lines(work, lines, count, piece);
    sc_arena_deinit(&arena);
}

sc_error *sc_folded_write(const sc_profile *profile, uint32_t event, sc_folded_style style,
                          sc_writer *writer)
{
    unsigned jobs = profile->session->jobs;
    folding work = {.profile = profile, .style = style};
    for (uint32_t i = 0; i < profile->stacks.count; i++)
        if (profile->stacks.items[i].event == event)
            SC_PUSH(&work.stacks, i);
    sc_folded_words_init(&work.words, profile, style);
    work.bucket_numbers = sc_alloc(work.stacks.count, sizeof *work.bucket_numbers);
    choose_splitters(&work);
    sc_parallel_for(jobs, (work.stacks.count + LINES_PER_TASK - 1) / LINES_PER_TASK, choose_buckets,
                    &work);
    size_t bucket_count = work.splitters.count + 1;
    fill_buckets(&work, bucket_count);
    sc_error *error = sc_write_pieces(writer, jobs, bucket_count, format_bucket, &work);

    sc_arena_deinit(&work.splitter_ranks);
    free(work.bucket_numbers);
    free(work.bucketed);
    free(work.bucket_starts);
    SC_ARRAY_DEINIT(&work.splitters);
    SC_ARRAY_DEINIT(&work.stacks);
    sc_folded_words_deinit(&work.words);
    return error;
}
