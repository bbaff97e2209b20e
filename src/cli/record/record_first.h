// Tells whether a command that reads samples was asked to record them first.
//
// A command that records first puts an sc_recorder_settings in its settings, sets `takes_program`,
// lists the two tables of recorder.h with the offset of that member, and calls
// `sc_record_if_asked` before it reads.
#ifndef SC_CLI_RECORD_RECORD_FIRST_H
#define SC_CLI_RECORD_RECORD_FIRST_H

#include "cli/record/recorder.h"

// Records with inferno.py's defaults if the command line asks for a recording, and makes that the
// call's input. Otherwise --record-file is an input, and --pid and --tid are filters. Without any
// input, and without a perf.data, the error says how to record one.
SC_MUST_USE sc_error *sc_record_if_asked(sc_call *call, sc_recorder_settings *settings);

#endif
