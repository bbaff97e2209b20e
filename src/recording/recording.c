#include "recording/recording.h"

#include <inttypes.h>

#include "base/file.h"
#include "recording/attrs.h"
#include "recording/container.h"
#include "recording/event_names.h"
#include "recording/framer.h"
#include "recording/guests.h"
#include "recording/order.h"
#include "recording/preamble.h"
#include "recording/scouts.h"

enum {
    MOST_PARTS = 4096,
    WIDEST_GAP = 256,
    PAGING_STEP = 2 << 20,
    RELEASE_STEP = 8 << 20, // Giving pages back interrupts every other thread.
    WAITING_BYTES =
        16 << 20, // About how far behind the reading Linux perf's records are delivered.
    BYTES_BETWEEN_RELEASES = 32 << 20,
};

// A run of records. `perf record --threads` writes one for each of its threads.
typedef struct {
    sc_framer framer;
    sc_source own_source; // Unused in the first part.
    uint64_t newest_ns;
    bool has_ended;
} part;

struct sc_recording {
    const sc_log *log;
    sc_catalog catalog;
    sc_container container;
    SC_ARRAY(part *) parts;
    part *current; // NULL when all have ended.
    sc_order order;
    sc_scouts *scouts;    // May be NULL.
    sc_noted_run scanned; // What is left of the last run, where records apply as stored.
    bool is_catalog_final;
    bool has_guest;
    bool has_sought_guest;
    bool has_peeked;
    sc_record peeked;
    sc_record ahead; // Due when all that is released has been delivered; type 0 if there is none.
    uint64_t touched_bytes;
    uint64_t paged_offset; // Where the reading was when paging last came due.
    sc_error *damage;
    uint64_t damage_offset;
};

static part *add_part(sc_recording *recording)
{
    part *added = SC_NEW(part);
    added->own_source.fd = -1;
    SC_PUSH(&recording->parts, added);
    return added;
}

static sc_error *open_part(sc_recording *recording, const char *path)
{
    if (recording->parts.count > MOST_PARTS)
        return sc_error_create(
            SC_ERROR_LIMIT,
            "there are more than %d parts, which is the limit; record with fewer threads",
            MOST_PARTS);
    part *added = add_part(recording);
    added->framer = sc_framer_of(&added->own_source, 0, SC_UNTIL_THE_END, true);
    sc_source *first = recording->parts.items[0]->framer.source;
    sc_error *error = sc_source_open(&added->own_source, path, first->may_map);
    sc_source_attach(first, &added->own_source);
    return sc_error_wrap(error, "%s", path);
}

// Nothing says how many parts there are, but they are numbered without gaps.
static sc_error *open_other_parts(sc_recording *recording, const char *path)
{
    sc_error *error = NULL;
    for (size_t number = 0, expected = 0; !error && number < expected + WIDEST_GAP; number++) {
        char *part_path = sc_format("%s.%zu", path, number);
        if (sc_file_is_regular(part_path)) {
            if (number != expected && !recording->container.fault)
                recording->container.fault = "one of the numbered files beside it is missing";
            expected = number + 1;
            error = open_part(recording, part_path);
        }
        free(part_path);
    }
    if (!error && recording->parts.count == 1)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "the samples of `perf record --threads` are in data.0, data.1 and "
                               "so on, which are not beside this file; give the whole folder");
    return error;
}

void sc_recording_finish_catalog(sc_recording *recording)
{
    if (!recording->is_catalog_final)
        sc_event_names_assign(&recording->catalog);
    recording->is_catalog_final = true;
}

// Reading on in the part that is furthest behind keeps few records waiting.
static void choose_part(sc_recording *recording)
{
    recording->current = NULL;
    for (size_t i = 0; i < recording->parts.count; i++) {
        part *candidate = recording->parts.items[i];
        if (!candidate->has_ended &&
            (!recording->current || candidate->newest_ns < recording->current->newest_ns))
            recording->current = candidate;
    }
    if (!recording->current) {
        sc_recording_finish_catalog(recording);
        sc_order_end(&recording->order);
    }
}

static void note_damage(sc_recording *recording, sc_error *fault, uint64_t offset)
{
    if (!recording->damage || offset < recording->damage_offset) {
        recording->damage = sc_error_first(fault, recording->damage);
        recording->damage_offset = offset;
    } else {
        sc_error_destroy(fault);
    }
}

static sc_error *at_record(const sc_record *record, sc_error *fault)
{
    return sc_error_wrap(fault, "the record at offset %" PRIu64 " (0x%" PRIx64 ") is damaged",
                         record->offset, record->offset);
}

