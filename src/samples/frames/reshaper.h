// Carries out a list of steps on a stack, whether it is being read or is in a finished profile.
#ifndef SC_SAMPLES_FRAMES_RESHAPER_H
#define SC_SAMPLES_FRAMES_RESHAPER_H

#include "samples/frames/patterns.h"
#include "samples/steps.h"
#include "symbols/finder.h"

typedef struct {
    sc_step_kind kind;
    sc_patterns patterns;
} sc_rewrite;

// Steps in compiled form, which any thread may use. Fill in `frames` and zero the rest.
typedef struct {
    sc_frames *frames;
    SC_ARRAY(sc_rewrite) rewrites;
    sc_frame_id other; // "[other]", if `makes_other`.
    bool makes_other;
} sc_reshaper;

// Which rewrites each frame matches, so that a name is looked at once. Each thread has its own.
typedef SC_ARRAY(bool) sc_marks;

// `names` and `finder` are for making the frame "[other]".
void sc_reshaper_add(sc_reshaper *reshaper, sc_stack_step step, sc_names *names, sc_finder *finder);
void sc_reshaper_deinit(sc_reshaper *reshaper);

// Sets the mark of each rewrite that matches `frame`, and leaves the others.
void sc_reshaper_match(const sc_reshaper *reshaper, const sc_frame *frame, bool *marks);
// A frame's marks, one for each rewrite, which start unset. Valid until the next call.
bool *sc_reshaper_marks_of(const sc_reshaper *reshaper, sc_marks *marks, sc_frame_id id);

// Applies the rewrites from `first` up to `end` in place, and returns the new depth: 0 if the stack
// is to be dropped. Its frames must have their marks.
size_t sc_reshaper_apply(const sc_reshaper *reshaper, size_t first, size_t end, sc_marks *marks,
                         sc_frame_id *frames, size_t depth);

// As `sc_patterns_check` and `sc_patterns_warn`.
SC_MUST_USE sc_error *sc_reshaper_check(const sc_reshaper *reshaper);
void sc_reshaper_warn(const sc_reshaper *reshaper, const sc_log *log);

#endif
