#include "recording/sample_fields.h"

enum { READ_TIMES = SC_READ_TIME_ENABLED | SC_READ_TIME_RUNNING };

static inline uint64_t word_if(sc_cursor *cursor, uint64_t is_present, uint64_t otherwise)
{
    return is_present ? sc_cursor_u64(cursor) : otherwise;
}

static size_t size_of_words(uint64_t present)
{
    return 8 * (size_t)sc_count_bits(present);
}

// A group gives its times once, ahead of the counters; a lone counter has them after its value.
sc_span sc_sample_take_counters(sc_cursor *cursor, uint64_t format)
{
    size_t counter_size = 8 + size_of_words(format & (SC_READ_ID | SC_READ_LOST));
    if (!(format & SC_READ_GROUP))
        return sc_cursor_bytes(cursor, counter_size + size_of_words(format & READ_TIMES));
    uint64_t count = sc_cursor_u64(cursor);
    sc_cursor_skip(cursor, size_of_words(format & READ_TIMES));
    return sc_cursor_items(cursor, count, counter_size);
}

bool sc_sample_counter_next(const sc_attr *attr, sc_cursor *counters, uint64_t *out_id,
                            uint64_t *out_value)
{
    if (!counters->left)
        return false;
    *out_value = sc_cursor_u64(counters);
    if (!(attr->read_format & SC_READ_GROUP))
        sc_cursor_skip(counters, size_of_words(attr->read_format & READ_TIMES));
    *out_id = word_if(counters, attr->read_format & SC_READ_ID, 0);
    word_if(counters, attr->read_format & SC_READ_LOST, 0);
    return true;
}

sc_span sc_sample_take_branches(sc_cursor *cursor, uint64_t branch_type)
{
    uint64_t count = sc_cursor_u64(cursor);
    word_if(cursor, branch_type & SC_BRANCH_HARDWARE_INDEX, 0);
    sc_span branches = sc_cursor_items(cursor, count, SC_BRANCH_SIZE);
    if (branch_type & SC_BRANCH_COUNTERS)
        sc_cursor_items(cursor, count, 8);
    return branches;
}

// In the newer layout of `perf record --off-cpu`, the record's own fields are of whichever thread
// ran the BPF program.
bool sc_sample_unpack_measured_wait(const sc_attr *attr, sc_sample_fields *out)
{
    if (!(attr->sample_type & SC_FIELD_RAW) ||
        !sc_span_starts_with(sc_span_of(attr->name), SC_MEASURED_WAIT_EVENT))
        return true;
    sc_cursor cursor = sc_cursor_of(out->raw);
    out->pid = sc_cursor_u32(&cursor);
    out->tid = sc_cursor_u32(&cursor);
    out->period = sc_cursor_u64(&cursor);
    out->chain = sc_cursor_items(&cursor, sc_cursor_u64(&cursor), 8);
    out->ip = out->chain.size >= 16 ? sc_load_u64(out->chain.data + 8) : 0; // After a marker.
    out->raw = out->branches = out->registers = out->stack = (sc_span){0};
    return !cursor.overran;
}
