// Owns the lenses and annotations, and works them out in the background, so that no key has to
// wait. An annotation can take long, and so has a thread of its own.
#ifndef SC_BROWSE_WORKSHOP_H
#define SC_BROWSE_WORKSHOP_H

#include "base/background.h"
#include "browse/annotation.h"

// A zeroed one is ready.
typedef struct {
    SC_ARRAY(sc_lens *) lenses;
    SC_ARRAY(sc_annotation *) annotations;
    sc_background studying;
    sc_lens *lens; // What is being studied.
    sc_stage stage;
    sc_background annotating;
    sc_annotation *annotation;
    sc_annotator annotator;
} sc_workshop;

// Waits for what is under way.
void sc_workshop_deinit(sc_workshop *workshop);

static inline bool sc_workshop_is_busy(const sc_workshop *workshop)
{
    return workshop->studying.is_busy || workshop->annotating.is_busy;
}

// Notes what has been finished. False if nothing has.
bool sc_workshop_collect(sc_workshop *workshop, bool waits);

// Whether the lens has these stages. If not, work on them starts as soon as it can: ask again
// after collecting.
bool sc_workshop_study(sc_workshop *workshop, sc_lens *lens, unsigned stages);
// The same: NULL until it is done.
const sc_annotation *sc_workshop_annotate(sc_workshop *workshop, const sc_lens *lens,
                                          const sc_function *function, bool wants_instructions);

// Frees the studies and annotations of the lenses that are not marked `is_in_use`, and the lenses
// themselves unless one that is descends from them. Clears the marks.
void sc_workshop_sweep(sc_workshop *workshop);

#endif
