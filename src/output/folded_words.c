#include "output/folded_words.h"

#include "base/parallel_sort.h"

static uint32_t add_label(sc_folded_words *words, sc_buffer *text)
{
    for (size_t i = 0; i < text->count; i++) {
        if (text->items[i] == ';')
            text->items[i] = ':';
        else if (text->items[i] == '\n' || text->items[i] == '\r')
            text->items[i] = ' ';
    }
    sc_buffer_add_char(text, ';');
    uint32_t label = sc_keys_number(&words->labels, text->items, text->count);
    text->count = 0;
    return label;
}

static bool is_kernel(const sc_frame *frame)
{
    return frame->binary->kind == SC_BINARY_KERNEL ||
           frame->binary->kind == SC_BINARY_KERNEL_MODULE ||
           ((frame->flags & SC_FRAME_KERNEL) && frame->raw_name);
}

// Of ART's code, stackcollapse.py marks only what is shown as being in the app's cache.
static bool is_jit(const sc_frame *frame)
{
    if (frame->binary->kind == SC_BINARY_JIT_CACHE || frame->binary->kind == SC_BINARY_DEX)
        return sc_span_is(sc_name_span(frame->binary->shown), "[JIT app cache]");
    return frame->flags & SC_FRAME_JIT;
}

static void add_frame_text(const sc_frame *frame, sc_folded_style style, sc_buffer *text)
{
    sc_buffer_add(text, sc_name_span(frame->name));
    if (style.marks_kernel && is_kernel(frame))
        sc_buffer_add_text(text, "_[k]");
    if (style.marks_jit && is_jit(frame))
        sc_buffer_add_text(text, "_[j]");
}

static void label_threads(sc_folded_words *words, const sc_profile *profile, sc_folded_style style,
                          sc_buffer *text)
{
    const sc_interner *threads = profile->session->threads;
    for (uint32_t i = 0; i < sc_interner_count(threads); i++) {
        const sc_thread *thread = (const void *)sc_interner_at(threads, i)->text;
        if (!thread->name->size && !thread->tid)
            continue;
        sc_buffer_add(text, sc_name_span(thread->name));
        if (style.shows_pid || style.shows_tid)
            sc_buffer_printf(text, "-%d", (int)thread->pid);
        if (style.shows_tid)
            sc_buffer_printf(text, "/%d", (int)thread->tid);
        sc_map_insert(&words->label_of_thread, (uintptr_t)thread, add_label(words, text));
    }
}

typedef struct {
    sc_span text; // With the ';'.
    uint32_t label;
} label_entry;

static int by_bare_text(const void *a, const void *b)
{
    sc_span x = ((const label_entry *)a)->text;
    sc_span y = ((const label_entry *)b)->text;
    return sc_span_compare(sc_span_head(x, x.size - 1), sc_span_head(y, y.size - 1));
}

// Only the bare labels need sorting. A label with its ';' comes after the labels that extend it
// with a lower byte, which follow it directly; so those that are still open nest like brackets.
static void rank_labels(sc_folded_words *words, unsigned jobs)
{
    size_t count = words->labels.list.count;
    label_entry *sorted = sc_alloc(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (label_entry){words->labels.list.items[i], i};
    sc_parallel_sort(jobs, sorted, count, sizeof *sorted, by_bare_text);

    words->of_label = sc_alloc(count, sizeof *words->of_label);
    words->texts = sc_alloc(2 * count, sizeof *words->texts);
    SC_ARRAY(label_entry) open = {0};
    uint32_t rank = 0;
    for (size_t i = 0; i <= count; i++) {
        sc_span bare =
            i < count ? sc_span_head(sorted[i].text, sorted[i].text.size - 1) : (sc_span){0};
        while (open.count &&
               (i == count || sc_span_compare(open.items[open.count - 1].text, bare) < 0)) {
            label_entry closed = open.items[--open.count];
            words->texts[rank] = closed.text;
            words->of_label[closed.label].inner = rank++;
        }
        if (i == count)
            break;
        words->texts[rank] = bare;
        words->of_label[sorted[i].label].last = rank++;
        SC_PUSH(&open, sorted[i]);
    }
    SC_ARRAY_DEINIT(&open);
    free(sorted);
}

void sc_folded_words_init(sc_folded_words *words, const sc_profile *profile, sc_folded_style style)
{
    const sc_frames *frames = profile->session->frames;
    uint32_t frame_count = sc_frames_count(frames);
    *words = (sc_folded_words){.of_frame = sc_alloc(frame_count, sizeof *words->of_frame)};
    uint32_t *label_of_frame = sc_alloc(frame_count, sizeof *label_of_frame);
    sc_buffer text = {0};
    for (uint32_t i = 0; i < frame_count; i++) {
        add_frame_text(sc_frame_at(frames, (sc_frame_id){i}), style, &text);
        label_of_frame[i] = add_label(words, &text);
    }
    label_threads(words, profile, style, &text);
    rank_labels(words, profile->session->jobs);
    for (uint32_t i = 0; i < frame_count; i++)
        words->of_frame[i] = words->of_label[label_of_frame[i]];
    sc_buffer_deinit(&text);
    free(label_of_frame);
}

void sc_folded_words_deinit(sc_folded_words *words)
{
    free(words->of_frame);
    free(words->of_label);
    free(words->texts);
    sc_map_deinit(&words->label_of_thread);
    sc_keys_deinit(&words->labels);
}

const sc_word_ranks *sc_folded_words_of_thread(const sc_folded_words *words,
                                               const sc_thread *thread)
{
    const uint32_t *label = sc_map_find(&words->label_of_thread, (uintptr_t)thread);
    return label ? &words->of_label[*label] : NULL;
}
