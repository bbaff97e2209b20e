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

// False if the record is too short for its event's fields.
SC_MUST_USE bool sc_sample_fields_decode(const sc_attr *attr, sc_span body, sc_sample_fields *out);

// Takes the next counter from a sample's `counters`. The id is 0 if it is not recorded.
bool sc_sample_counter_next(const sc_attr *attr, sc_cursor *counters, uint64_t *out_id,
                            uint64_t *out_value);

// The time alone, or 0 if there is none.
static inline uint64_t sc_sample_time(const sc_attr *attr, sc_span body)
{
    uint64_t type = attr->sample_type;
    size_t offset = 8 * (size_t)(!!(type & SC_FIELD_IDENTIFIER) + !!(type & SC_FIELD_IP) +
                                 !!(type & SC_FIELD_TID));
    return type & SC_FIELD_TIME && body.size >= offset + 8 ? sc_load_u64(body.data + offset) : 0;
}

#endif