// Keeps the resident size small when no paging is being taken. A page that is needed again comes
// back from the page cache.
static void count_touched(sc_recording *recording, uint64_t size)
{
    recording->touched_bytes += size;
    if (SC_LIKELY(recording->touched_bytes < BYTES_BETWEEN_RELEASES))
        return;
    recording->touched_bytes = 0;
    for (size_t i = 0; i < recording->parts.count; i++)
        sc_source_release(recording->parts.items[i]->framer.source);
}

static sc_error *learn_from(sc_recording *recording, const sc_record *record)
{
    sc_catalog *catalog = &recording->catalog;
    if (record->type == SC_RECORD_EVENT_ID) {
        if (recording->scouts)
            sc_scouts_recall(recording->scouts);
        return sc_attrs_add_ids(catalog, record->body);
    }
    if (recording->is_catalog_final)
        return record->type != SC_RECORD_ATTR
                   ? NULL
                   : sc_error_create(SC_ERROR_CORRUPT, "ATTR: comes after the first sample");
    if (record->type >= SC_RECORD_FIRST_OF_TOOLS)
        return sc_preamble_read(catalog, record, recording->log);
    if (record->type == SC_RECORD_SAMPLE || !catalog->info.attrs.count)
        SC_TRY(sc_attrs_check(catalog));
    if (record->type == SC_RECORD_SAMPLE)
        sc_recording_finish_catalog(recording);
    return NULL;
}

// The next record as stored, or type 0 where the current part ends.
static inline sc_error *read_stored(sc_recording *recording, sc_record *out)
{
    sc_error *error = sc_framer_next(&recording->current->framer, out);
    if (SC_UNLIKELY(!error && out->type &&
                    (out->type >= SC_RECORD_FIRST_OF_TOOLS || !recording->is_catalog_final))) {
        error = learn_from(recording, out);
        if (error && error->code == SC_ERROR_CORRUPT)
            error = at_record(out, error);
    }
    if (SC_LIKELY(!error && out->type)) {
        count_touched(recording, out->body.size);
        return NULL;
    }
    if (error && error->code != SC_ERROR_CORRUPT)
        return error;
    if (error)
        note_damage(recording, error, UINT64_MAX);
    out->type = 0;
    recording->current->has_ended = true;
    choose_part(recording);
    return NULL;
}

// The run of records that has been framed already, if one starts where the reading is.
static sc_noted_run take_scanned(sc_recording *recording)
{
    sc_framer *framer = &recording->current->framer;
    if (!recording->scouts || framer->decompressor.stream)
        return (sc_noted_run){0};
    uint64_t start = framer->offset;
    sc_noted_run run = sc_scouts_take(recording->scouts, &framer->offset);
    count_touched(recording, framer->offset - start);
    return run;
}

// simpleperf's records apply as they are stored.
static inline sc_error *next_as_stored(sc_recording *recording, sc_record *out)
{
    if (!recording->scanned.count)
        recording->scanned = take_scanned(recording);
    if (!recording->scanned.count)
        return read_stored(recording, out);
    *out = sc_noted_record_open(recording->scanned.items++);
    recording->scanned.count--;
    return NULL;
}

static void enqueue(sc_recording *recording, const sc_record *record, uint64_t time_ns)
{
    enum { RECORDS_PER_TURN = 1024 };
    sc_order_add(&recording->order, record, time_ns);
    if (recording->parts.count > 1 && recording->order.queue.count % RECORDS_PER_TURN == 0 &&
        recording->current != recording->parts.items[0]) {
        recording->current->newest_ns = time_ns;
        choose_part(recording);
    }
}

// A pipe cannot be searched, but perf writes a guest's kernel mapping before all else.
static SC_NO_INLINE void settle_owner(sc_recording *recording, sc_record *record)
{
    recording->has_guest |= sc_record_proves_guest(record);
    for (size_t i = 0;
         !recording->has_guest && !recording->has_sought_guest && i < recording->parts.count; i++)
        recording->has_guest = sc_records_prove_guest(&recording->parts.items[i]->framer,
                                                      i ? 0 : recording->container.data_offset);
    recording->has_sought_guest = true;
    if (!recording->has_guest)
        record->misc = (uint16_t)((record->misc & ~SC_MISC_MODE_MASK) | SC_MODE_USER);
}

