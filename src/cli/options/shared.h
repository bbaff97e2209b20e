// The options that mean the same in every command. They fill an sc_call.
#ifndef SC_CLI_OPTIONS_SHARED_H
#define SC_CLI_OPTIONS_SHARED_H

#include "cli/options/option.h"

// Both end with {0}. The first is for the commands that read samples; the second is for all.
extern const sc_option_group sc_sample_option_groups[];
extern const sc_option_group sc_general_option_groups[];

#endif
