// The samples of one input, in the order of delivery. Every command pulls from here.
#ifndef SC_SAMPLES_STREAM_H
#define SC_SAMPLES_STREAM_H

#include "recording/info.h"
#include "samples/replay/wait_plan.h"
#include "samples/sample.h"
#include "samples/session.h"
#include "samples/totals.h"

typedef struct sc_stream sc_stream;

// `path` is a recording, a `perf record --threads` folder, an Android Studio trace, folded stacks,
// or "-" for standard input.
SC_MUST_USE sc_error *sc_stream_open(sc_session *session, const char *path, sc_stream **out);
void sc_stream_close(sc_stream *stream);
// All that can be done with a stream whose work was abandoned. Accepts NULL.
void sc_stream_close_files(sc_stream *stream);

// Other inputs are read with this one. They share binaries, on which symbols that this one loaded
// ahead of need would leave a trace, so it loads none.
void sc_stream_note_company(sc_stream *stream);

const sc_recording_info *sc_stream_info(const sc_stream *stream);
const sc_stream_totals *sc_stream_totals_of(const sc_stream *stream);
// Whether `sc_stream_run` failed for what the input holds, and not through its consumer.
bool sc_stream_is_at_fault(const sc_stream *stream);
// Whether samples can come under this event, given the off-CPU mode and the user's choice of
// events.
bool sc_stream_shows_event(const sc_stream *stream, uint32_t event);
// Whether the event's weights are nanoseconds.
bool sc_stream_weighs_time(const sc_stream *stream, uint32_t event);
const sc_wait_plan *sc_stream_wait_plan(const sc_stream *stream);
// An error unless all samples have SC_FIELD_CPU or SC_FIELD_ADDR, which otherwise read as 0.
SC_MUST_USE sc_error *sc_stream_check_field(const sc_stream *stream, uint64_t field);
// The bytes of a feature section, by its number; `data` is NULL if there is none.
sc_span sc_stream_feature(const sc_stream *stream, unsigned number);

// These two tell of the records read so far, for use between calls of `sc_stream_next`. Both are
// NULL for an input whose frames come named, and the first also for a thread that is not known.
const sc_thread *sc_stream_find_thread(sc_stream *stream, uint32_t tid);
struct sc_modules *sc_stream_modules(sc_stream *stream);

// Yields one sample at a time, on the calling thread, and NULL at the end. It lasts until the next
// call.
SC_MUST_USE sc_error *sc_stream_next(sc_stream *stream, const sc_sample **out);

typedef struct {
    const sc_sample *samples;
    size_t count;
    const sc_event_sum *sums; // By event. They do not overflow in a batch that is committed.
    size_t event_count;       // The later events have no sample here.
    unsigned slot; // Below sc_pipeline_slots(jobs): for state that goes from `prepare` to `commit`.
} sc_sample_batch;

typedef struct {
    // Runs on any number of batches at a time; `thread` is below `jobs`. Optional.
    void (*prepare)(void *context, const sc_sample_batch *batch, unsigned thread);
    // Runs on one batch at a time, in order.
    sc_error *(*commit)(void *context, const sc_sample_batch *batch);
    void *context;
    // Runs after a batch's commit, on any number of batches at a time. Optional.
    void (*finish)(void *context, const sc_sample_batch *batch);
} sc_sample_consumer;

// Delivers all the samples, on `jobs` threads. The batches are the same for any number.
SC_MUST_USE sc_error *sc_stream_run(sc_stream *stream, unsigned jobs,
                                    const sc_sample_consumer *consumer);

#endif
