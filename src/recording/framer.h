// Cuts a data section into records, in file order, undoing compression and splitting.
#ifndef SC_RECORDING_FRAMER_H
#define SC_RECORDING_FRAMER_H

#include "recording/decompressor.h"
#include "recording/record.h"
#include "recording/source.h"

// For a section whose size is not known: it ends with its input.
#define SC_UNTIL_THE_END UINT64_MAX

typedef struct {
    sc_source *source;
    uint64_t offset; // Of the next record in the file.
    uint64_t end;
    bool has_bare_tracing_data;
    uint64_t wrapper_offset;
    sc_decompressor decompressor;
    sc_buffer joined;
} sc_framer;

sc_framer sc_framer_of(sc_source *source, uint64_t offset, uint64_t end,
                       bool has_bare_tracing_data);
void sc_framer_deinit(sc_framer *framer);

// SC_ERROR_CORRUPT says where and why the whole records end.
SC_MUST_USE sc_error *sc_framer_next(sc_framer *framer, sc_record *out);

#endif
