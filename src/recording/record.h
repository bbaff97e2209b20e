// One record, framed but not decoded.
#ifndef SC_RECORDING_RECORD_H
#define SC_RECORDING_RECORD_H

#include "base/span.h"
#include "recording/format.h"

typedef struct {
    sc_span body;    // What follows the header. Unless `is_mapped`, it lasts until the next read.
    uint64_t offset; // In the file; for a compressed record, of the record that wraps it.
    uint32_t type;   // 0 at the end.
    uint16_t misc;
    bool is_mapped;
} sc_record;

static inline unsigned sc_record_mode(const sc_record *record)
{
    return record->misc & SC_MISC_MODE_MASK;
}

static inline bool sc_record_in_kernel(const sc_record *record)
{
    unsigned mode = sc_record_mode(record);
    return mode == SC_MODE_KERNEL || mode == SC_MODE_GUEST_KERNEL;
}

#endif
