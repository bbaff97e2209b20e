// Downloads from the debuginfod servers that DEBUGINFOD_URLS names. Thread-safe.
//
// The client library is loaded on first use, because linking it would slow every start.
#ifndef SC_SYMBOLS_DEBUGINFOD_H
#define SC_SYMBOLS_DEBUGINFOD_H

#include "base/build_id.h"
#include "base/log.h"
#include "base/once.h"

typedef enum { SC_FETCH_DEBUG_FILE, SC_FETCH_CODE_FILE, SC_FETCH_KINDS } sc_fetch_kind;

// A zeroed one is ready for use.
typedef struct {
    sc_once once;
    void *library;
} sc_debuginfod;

// The name of the client library if it can be loaded, else NULL.
const char *sc_debuginfod_find_library(void);

// The value of DEBUGINFOD_URLS, or NULL if it names no server.
const char *sc_debuginfod_urls(void);

// The path of the file in the client's cache, to be freed; or NULL.
char *sc_debuginfod_fetch(sc_debuginfod *debuginfod, sc_fetch_kind kind, const char *build_id_hex,
                          const sc_log *log);

#endif
