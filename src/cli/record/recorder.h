// Recording from the command line, for `record` and for `flamegraph` with a target.
//
// A command that records first puts an sc_recorder_settings in its settings, sets `takes_program`,
// lists both tables with the offset of that member, and calls `sc_record_if_asked` before it reads.
#ifndef SC_CLI_RECORD_RECORDER_H
#define SC_CLI_RECORD_RECORDER_H

#include "cli/call.h"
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

// The targets, with --pid and --tid, and how to record them.
extern const sc_option sc_recorder_options[];
// --record-file and -sc.
extern const sc_option sc_record_first_options[];

// Records with app_profiler.py's defaults.
SC_MUST_USE sc_error *sc_record(sc_call *call, sc_recorder_settings *settings);
// Fills the binary_cache of the recording at `settings->path`.
SC_MUST_USE sc_error *sc_record_binaries(sc_call *call, sc_recorder_settings *settings);

// Records with inferno.py's defaults if the command line asks for a recording, and makes that the
// call's input. Otherwise --record-file is an input, and --pid and --tid are filters. Without any
// input, and without a perf.data, the error says how to record one.
SC_MUST_USE sc_error *sc_record_if_asked(sc_call *call, sc_recorder_settings *settings);

#endif
