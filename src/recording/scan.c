#include "recording/scan.h"

#include "recording/attrs.h"
#include "recording/guests.h"
#include "recording/order.h"
#include "recording/sample_fields.h"

enum {
    LANE_SIZE = SC_SCAN_SIZE / SC_SCAN_LANES,
    HEADERS_TO_CONVINCE = 4,
    TYPES_IN_USE = 32, // Of the kernel's, and again of perf's own, with room for more to come.
    CACHE_LINE = 64,
    TAIL_SIZE = 24,
    FAULT_AROUND = 64 << 10, // What Linux maps for one fault.
};

// 0 unless a whole record lies there.
static inline size_t size_at(sc_span bytes, size_t at)
{
    if (bytes.size - at < SC_RECORD_HEADER_SIZE)
        return 0;
    size_t size = sc_load_u16(bytes.data + at + 6);
    return size >= SC_RECORD_HEADER_SIZE && size <= bytes.size - at ? size : 0;
}

static bool has_likely_type(const char *header)
{
    uint32_t type = sc_load_u32(header);
    return type && (type & ~(uint32_t)(SC_RECORD_FIRST_OF_TOOLS | SC_RECORD_FIRST_OF_SIMPLEPERF)) <
                       TYPES_IN_USE;
}

static bool looks_like_boundary(sc_span bytes, size_t at)
{
    for (unsigned i = 0; i < HEADERS_TO_CONVINCE && at < bytes.size; i++) {
        size_t size = size_at(bytes, at);
        if (!size || size % 8 || !has_likely_type(bytes.data + at))
            return false;
        at += size;
    }
    return true;
}

typedef struct {
    size_t at;
    size_t end;
    size_t passed_size; // Of the record that ends at `at`, if it is yet to be noted.
} lane;

static lane start_lane(sc_span bytes, size_t number)
{
    lane found = {number * LANE_SIZE, SC_MIN((number + 1) * LANE_SIZE, bytes.size)};
    while (found.at < found.end && !looks_like_boundary(bytes, found.at))
        found.at += 8;
    return found;
}

static inline void note_sample(const sc_catalog *catalog, const sc_record *record,
                               sc_noted_record *noted)
{
    uint32_t index = sc_attrs_owner(catalog, record);
    const sc_attr *attr = &catalog->info.attrs.items[index];
    sc_sample_fields fields;
    if (attr->config == SC_SOFTWARE_BPF_OUTPUT || (attr->sample_type & SC_FIELD_READ) ||
        !sc_sample_fields_decode(attr, record->body, &fields) ||
        sc_chain_is_deferred(catalog->info.recorder, fields.chain))
        return;
    noted->time_ns = fields.time_ns;
    noted->pid = fields.pid;
    noted->tid = fields.tid;
    noted->cpu = fields.cpu;
    noted->attr = (uint16_t)index;
    noted->is_plain_sample = true;
}

static inline void note(const sc_catalog *catalog, sc_span bytes, uint64_t offset,
                        sc_noted_list *out)
{
    sc_record record = {sc_span_skip(bytes, SC_RECORD_HEADER_SIZE), offset, sc_load_u32(bytes.data),
                        sc_load_u16(bytes.data + 4), .is_mapped = true};
    if (!record.type || record.type >= SC_RECORD_FIRST_OF_TOOLS || sc_record_is_of_guest(&record))
        return;
    bool is_unordered = catalog->info.recorder->records.are_unordered;
    uint64_t time_ns = is_unordered ? sc_ordering_time(catalog, &record) : 0;
    if (is_unordered && !time_ns)
        return;
    SC_RESERVE(out, 1);
    sc_noted_record *noted = &out->items[out->count++];
    sc_noted_record_fill(noted, &record, time_ns);
    if (record.type == SC_RECORD_SAMPLE)
        note_sample(catalog, &record, noted);
}

// Each header gives the place of the next, so one walk would wait for memory at every record.
// Several walks that take turns wait together. A record is noted in the turn after its header was
// read, because its end has arrived by then.
static void walk_lanes(sc_scan *scan, const sc_catalog *catalog, sc_span bytes, uint64_t offset)
{
    lane lanes[SC_SCAN_LANES];
    for (size_t i = 0; i < SC_SCAN_LANES; i++) {
        lanes[i] = start_lane(bytes, i);
        scan->lanes[i].count = 0;
    }
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (size_t i = 0; i < SC_SCAN_LANES; i++) {
            lane was = lanes[i];
            size_t size = was.at < was.end ? size_at(bytes, was.at) : 0;
            lanes[i] = (lane){was.at + size, was.end, size};
            if (size) {
                SC_PREFETCH(bytes.data + was.at + size - SC_MIN(size, TAIL_SIZE));
                SC_PREFETCH(bytes.data + was.at + size);
                SC_PREFETCH(bytes.data + SC_MIN(was.at + size + CACHE_LINE, bytes.size));
                has_moved = true;
            }
            size_t start = was.at - was.passed_size;
            if (was.passed_size)
                note(catalog, (sc_span){bytes.data + start, was.passed_size}, offset + start,
                     &scan->lanes[i]);
        }
    }
}

// A lane's guess is confirmed where the lane before it ends there, and the run then goes on.
static void join_lane(sc_scan *scan, const sc_noted_list *records)
{
    if (!records->count)
        return;
    sc_scanned_run run =
        scan->runs.count ? scan->runs.items[--scan->runs.count] : (sc_scanned_run){0};
    for (size_t i = 0; i < records->count; i++) {
        const sc_noted_record *record = &records->items[i];
        if (SC_UNLIKELY(record->offset != run.end)) {
            if (run.count)
                SC_PUSH(&scan->runs, run);
            run = (sc_scanned_run){record->offset, .first = scan->records.count + i};
        }
        run.end = record->offset + SC_RECORD_HEADER_SIZE + record->size;
        run.count++;
    }
    SC_PUSH(&scan->runs, run);
    SC_RESERVE(&scan->records, records->count);
    memcpy(scan->records.items + scan->records.count, records->items,
           records->count * sizeof *records->items);
    scan->records.count += records->count;
}

// In order, so that a file that is not in memory is read ahead; and first, because a prefetch of a
// page that is not mapped does nothing.
static void fault_in(sc_span bytes)
{
    for (size_t at = 0; at < SC_MIN(bytes.size, SC_SCAN_SIZE); at += FAULT_AROUND)
        (void)*(const volatile char *)(bytes.data + at);
}

void sc_scan_fill(sc_scan *scan, const sc_catalog *catalog, sc_span data, uint64_t offset)
{
    fault_in(sc_span_skip(data, offset));
    walk_lanes(scan, catalog, sc_span_skip(data, offset), offset);
    scan->runs.count = scan->records.count = 0;
    for (size_t i = 0; i < SC_SCAN_LANES; i++)
        join_lane(scan, &scan->lanes[i]);
    for (size_t i = 0; catalog->info.recorder->records.are_unordered && i < scan->runs.count; i++)
        sc_noted_records_sort(scan->records.items + scan->runs.items[i].first,
                              scan->runs.items[i].count, &scan->scratch);
}

void sc_scan_deinit(sc_scan *scan)
{
    SC_ARRAY_DEINIT(&scan->runs);
    SC_ARRAY_DEINIT(&scan->records);
    SC_ARRAY_DEINIT(&scan->scratch);
    for (size_t i = 0; i < SC_SCAN_LANES; i++)
        SC_ARRAY_DEINIT(&scan->lanes[i]);
}
