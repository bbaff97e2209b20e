// The recording options, as they were typed.
#ifndef SC_CLI_RECORD_SETTINGS_H
#define SC_CLI_RECORD_SETTINGS_H

#include "collect/request.h"

// For what was not typed. A command has its own for a device; this machine has one set for all.
typedef struct {
    const char *event; // NULL leaves it to the recorder.
    unsigned frequency;
    sc_call_graph_method call_graph;
    double duration_s;
} sc_sampling_defaults;

// Zeroed is the default.
typedef struct {
    sc_collect_request request;
    const char *duration;
    const char *call_graph;
    const char *path; // Of the recording.
    bool is_local;
    bool dwarf_unwinding;
    bool skip_binaries;
    bool skip_collection;
} sc_recorder_settings;

#endif
