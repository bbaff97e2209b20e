// Folded stacks: a line for each distinct stack, outermost frame first, with its weight.
#ifndef SC_OUTPUT_FOLDED_H
#define SC_OUTPUT_FOLDED_H

#include "analysis/profile.h"
#include "base/writer.h"
#include "output/folded_style.h"

// The lines come in byte order of their stacks.
SC_MUST_USE sc_error *sc_folded_write(const sc_profile *profile, uint32_t event,
                                      sc_folded_style style, sc_writer *writer);

#endif
