// Recording on this machine, with Linux perf.
#ifndef SC_COLLECT_LOCAL_H
#define SC_COLLECT_LOCAL_H

#include "base/error.h"
#include "collect/request.h"

// `path` must be an empty file: perf would rename any other to PATH.old.
SC_MUST_USE sc_error *sc_local_record(const sc_collect_request *request, const char *path);

#endif
