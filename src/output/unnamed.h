// The text of `scorch symbols`: for each binary with unnamed frames, the cause and the fix.
#ifndef SC_OUTPUT_UNNAMED_H
#define SC_OUTPUT_UNNAMED_H

#include "analysis/unnamed.h"
#include "base/writer.h"

// With `lists_all` every binary is listed, with the files that named it.
void sc_unnamed_write(const sc_unnamed *unnamed, bool lists_all, sc_writer *out);

#endif
