// The symbols that simpleperf stores in a recording, in its `file` and `file2` sections.
#ifndef SC_RECORDING_STORED_FILES_H
#define SC_RECORDING_STORED_FILES_H

#include "recording/catalog.h"

// Both add every sound entry to the catalog, and return false if there were others. Symbol names
// point into `section`.
SC_MUST_USE bool sc_stored_files_read(sc_catalog *catalog, sc_span section);
SC_MUST_USE bool sc_stored_files2_read(sc_catalog *catalog, sc_span section);

#endif
