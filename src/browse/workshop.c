#include "browse/workshop.h"

bool sc_workshop_collect(sc_workshop *workshop, bool waits)
{
    bool has_studied = sc_background_collect(&workshop->studying, waits);
    if (has_studied)
        workshop->lens->stages |= workshop->stage;
    bool has_annotated = sc_background_collect(&workshop->annotating, waits);
    if (has_annotated)
        workshop->annotation->is_done = true;
    return has_studied || has_annotated;
}

static void study(void *context)
{
    sc_workshop *workshop = context;
    sc_lens_study(workshop->lens, workshop->stage);
}

bool sc_workshop_study(sc_workshop *workshop, sc_lens *lens, unsigned stages)
{
    unsigned missing = (stages | SC_STAGE_SAMPLES) & ~lens->stages;
    if (missing && !workshop->studying.is_busy) {
        workshop->lens = lens;
        workshop->stage = missing & SC_STAGE_SAMPLES ? SC_STAGE_SAMPLES
                          : missing & SC_STAGE_COSTS ? SC_STAGE_COSTS
                                                     : SC_STAGE_FINDINGS;
        sc_background_start(&workshop->studying, study, workshop);
    }
    return !missing;
}

static void annotate(void *context)
{
    sc_workshop *workshop = context;
    sc_annotator_fill(&workshop->annotator, workshop->annotation);
}

const sc_annotation *sc_workshop_annotate(sc_workshop *workshop, const sc_lens *lens,
                                          const sc_function *function, bool wants_instructions)
{
    for (size_t i = 0; i < workshop->annotations.count; i++) {
        const sc_annotation *known = workshop->annotations.items[i];
        if (known->lens == lens && known->wants_instructions == wants_instructions &&
            sc_function_compare(&known->function, function) == 0)
            return known->is_done ? known : NULL;
    }
    if (!workshop->annotating.is_busy) {
        workshop->annotation = SC_NEW(sc_annotation);
        *workshop->annotation = (sc_annotation){lens, *function, wants_instructions};
        SC_PUSH(&workshop->annotations, workshop->annotation);
        sc_background_start(&workshop->annotating, annotate, workshop);
    }
    return NULL;
}

static void sweep_annotations(sc_workshop *workshop)
{
    size_t kept = 0;
    for (size_t i = 0; i < workshop->annotations.count; i++) {
        sc_annotation *annotation = workshop->annotations.items[i];
        if (annotation->lens->is_in_use)
            workshop->annotations.items[kept++] = annotation;
        else
            sc_annotation_destroy(annotation);
    }
    workshop->annotations.count = kept;
}

void sc_workshop_sweep(sc_workshop *workshop)
{
    if (workshop->studying.is_busy)
        workshop->lens->is_in_use = true;
    for (size_t i = 0; i < workshop->lenses.count; i++) {
        sc_lens *lens = workshop->lenses.items[i];
        lens->is_in_use |= workshop->annotating.is_busy && workshop->annotation->lens == lens;
        if (!lens->is_in_use)
            sc_lens_forget(lens);
    }
    sweep_annotations(workshop);
    // A parent comes before its children.
    for (size_t i = workshop->lenses.count; i-- > 0;)
        if (workshop->lenses.items[i]->is_in_use && workshop->lenses.items[i]->parent)
            workshop->lenses.items[i]->parent->is_in_use = true;
    size_t kept = 0;
    for (size_t i = 0; i < workshop->lenses.count; i++) {
        sc_lens *lens = workshop->lenses.items[i];
        if (lens->is_in_use) {
            workshop->lenses.items[kept++] = lens;
            lens->is_in_use = false;
        } else {
            sc_lens_destroy(lens);
        }
    }
    workshop->lenses.count = kept;
}

void sc_workshop_deinit(sc_workshop *workshop)
{
    sc_workshop_collect(workshop, true);
    sc_workshop_sweep(workshop);
    SC_ARRAY_DEINIT(&workshop->lenses);
    SC_ARRAY_DEINIT(&workshop->annotations);
    sc_annotator_deinit(&workshop->annotator);
}
