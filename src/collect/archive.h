// A folder that gives a recording's names, lines and source on another machine.
#ifndef SC_COLLECT_ARCHIVE_H
#define SC_COLLECT_ARCHIVE_H

#include "analysis/profile.h"
#include "analysis/source/files.h"

// The rules under which a profile looks at every file that any command could need.
sc_rules sc_archive_rules(void);

// Fails unless `folder` is new or empty.
SC_MUST_USE sc_error *sc_archive_check_folder(const char *folder);

// Copies the profile's one recording into `folder`, with a binary_cache of the files that served
// it. With `sources`, also those of the sampled lines.
SC_MUST_USE sc_error *sc_archive_write(const sc_profile *profile, sc_source_files *sources,
                                       const char *folder, const sc_log *log);

#endif
