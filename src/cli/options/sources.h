// The options of the commands that show source.
#ifndef SC_CLI_OPTIONS_SOURCES_H
#define SC_CLI_OPTIONS_SOURCES_H

#include "cli/options/option.h"

// Fills an sc_source_options (analysis/source/files.h).
extern const sc_option sc_source_search_options[];

#endif
