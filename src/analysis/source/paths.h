// The paths of sources as text, which a compiler on any system may have written.
#ifndef SC_ANALYSIS_SOURCE_PATHS_H
#define SC_ANALYSIS_SOURCE_PATHS_H

#include "base/array.h"
#include "base/span.h"

// Where an archive has its copies.
#define SC_ARCHIVED_SOURCES "source/"

// `path` without "." and with ".." only at its start. To be freed.
SC_NEVER_NULL char *sc_source_plain_path(const char *path);

// `folder`, which is empty or ends with a slash, and then `path` made to stay below it. To be
// freed.
SC_NEVER_NULL char *sc_source_path_below(const char *folder, const char *path);

// By the "OLD=NEW" with the longest OLD that holds `path`. To be freed; NULL if none does.
char *sc_source_path_rewrite(const sc_text_list *rewrites, const char *path);

// How many bytes at their ends are the same, whichever way the slashes lean.
size_t sc_source_paths_common_end(sc_span a, sc_span b);

#endif
