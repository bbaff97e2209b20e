// The rewrites of stacks that a user asks for, in order. samples/frames/reshaper.h carries them
// out.
#ifndef SC_SAMPLES_STEPS_H
#define SC_SAMPLES_STEPS_H

#include "base/arena.h"
#include "base/array.h"

typedef enum {
    SC_STEP_FOCUS,              // Keep the stacks through a match.
    SC_STEP_IGNORE,             // Drop them.
    SC_STEP_REMOVE,             // Take the matches out.
    SC_STEP_ROOT,               // As focus, and drop the callers above the outermost match.
    SC_STEP_PRUNE,              // Drop what the outermost match calls.
    SC_STEP_ONLY,               // Keep the frames whose name or library matches, or else "[other]".
    SC_STEP_COLLAPSE_RECURSION, // Takes no pattern.
    SC_STEP_COLLAPSE_LIBRARY,
} sc_step_kind;

typedef struct {
    sc_step_kind kind;
    const char *pattern; // Borrowed.
    bool is_exact;       // The pattern is a full name, and stands for that alone.
    bool is_alternative; // No step of its own, but one more pattern for the one before.
} sc_stack_step;

typedef SC_ARRAY(sc_stack_step) sc_step_list;

// As "--root".
const char *sc_step_option(sc_step_kind kind);

// Appends the words of a command line that asks for these steps; new texts go in `arena`. False if
// that would do something else: it removes, then focuses and ignores, before any other step, and
// several uses of --focus keep what any of them keeps.
bool sc_steps_add_words(const sc_step_list *steps, sc_arena *arena, sc_text_list *words);

#endif
