// The phrases that both forms of a summary use.
#ifndef SC_OUTPUT_SUMMARY_WORDING_H
#define SC_OUTPUT_SUMMARY_WORDING_H

#include "analysis/summary/caveats.h"
#include "base/buffer.h"

// Each appends nothing if the recording does not say.
void sc_wording_add_target(sc_buffer *out, const sc_recording_info *info);
void sc_wording_add_machine(sc_buffer *out, const sc_recording_info *info);

// A fixed word for programs, such as "lost_samples".
const char *sc_wording_of_kind(sc_caveat_kind kind);
// Whole sentences.
void sc_wording_add_problem(sc_buffer *out, sc_caveat caveat);
const char *sc_wording_of_fix(sc_caveat_kind kind, const sc_recorder *recorder);

#endif
