// What to do about a caveat.
#ifndef SC_OUTPUT_SUMMARY_ADVICE_H
#define SC_OUTPUT_SUMMARY_ADVICE_H

#include "analysis/summary/caveats.h"
#include "base/buffer.h"

// Appends whole sentences. What they put in backticks is a command that a shell runs as it stands.
void sc_advice_add(sc_buffer *out, const sc_profile *profile, sc_caveat caveat);

#endif
