// Works out what the lost header or features of a recording would have said.
#ifndef SC_RECORDING_SALVAGE_H
#define SC_RECORDING_SALVAGE_H

#include "recording/catalog.h"
#include "recording/source.h"

// Finds the attr table of a file whose header simpleperf never wrote.
SC_MUST_USE sc_error *sc_salvage_attr_table(sc_source *source, uint64_t *out_offset,
                                            uint64_t *out_size, uint64_t *out_entry_size);

// Marks the recording as Linux perf's if it has records that only perf writes.
SC_MUST_USE sc_error *sc_salvage_recorder(sc_source *source, sc_catalog *catalog,
                                          uint64_t data_offset, uint64_t data_end);

// Infers the architecture and off-CPU tracing from the attrs, where their sections are gone.
void sc_salvage_facts(sc_catalog *catalog);

#endif
