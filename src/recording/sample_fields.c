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
static sc_span take_counters(sc_cursor *cursor, uint64_t format)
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

static sc_span take_branches(sc_cursor *cursor, uint64_t branch_type)
{
    uint64_t count = sc_cursor_u64(cursor);
    word_if(cursor, branch_type & SC_BRANCH_HARDWARE_INDEX, 0);
    sc_span branches = sc_cursor_items(cursor, count, SC_BRANCH_SIZE);
    if (branch_type & SC_BRANCH_COUNTERS)
        sc_cursor_items(cursor, count, 8);
    return branches;
}

static sc_span take_stack(sc_cursor *cursor)
{
    sc_span stack = sc_cursor_bytes(cursor, sc_cursor_u64(cursor));
    return sc_span_head(stack, word_if(cursor, stack.size, 0));
}

// In the newer layout of `perf record --off-cpu`, the record's own fields are of whichever thread
// ran the BPF program.
static SC_NO_INLINE bool unpack_measured_wait(const sc_attr *attr, sc_sample_fields *out)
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

// Weights, page sizes, cgroups and the like come after the stack, so they need not be understood.
bool sc_sample_fields_decode(const sc_attr *attr, sc_span body, sc_sample_fields *out)
{
    static const sc_span none = {NULL, 0};
    uint64_t type = attr->sample_type;
    sc_cursor cursor = sc_cursor_of(body);
    word_if(&cursor, type & SC_FIELD_IDENTIFIER, 0);
    out->ip = word_if(&cursor, type & SC_FIELD_IP, 0);
    uint64_t ids = word_if(&cursor, type & SC_FIELD_TID, UINT64_MAX);
    out->pid = (uint32_t)ids;
    out->tid = (uint32_t)(ids >> 32);
    out->time_ns = word_if(&cursor, type & SC_FIELD_TIME, 0);
    out->data_address = word_if(&cursor, type & SC_FIELD_ADDR, 0);
    word_if(&cursor, type & SC_FIELD_ID, 0);
    word_if(&cursor, type & SC_FIELD_STREAM_ID, 0);
    out->cpu = (uint32_t)word_if(&cursor, type & SC_FIELD_CPU, 0);
    bool has_fixed_period = !(attr->flags & SC_ATTR_FREQUENCY) && attr->period;
    out->period = word_if(&cursor, type & SC_FIELD_PERIOD, has_fixed_period ? attr->period : 1);
    out->counters = type & SC_FIELD_READ ? take_counters(&cursor, attr->read_format) : none;
    out->chain = sc_cursor_items(&cursor, word_if(&cursor, type & SC_FIELD_CALLCHAIN, 0), 8);
    out->raw = type & SC_FIELD_RAW ? sc_cursor_bytes(&cursor, sc_cursor_u32(&cursor)) : none;
    out->branches =
        type & SC_FIELD_BRANCH_STACK ? take_branches(&cursor, attr->branch_sample_type) : none;
    out->register_abi = word_if(&cursor, type & SC_FIELD_REGS_USER, 0);
    out->registers = out->register_abi
                         ? sc_cursor_bytes(&cursor, size_of_words(attr->user_register_mask))
                         : none;
    out->stack = type & SC_FIELD_STACK_USER ? take_stack(&cursor) : none;
    return !cursor.overran &&
           (SC_LIKELY(attr->config != SC_SOFTWARE_BPF_OUTPUT) || unpack_measured_wait(attr, out));
}
