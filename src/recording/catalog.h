// A recording's description while it is being put together, from sections or from records.
#ifndef SC_RECORDING_CATALOG_H
#define SC_RECORDING_CATALOG_H

#include "base/arena.h"
#include "base/map.h"
#include "recording/format.h"
#include "recording/info.h"

typedef struct {
    sc_recording_info info;
    sc_map attr_of_id;
    SC_ARRAY(sc_trace_format) trace_formats;
    sc_map old_name_of_tracepoint; // By config, into `old_names`.
    sc_text_list old_names;
    sc_span features[SC_FEATURE_COUNT]; // `data` is NULL where there is none.
    sc_arena arena;                     // Holds all that the above point to, but for mapped bytes.
} sc_catalog;

void sc_catalog_init(sc_catalog *catalog, const char *path);
void sc_catalog_deinit(sc_catalog *catalog);

// A terminated copy of `text`, up to its first NUL.
const char *sc_catalog_keep(sc_catalog *catalog, sc_span text);

#endif
