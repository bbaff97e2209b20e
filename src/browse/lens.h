// Which samples are being looked at. Each narrowing or reshaping makes a new lens from the last,
// so undoing is going to the parent. What the views need of a lens is worked out in stages.
#ifndef SC_BROWSE_LENS_H
#define SC_BROWSE_LENS_H

#include "analysis/diff/diff.h"
#include "analysis/model/branches.h"
#include "analysis/source/files.h"
#include "analysis/summary/summary.h"
#include "browse/ranking.h"
#include "output/screen/cells.h"

// What was opened.
typedef struct {
    sc_profile *profiles[SC_SIDES]; // There is no earlier one unless it is a diff.
    bool normalizes;
    const sc_text_list *paths; // Of the later side.
    const sc_source_options *sources;
    const char *ndk;
} sc_subject;

// Bits. The first comes before either of the others.
typedef enum { SC_STAGE_SAMPLES = 1, SC_STAGE_FINDINGS = 2, SC_STAGE_COSTS = 4 } sc_stage;

typedef struct {
    // SC_STAGE_SAMPLES
    sc_error *error;             // If set, no stage has anything else.
    sc_profile *parts[SC_SIDES]; // NULL where nothing is left out.
    const sc_profile *profile;   // The later side, with its waits even if only work is chosen.
    sc_slice slices[SC_SIDES];
    const sc_functions *functions;
    sc_unit unit;
    bool has_times;
    sc_range span;
    sc_diff *diff;
    double scales[SC_SIDES]; // In a diff, from a weight to its unit.
    sc_branches trees[2];    // By direction, made on first use.
    // SC_STAGE_FINDINGS
    sc_summary *summary; // Unless it is a diff.
    // SC_STAGE_COSTS
    sc_ranking ranking;
} sc_study;

typedef struct sc_lens sc_lens;
struct sc_lens {
    // These never change.
    const sc_subject *subject;
    sc_lens *parent;
    sc_slice_request narrowing;
    sc_range times;
    sc_stack_step step;
    sc_lens *shaper; // The nearest that added a step, perhaps itself; or else the first.

    sc_profile *shaped[SC_SIDES]; // Only a shaper has these two.
    sc_functions functions;
    sc_study study;
    unsigned stages; // Those that are done. Kept by whoever runs them.
    bool is_in_use;
};

// What is looked at unless something else is asked for.
sc_slice_request sc_subject_default(const sc_subject *subject);
bool sc_subject_has_waits(const sc_subject *subject, uint32_t event);

// `step` may be NULL, and must be without a parent. The texts are borrowed.
SC_NEVER_NULL sc_lens *sc_lens_create(const sc_subject *subject, sc_lens *parent,
                                      sc_slice_request narrowing, const sc_stack_step *step);
void sc_lens_destroy(sc_lens *lens);
// Its own step and those of its ancestors, the first first.
void sc_lens_add_steps(const sc_lens *lens, sc_step_list *steps);

// Any thread may do this, but one stage of one lens at a time.
void sc_lens_study(sc_lens *lens, sc_stage stage);
// Frees what all stages made.
void sc_lens_forget(sc_lens *lens);

SC_NEVER_NULL sc_branches *sc_study_tree(sc_study *study, sc_direction direction);
// In a diff, what a branch cost on each side. It has no verdict.
sc_change sc_study_change(const sc_study *study, const sc_branch *branch);
// The verdict on its function, if the branch changed the same way; otherwise noise.
sc_verdict sc_branch_verdict(sc_change change, sc_verdict of_function);

#endif
