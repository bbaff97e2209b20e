// Whether a mapping that is marked as a guest's is one: `perf inject --mmap2-buildids` gives that
// mark to the host's. It is believed only if there is also a guest's kernel mapping or sample.
#ifndef SC_RECORDING_GUESTS_H
#define SC_RECORDING_GUESTS_H

#include "recording/framer.h"

static inline bool sc_record_is_of_guest(const sc_record *record)
{
    return sc_record_mode(record) >= SC_MODE_GUEST_KERNEL &&
           (record->type == SC_RECORD_SAMPLE || record->type == SC_RECORD_MMAP ||
            record->type == SC_RECORD_MMAP2);
}

bool sc_record_proves_guest(const sc_record *record);
// Reads all the framer's records from `start` on, and leaves it where it is. False for a pipe.
bool sc_records_prove_guest(const sc_framer *framer, uint64_t start);

#endif
