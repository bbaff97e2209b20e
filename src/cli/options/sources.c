#include "cli/options/sources.h"

#include "analysis/source/files.h"

const sc_option sc_source_search_options[] = {
    {"-s --source-dirs", "DIR", SC_LIST(sc_source_options, folders),
     "Search these trees for the sources, by file name."},
    {"--source-map", "OLD=NEW", SC_REPEATED(sc_source_options, rewrites),
     "The sources that were built in the folder OLD are now in NEW. May be repeated."},
    {0},
};
