// Decodes a SAMPLE record.
#ifndef SC_RECORDING_SAMPLE_FIELDS_H
#define SC_RECORDING_SAMPLE_FIELDS_H

#include "base/cursor.h"
#include "recording/format.h"
#include "recording/info.h"

enum { SC_BRANCH_SIZE = 24 }; // The source, the target and flags.

// A field that the event does not record is 0 or empty, but for those noted. Spans point into the
// record.
typedef struct {
    uint64_t ip;
    uint32_t pid; // These two are UINT32_MAX when not recorded.
    uint32_t tid;
    uint64_t time_ns;
    uint64_t data_address;
    uint64_t period; // The event's fixed period when not recorded, or else 1.
    uint32_t cpu;
    sc_span counters;
    sc_span chain; // 64-bit addresses and markers, innermost first.
    sc_span raw;
    sc_span branches; // Newest first.
    uint64_t register_abi;
    sc_span registers;
    sc_span stack;
} sc_sample_fields;

static inline uint64_t sc_sample_word(const char **at, uint64_t is_present, uint64_t otherwise)
{
    if (!is_present)
        return otherwise;
    *at += 8;
    return sc_load_u64(*at - 8);
}

// Decodes only the fields of fixed size, up to `cpu`. Returns their size, which is more than the
// body's if that is too short.
static inline size_t sc_sample_head_decode(const sc_attr *attr, sc_span body, sc_sample_fields *out)
{
    char padded[9 * 8]; // With room for every field, no read needs a check of its own.
    const char *start = body.data;
    if (SC_UNLIKELY(body.size < sizeof padded))
        start = memcpy(memset(padded, 0, sizeof padded), body.data, body.size);
    uint64_t type = attr->sample_type;
    const char *at = start + (type & SC_FIELD_IDENTIFIER ? 8 : 0);
    out->ip = sc_sample_word(&at, type & SC_FIELD_IP, 0);
    uint64_t ids = sc_sample_word(&at, type & SC_FIELD_TID, UINT64_MAX);
    out->pid = (uint32_t)ids;
    out->tid = (uint32_t)(ids >> 32);
    out->time_ns = sc_sample_word(&at, type & SC_FIELD_TIME, 0);
    out->data_address = sc_sample_word(&at, type & SC_FIELD_ADDR, 0);
    at += (type & SC_FIELD_ID ? 8 : 0) + (type & SC_FIELD_STREAM_ID ? 8 : 0);
    out->cpu = (uint32_t)sc_sample_word(&at, type & SC_FIELD_CPU, 0);
    bool has_fixed_period = !(attr->flags & SC_ATTR_FREQUENCY) && attr->period;
    out->period = sc_sample_word(&at, type & SC_FIELD_PERIOD, has_fixed_period ? attr->period : 1);
    return (size_t)(at - start);
}

// For `sc_sample_fields_decode` alone.
sc_span sc_sample_take_counters(sc_cursor *cursor, uint64_t format);
sc_span sc_sample_take_branches(sc_cursor *cursor, uint64_t branch_type);
bool sc_sample_unpack_measured_wait(const sc_attr *attr, sc_sample_fields *out);

// False if the record is too short for its event's fields. Weights, page sizes, cgroups and the
// like come after the stack, so they need not be understood.
SC_MUST_USE static inline bool sc_sample_fields_decode(const sc_attr *attr, sc_span body,
                                                       sc_sample_fields *out)
{
    uint64_t type = attr->sample_type;
    sc_cursor cursor = sc_cursor_of(body);
    sc_cursor_skip(&cursor, sc_sample_head_decode(attr, body, out));
    out->counters = out->raw = out->branches = out->registers = out->stack = (sc_span){0};
    if (type & SC_FIELD_READ)
        out->counters = sc_sample_take_counters(&cursor, attr->read_format);
    out->chain =
        sc_cursor_items(&cursor, type & SC_FIELD_CALLCHAIN ? sc_cursor_u64(&cursor) : 0, 8);
    if (type & SC_FIELD_RAW)
        out->raw = sc_cursor_bytes(&cursor, sc_cursor_u32(&cursor));
    if (type & SC_FIELD_BRANCH_STACK)
        out->branches = sc_sample_take_branches(&cursor, attr->branch_sample_type);
    out->register_abi = type & SC_FIELD_REGS_USER ? sc_cursor_u64(&cursor) : 0;
    if (out->register_abi)
        out->registers = sc_cursor_items(&cursor, sc_count_bits(attr->user_register_mask), 8);
    uint64_t stack_size = type & SC_FIELD_STACK_USER ? sc_cursor_u64(&cursor) : 0;
    if (stack_size) {
        sc_span stack = sc_cursor_bytes(&cursor, stack_size);
        out->stack = sc_span_head(stack, sc_cursor_u64(&cursor));
    }
    return !cursor.overran && (SC_LIKELY(attr->config != SC_SOFTWARE_BPF_OUTPUT) ||
                               sc_sample_unpack_measured_wait(attr, out));
}

// Takes the next counter from a sample's `counters`. The id is 0 if it is not recorded.
bool sc_sample_counter_next(const sc_attr *attr, sc_cursor *counters, uint64_t *out_id,
                            uint64_t *out_value);

// The kernel sends the user frames of such a chain later. It ends with a marker and a cookie.
static inline bool sc_chain_is_deferred(const sc_recorder *recorder, sc_span chain)
{
    return recorder->records.defers_chains && chain.size >= 16 &&
           sc_load_u64(chain.data + chain.size - 16) == SC_MARKER_USER_DEFERRED;
}

// The sampled address alone, or 0 if there is none.
static inline uint64_t sc_sample_ip(const sc_attr *attr, sc_span body)
{
    size_t offset = attr->sample_type & SC_FIELD_IDENTIFIER ? 8 : 0;
    bool is_there = attr->sample_type & SC_FIELD_IP && body.size >= offset + 8;
    return is_there ? sc_load_u64(body.data + offset) : 0;
}

// The time alone, or 0 if there is none.
static inline uint64_t sc_sample_time(const sc_attr *attr, sc_span body)
{
    uint64_t type = attr->sample_type;
    size_t offset = 8 * (size_t)(!!(type & SC_FIELD_IDENTIFIER) + !!(type & SC_FIELD_IP) +
                                 !!(type & SC_FIELD_TID));
    return type & SC_FIELD_TIME && body.size >= offset + 8 ? sc_load_u64(body.data + offset) : 0;
}

#endif
