// Checks the recording options that were typed, and fills in the rest.
#ifndef SC_CLI_RECORD_REQUEST_H
#define SC_CLI_RECORD_REQUEST_H

#include "cli/call.h"
#include "cli/record/settings.h"

// How many ways of saying what to record were used; the ids count as one.
unsigned sc_target_count(const sc_target *target);

SC_MUST_USE sc_error *sc_recorder_complete(const sc_call *call, sc_recorder_settings *settings,
                                           sc_sampling_defaults on_device);

#endif
