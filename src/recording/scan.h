// Frames the records in one stretch of a mapped file, without having read what comes before.
//
// Where its first record starts is a guess. So a run says only: a reader that arrives at `start`
// finds these records, and is then at `end`. That is true of any bytes, and the reader never
// arrives at the start of a run that a wrong guess has made.
#ifndef SC_RECORDING_SCAN_H
#define SC_RECORDING_SCAN_H

#include "recording/catalog.h"
#include "recording/noted_record.h"

enum { SC_SCAN_SIZE = 1 << 20, SC_SCAN_LANES = 8 };

// Between two runs lie records that need the reader: the recorder's own, a guest's, damaged ones.
typedef struct {
    uint64_t start;
    uint64_t end;
    size_t first; // Of its records, which are sorted by time if the recorder's are unordered.
    size_t count;
} sc_scanned_run;

// A zeroed one is empty.
typedef struct {
    SC_ARRAY(sc_scanned_run) runs;
    sc_noted_list records;
    sc_noted_list scratch;
    sc_noted_list lanes[SC_SCAN_LANES];
} sc_scan;

// Replaces the content with the records that start in the SC_SCAN_SIZE bytes from `offset`. `data`
// is the file up to the end of its records.
void sc_scan_fill(sc_scan *scan, const sc_catalog *catalog, sc_span data, uint64_t offset);
void sc_scan_deinit(sc_scan *scan);

#endif
