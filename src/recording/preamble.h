// The records that describe a recording instead of an event in it. A pipe has them in place of a
// header and features.
#ifndef SC_RECORDING_PREAMBLE_H
#define SC_RECORDING_PREAMBLE_H

#include "base/error.h"
#include "base/log.h"
#include "recording/catalog.h"
#include "recording/record.h"

// Adds what the record says to the catalog; other records change nothing. Call it only before the
// first sample, after which workers read the catalog.
SC_MUST_USE sc_error *sc_preamble_read(sc_catalog *catalog, const sc_record *record,
                                       const sc_log *log);

#endif
