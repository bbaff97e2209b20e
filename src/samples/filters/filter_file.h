// simpleperf's --filter-file: ranges of time for all samples, for processes and for threads.
#ifndef SC_SAMPLES_FILTERS_FILTER_FILE_H
#define SC_SAMPLES_FILTERS_FILTER_FILE_H

#include "base/error.h"
#include "base/map.h"
#include "base/span.h"
#include "samples/filters/ranges.h"

typedef enum { SC_SCOPE_GLOBAL, SC_SCOPE_PROCESS, SC_SCOPE_THREAD, SC_SCOPE_COUNT } sc_scope;

typedef struct {
    sc_ranges ranges;
    bool is_open; // The last range has no end yet.
} sc_time_ranges;

// A zeroed one passes everything.
typedef struct {
    char *clock; // NULL if the file names none.
    bool uses_scope[SC_SCOPE_COUNT];
    sc_map number_of_subject; // By scope and id.
    SC_ARRAY(sc_time_ranges) subjects;
} sc_filter_file;

SC_MUST_USE sc_error *sc_filter_file_parse(sc_filter_file *file, sc_span text);
void sc_filter_file_deinit(sc_filter_file *file);

bool sc_filter_file_passes(const sc_filter_file *file, uint32_t pid, uint32_t tid,
                           uint64_t time_ns);

#endif