// Queues the next stored records, or leaves one in `ahead` if it has no place in time.
static inline sc_error *read_ahead(sc_recording *recording)
{
    if (recording->scouts && !recording->current->framer.decompressor.stream &&
        sc_order_has_released(&recording->order))
        return NULL;
    sc_noted_run run = take_scanned(recording);
    if (run.count) {
        sc_order_add_run(&recording->order, run);
        return NULL;
    }
    SC_TRY(read_stored(recording, &recording->ahead));
    if (SC_UNLIKELY(recording->ahead.type && sc_record_is_of_guest(&recording->ahead)))
        settle_owner(recording, &recording->ahead);
    uint64_t time_ns =
        recording->ahead.type ? sc_ordering_time(&recording->catalog, &recording->ahead) : 0;
    if (time_ns) {
        enqueue(recording, &recording->ahead, time_ns);
        recording->ahead.type = 0;
    }
    return NULL;
}

// Without scouts, a record is read for each one delivered: reading a whole round at once would
// leave the workers idle meanwhile.
sc_error *sc_recording_next(sc_recording *recording, sc_record *out)
{
    if (SC_UNLIKELY(recording->has_peeked)) {
        recording->has_peeked = false;
        *out = recording->peeked;
        return NULL;
    }
    if (!recording->catalog.info.recorder->records.are_unordered && recording->current)
        return next_as_stored(recording, out);
    for (;;) {
        if (!recording->ahead.type && recording->current)
            SC_TRY(read_ahead(recording));
        if (sc_order_has_released(&recording->order)) {
            *out = sc_order_take(&recording->order);
            count_touched(recording, out->body.size);
        } else if (recording->ahead.type) {
            *out = recording->ahead;
            recording->ahead.type = 0;
        } else if (recording->current) {
            continue;
        } else {
            *out = (sc_record){0};
            return NULL;
        }
        if (SC_UNLIKELY(out->type == SC_RECORD_FINISHED_ROUND)) {
            if (recording->parts.count == 1)
                sc_order_end_round(&recording->order);
        } else if (SC_LIKELY(out->offset <= recording->damage_offset)) {
            return NULL;
        }
    }
}

void sc_recording_scan_ahead(sc_recording *recording, unsigned jobs)
{
    const sc_framer *framer = &recording->parts.items[0]->framer;
    sc_span data = sc_span_head(framer->source->mapping, framer->end);
    if (!recording->scouts && recording->parts.count == 1 && framer->offset < data.size &&
        !framer->decompressor.stream && recording->is_catalog_final &&
        recording->catalog.info.attrs.count)
        recording->scouts = sc_scouts_create(&recording->catalog, data, framer->offset, jobs);
}

void sc_recording_help(sc_recording *recording)
{
    if (recording->scouts)
        sc_scouts_help(recording->scouts);
}

sc_noted_run sc_recording_upcoming(const sc_recording *recording)
{
    const sc_order *order = &recording->order;
    if (recording->damage_offset != UINT64_MAX || recording->has_peeked)
        return (sc_noted_run){0};
    if (sc_order_has_released(order))
        return (sc_noted_run){order->queue.items + order->delivered,
                              order->released - order->delivered};
    return recording->scanned;
}

void sc_recording_skip(sc_recording *recording, size_t count)
{
    if (sc_order_has_released(&recording->order)) {
        recording->order.delivered += count;
    } else if (count) {
        recording->scanned.items += count;
        recording->scanned.count -= count;
    }
}

void sc_recording_reject(sc_recording *recording, const sc_record *record, sc_error *fault)
{
    // Offsets in different parts cannot be compared, so there the one record is passed over.
    bool has_one_part = recording->parts.count == 1;
    note_damage(recording, at_record(record, fault), has_one_part ? record->offset : UINT64_MAX);
    if (!has_one_part || !recording->current)
        return;
    recording->current->has_ended = true;
    choose_part(recording);
}

// A pipe describes itself in its first records, which must be read before anything is made of it.
static sc_error *read_preamble(sc_recording *recording)
{
    do
        SC_TRY(sc_recording_next(recording, &recording->peeked));
    while (recording->peeked.type >= SC_RECORD_FIRST_OF_TOOLS &&
           recording->peeked.type != SC_RECORD_BUILD_ID);
    recording->has_peeked = true;
    if (recording->catalog.info.attrs.count)
        return NULL;
    return sc_error_create(SC_ERROR_CORRUPT, "the data ends before any event is described");
}

static sc_error *start_reading(sc_recording *recording, sc_source *source, const char *path)
{
    sc_container *container = &recording->container;
    SC_TRY(sc_container_read(source, &recording->catalog, recording->log, container));
    recording->current = add_part(recording);
    recording->current->framer =
        sc_framer_of(source, container->data_offset, container->data_end,
                     recording->catalog.info.recorder->records.has_bare_tracing_data);
    if (container->has_parts)
        SC_TRY(open_other_parts(recording, path));
    return container->is_piped ? read_preamble(recording) : NULL;
}

