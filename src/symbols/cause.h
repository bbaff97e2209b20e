// Why a binary left frames without a name, and what the user can do about it.
#ifndef SC_SYMBOLS_CAUSE_H
#define SC_SYMBOLS_CAUSE_H

#include "binary/dwarf/companion.h"
#include "symbols/frame.h"

typedef enum {
    SC_CAUSE_NONE,
    SC_CAUSE_NO_MAPPING,
    SC_CAUSE_NO_JIT_MAP,
    SC_CAUSE_NOT_IN_JIT_MAP,
    SC_CAUSE_KERNEL_HIDDEN,
    SC_CAUSE_NOT_FOUND,
    SC_CAUSE_UNREADABLE,
    SC_CAUSE_OTHER_BUILD,
    SC_CAUSE_OTHER_FILE,
    SC_CAUSE_STRIPPED,
    SC_CAUSE_BETWEEN_SYMBOLS,
} sc_cause;

// For a binary that has unnamed frames, once the recordings have been read.
sc_cause sc_cause_of(const sc_binary *binary);

// A few words: "not found".
const char *sc_cause_text(sc_cause cause);
// One clause, with no capital and no full stop.
const char *sc_cause_fix(sc_cause cause, const sc_binary *binary);

// Whether the fix is to put the file at `sc_binary_vouched_path`.
bool sc_cause_needs_place(sc_cause cause, const sc_binary *binary);

// The same texts for a file of DWARF that is missing.
const char *sc_companion_cause_text(sc_companion_kind kind);
const char *sc_companion_cause_fix(sc_companion_kind kind);

#endif
