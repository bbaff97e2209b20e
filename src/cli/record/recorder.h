// Recording from the command line, for `record` and for `flamegraph` with a target.
#ifndef SC_CLI_RECORD_RECORDER_H
#define SC_CLI_RECORD_RECORDER_H

#include "cli/call.h"
#include "cli/record/settings.h"

// The targets, with --pid and --tid, and how to record them.
extern const sc_option sc_recorder_options[];
// --record-file and -sc.
extern const sc_option sc_record_first_options[];

SC_MUST_USE sc_error *sc_recorder_run(sc_call *call, sc_recorder_settings *settings,
                                      sc_sampling_defaults on_device);
// Fills the binary_cache of the recording at `settings->path`.
SC_MUST_USE sc_error *sc_recorder_fetch_binaries(sc_call *call, sc_recorder_settings *settings);

#endif