static sc_error *nothing_to_recover(const char *fault)
{
    return sc_error_create(SC_ERROR_CORRUPT,
                           "%s, and no sample can be recovered; copy or record it again", fault);
}

sc_error *sc_recording_open(sc_source *source, const char *path, const sc_log *log,
                            sc_recording **out)
{
    sc_recording *recording = SC_NEW(sc_recording);
    recording->log = log;
    recording->damage_offset = UINT64_MAX;
    sc_catalog_init(&recording->catalog, path);
    sc_error *error = start_reading(recording, source, path);
    if (!error) {
        *out = recording;
        return NULL;
    }
    sc_recording_close(recording);
    return error->code == SC_ERROR_CORRUPT
               ? sc_error_first(nothing_to_recover(error->message), error)
               : error;
}

void sc_recording_close(sc_recording *recording)
{
    if (!recording)
        return;
    for (size_t i = 0; i < recording->parts.count; i++) {
        sc_framer_deinit(&recording->parts.items[i]->framer);
        sc_source_close(&recording->parts.items[i]->own_source);
        free(recording->parts.items[i]);
    }
    SC_ARRAY_DEINIT(&recording->parts);
    sc_order_deinit(&recording->order);
    sc_scouts_destroy(recording->scouts);
    sc_catalog_deinit(&recording->catalog);
    sc_error_destroy(recording->damage);
    free(recording);
}

sc_catalog *sc_recording_catalog(sc_recording *recording)
{
    return &recording->catalog;
}

sc_paging sc_recording_take_paging(sc_recording *recording)
{
    const sc_framer *framer = &recording->parts.items[0]->framer;
    uint64_t offset = framer->offset;
    uint64_t step = recording->scouts ? RELEASE_STEP : PAGING_STEP;
    if (recording->parts.count > 1 || offset - recording->paged_offset < step)
        return (sc_paging){0};
    recording->paged_offset = offset;
    recording->touched_bytes = 0;
    sc_span file = framer->source->mapping;
    uint64_t in_use =
        recording->catalog.info.recorder->records.are_unordered ? WAITING_BYTES : PAGING_STEP;
    size_t ahead = recording->scouts ? 0 : PAGING_STEP + PAGING_STEP / 4; // Scouts fault them in.
    return (sc_paging){
        .behind = sc_span_head(file, offset - SC_MIN(offset, in_use)),
        .ahead = sc_span_head(sc_span_skip(file, offset + PAGING_STEP), ahead),
        .beyond = sc_span_skip(file, framer->end),
    };
}

void sc_recording_progress(const sc_recording *recording, uint64_t *out_done, uint64_t *out_total)
{
    *out_done = *out_total = 0;
    for (size_t i = 0; i < recording->parts.count; i++) {
        *out_done += recording->parts.items[i]->framer.offset;
        *out_total += recording->parts.items[i]->framer.source->size;
    }
}

static const char *consequence(const sc_recording *recording)
{
    if (!recording->container.lost_features)
        return "the rest is left out; copy or record it again for the whole";
    if (!recording->catalog.info.recorder->symbols.are_stored)
        return "its build ids may be lost, so binaries are trusted to be unchanged; if they are "
               "not "
               "this machine's, give them with --symfs";
    return "its stored symbols may be lost, so give the binaries with --symfs to name the frames";
}

sc_error *sc_recording_conclude(const sc_recording *recording, uint64_t sample_count,
                                bool *out_damaged)
{
    const char *path = recording->catalog.info.path;
    if (recording->order.late_count)
        sc_log_message(recording->log, SC_LOG_DAMAGE,
                       "%s: %" PRIu64 " records lie too far from their time to be put in order, so "
                       "some frames may be misnamed; record with a smaller -m",
                       path, recording->order.late_count);
    const char *whole = recording->container.fault;
    const char *detail = recording->damage ? recording->damage->message : NULL;
    *out_damaged = whole || detail || recording->container.has_damaged_feature;
    if (!whole && !detail)
        return NULL;
    char *fault =
        sc_format("%s%s%s", whole ? whole : "", whole && detail ? ": " : "", detail ? detail : "");
    sc_error *error = sample_count ? NULL : nothing_to_recover(fault);
    if (!error)
        sc_log_message(recording->log, SC_LOG_DAMAGE, "%s: %s; recovered %" PRIu64 " sample%s; %s",
                       path, fault, sample_count, sample_count == 1 ? "" : "s",
                       consequence(recording));
    free(fault);
    return error;
}
