// Where NDKs keep their simpleperf for devices.
#ifndef SC_COLLECT_NDK_H
#define SC_COLLECT_NDK_H

#include "base/arch.h"
#include "base/words.h"

// Adds the path in that NDK, whether or not there is such a file.
void sc_ndk_add_simpleperf(sc_words *paths, const char *ndk, sc_arch arch);
// Adds those that exist: of the NDK that the environment names, then of the SDK's, newest first.
void sc_ndk_add_installed(sc_words *paths, sc_arch arch);

#endif
