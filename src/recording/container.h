// The parts of a recording around its records: the header, the attr table and the feature table.
#ifndef SC_RECORDING_CONTAINER_H
#define SC_RECORDING_CONTAINER_H

#include "base/log.h"
#include "base/writer.h"
#include "recording/catalog.h"
#include "recording/source.h"

typedef struct {
    uint64_t offset;
    uint64_t size;
} sc_extent;
typedef SC_ARRAY(sc_extent) sc_extent_list;

typedef struct {
    uint64_t data_offset;
    uint64_t data_end; // SC_UNTIL_THE_END where the header does not say.
    bool is_piped;     // Attrs and features come as records.
    bool has_parts;    // More records are in data.0, data.1... beside the file.
    bool lost_features;
    bool has_damaged_feature; // The log has been told.
    const char *fault;        // Why the file is incomplete, or NULL.
} sc_container;

// Fills the catalog, and finds the data. Spools a pipe unless it is in perf's pipe format.
SC_MUST_USE sc_error *sc_container_read(sc_source *source, sc_catalog *catalog, const sc_log *log,
                                        sc_container *out);

// Writes a file that was read without a fault, less these records, which are in file order.
SC_MUST_USE sc_error *sc_container_copy_without(sc_source *source, const sc_extent_list *records,
                                                sc_writer *out);

#endif
