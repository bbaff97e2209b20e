#include "output/pieces.h"

#include "base/workers.h"
#include "platform/threads.h"

enum { LARGE_PIECE = 2 << 20 };

struct sc_piece_queue {
    sc_writer *writer;
    size_t count;
    void (*format)(void *context, sc_piece *piece);
    void *context;
    sc_piece *slots;
    size_t started;
    sc_lock lock; // Guards the two below.
    sc_condition advanced;
    size_t written;
    bool has_failed;
};

static sc_error *start_piece(void *context, unsigned slot, bool *done)
{
    sc_piece_queue *queue = context;
    *done = queue->started == queue->count;
    if (!*done)
        queue->slots[slot].index = queue->started++;
    return NULL;
}

static void format_piece(void *context, unsigned slot, unsigned thread)
{
    sc_piece_queue *queue = context;
    // A copy, so that threads do not write to one cache line all the time.
    sc_piece own = {queue->slots[slot].text, queue->slots[slot].index, thread, queue};
    own.text.count = 0;
    queue->format(queue->context, &own);
    queue->slots[slot] = own;
}

static sc_error *write_piece(void *context, unsigned slot)
{
    sc_piece_queue *queue = context;
    sc_writer_write(queue->writer, sc_buffer_span(&queue->slots[slot].text));
    sc_error *error = sc_writer_check(queue->writer);
    sc_lock_acquire(&queue->lock);
    queue->written++;
    queue->has_failed = error != NULL;
    sc_condition_wake_all(&queue->advanced);
    sc_lock_release(&queue->lock);
    return error;
}

bool sc_piece_drain(sc_piece *piece)
{
    if (SC_LIKELY(piece->text.count < LARGE_PIECE))
        return true;
    sc_piece_queue *queue = piece->queue;
    sc_lock_acquire(&queue->lock);
    while (queue->written < piece->index && !queue->has_failed)
        sc_condition_wait(&queue->advanced, &queue->lock);
    bool has_failed = queue->has_failed;
    sc_lock_release(&queue->lock);
    if (has_failed)
        return false;
    sc_writer_write(queue->writer, sc_buffer_span(&piece->text));
    piece->text.count = 0;
    return !queue->writer->failure;
}

sc_error *sc_write_pieces(sc_writer *writer, unsigned jobs, size_t count,
                          void (*format)(void *context, sc_piece *piece), void *context)
{
    jobs = (unsigned)SC_MIN(jobs, count);
    unsigned slot_count = sc_pipeline_slots(jobs);
    sc_piece_queue queue = {
        .writer = writer,
        .count = count,
        .format = format,
        .context = context,
        .slots = sc_alloc_zeroed(slot_count, sizeof(sc_piece)),
        .lock = SC_LOCK_INITIALIZER,
        .advanced = SC_CONDITION_INITIALIZER,
    };
    sc_error *error =
        sc_pipeline_run(&(sc_pipeline){start_piece, format_piece, write_piece, &queue}, jobs);
    for (unsigned i = 0; i < slot_count; i++)
        sc_buffer_deinit(&queue.slots[i].text);
    free(queue.slots);
    return error;
}
