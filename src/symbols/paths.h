// What the path of a mapping says about it.
#ifndef SC_SYMBOLS_PATHS_H
#define SC_SYMBOLS_PATHS_H

#include "base/span.h"

// Memory that no file on disk stands behind, where runtimes put the code that they generate.
bool sc_path_is_anonymous(sc_span path);
// A range of one of simpleperf's JIT caches: "perf.data_jit_app_cache:40-900".
bool sc_path_is_jit_range(sc_span path);
// What all the ranges of one cache have in common: "perf.data_jit_app_cache:".
sc_span sc_path_of_jit_cache(sc_span range);
bool sc_path_has_base_name(sc_span path, const char *prefix, const char *suffix);

// Both results are to be freed.
// The path of `name` in the folder of `path`.
SC_NEVER_NULL char *sc_path_beside(const char *path, const char *name);
// Where `path` lies in a tree whose top is `root`; "" leaves it as it is.
SC_NEVER_NULL char *sc_path_below(const char *root, const char *path);

// The APK that ART made a vdex from, as "/app/base.apk" for "/app/oat/arm64/base.vdex"; to be
// freed. NULL for any other path.
char *sc_path_apk_of_vdex(sc_span path);

#endif
