// The border of the libraries: inside it errors are values and allocation cannot fail; outside it
// both are a status.
#ifndef SC_API_GUARD_H
#define SC_API_GUARD_H

#include "base/error.h"
#include "scorch.h"

// Runs `work`, and reports its error, or that it was abandoned (base/memory.h). What abandoned work
// had allocated is lost, and what it was changing must not be used again.
scorch_status sc_api_guard(sc_error *(*work)(void *context), void *context, scorch_error *out);

// Fills in `out`, which may be NULL, and returns `status`.
scorch_status sc_api_outcome(scorch_error *out, scorch_status status, const char *message);

#endif
