// The recording options, as they were typed.
#ifndef SC_CLI_RECORD_SETTINGS_H
#define SC_CLI_RECORD_SETTINGS_H

#include "collect/request.h"

// Zeroed is the default.
typedef struct {
    sc_collect_request request;
    const char *duration;
    const char *path; // Of the recording.
    bool is_local;
    bool dwarf_unwinding;
    bool skip_binaries;
    bool skip_collection;
} sc_recorder_settings;

#endif
