#include "output/pieces.h"

#include "base/workers.h"

typedef struct {
    size_t index;
    sc_buffer text;
} piece;

typedef struct {
    sc_writer *writer;
    size_t count;
    void (*format)(void *context, size_t index, unsigned thread, sc_buffer *out);
    void *context;
    size_t started;
    piece *slots;
} job;

static sc_error *start_piece(void *context, unsigned slot, bool *done)
{
    job *work = context;
    *done = work->started == work->count;
    if (!*done)
        work->slots[slot].index = work->started++;
    return NULL;
}

static void format_piece(void *context, unsigned slot, unsigned thread)
{
    job *work = context;
    // A copy, so that threads do not write to one cache line all the time.
    piece own = work->slots[slot];
    own.text.count = 0;
    work->format(work->context, own.index, thread, &own.text);
    work->slots[slot] = own;
}

static sc_error *write_piece(void *context, unsigned slot)
{
    job *work = context;
    sc_writer_write(work->writer, sc_buffer_span(&work->slots[slot].text));
    return sc_writer_check(work->writer);
}

sc_error *sc_write_pieces(sc_writer *writer, unsigned jobs, size_t count,
                          void (*format)(void *context, size_t index, unsigned thread,
                                         sc_buffer *out),
                          void *context)
{
    jobs = (unsigned)SC_MIN(jobs, count);
    unsigned slot_count = sc_pipeline_slots(jobs);
    job work = {writer, count, format, context, 0, sc_alloc_zeroed(slot_count, sizeof(piece))};
    sc_error *error =
        sc_pipeline_run(&(sc_pipeline){start_piece, format_piece, write_piece, &work}, jobs);
    for (unsigned i = 0; i < slot_count; i++)
        sc_buffer_deinit(&work.slots[i].text);
    free(work.slots);
    return error;
}
