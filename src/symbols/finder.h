// Finds and keeps the files that name frames, for all the recordings of a session. Thread-safe.
#ifndef SC_SYMBOLS_FINDER_H
#define SC_SYMBOLS_FINDER_H

#include "base/array.h"
#include "base/error.h"
#include "base/log.h"
#include "symbols/frame.h"
#include "symbols/symbol_options.h"

typedef struct sc_finder sc_finder;

// The arguments must outlive the finder.
SC_MUST_USE sc_error *sc_finder_create(const sc_symbol_options *options, sc_names *names,
                                       const sc_log *log, sc_finder **out);
void sc_finder_destroy(sc_finder *finder);

// The one object for a binary that an input names but does not map, as a trace does.
SC_NEVER_NULL const sc_binary *sc_finder_named_binary(sc_finder *finder, sc_span path,
                                                      sc_binary_kind kind);

typedef SC_ARRAY(const sc_binary *) sc_binary_list;

// Every binary that has been mapped or named, in no particular order. Call it once the recordings
// have been read, and free the list.
sc_binary_list sc_finder_list_binaries(const sc_finder *finder);

// The mapping.txt files below the --symdir folders.
const sc_text_list *sc_finder_mappings(sc_finder *finder);

#endif
