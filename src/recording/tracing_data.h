// The layouts of tracepoints, as a recording stores them.
//
// libtraceevent is not used: its parser keeps global state, so two recordings could not be opened
// on two threads.
#ifndef SC_RECORDING_TRACING_DATA_H
#define SC_RECORDING_TRACING_DATA_H

#include "recording/catalog.h"

// Adds the formats in `data` to the catalog. False if it is malformed.
SC_MUST_USE bool sc_tracing_data_read(sc_catalog *catalog, sc_span data);

#endif
