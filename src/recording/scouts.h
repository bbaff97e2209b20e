// Lets any thread scan a mapped file ahead of its reader, which then takes whole runs of records.
// What the reader gets depends on the file alone, and not on who has scanned it.
#ifndef SC_RECORDING_SCOUTS_H
#define SC_RECORDING_SCOUTS_H

#include "recording/scan.h"

typedef struct sc_scouts sc_scouts;

// `data` is the file up to the end of its records, and `jobs` the threads that will help.
SC_NEVER_NULL sc_scouts *sc_scouts_create(const sc_catalog *catalog, sc_span data, uint64_t offset,
                                          unsigned jobs);
void sc_scouts_destroy(sc_scouts *scouts);

// For any thread: scans the next stretch, if there is room for it.
void sc_scouts_help(sc_scouts *scouts);

// The rest is for the reader.

// The records from `*offset` on, which is moved past them; none if no run starts there. They last
// until the next call.
sc_noted_run sc_scouts_take(sc_scouts *scouts, uint64_t *offset);
// Ends the scanning for good. Afterwards no other thread reads the catalog for it.
void sc_scouts_recall(sc_scouts *scouts);

#endif
