// A worker's part: gives the samples of a batch their frames.
#ifndef SC_SAMPLES_FRAMES_STACK_BUILDER_H
#define SC_SAMPLES_FRAMES_STACK_BUILDER_H

#include "samples/batch.h"
#include "samples/frames/address_book.h"
#include "samples/session.h"
#include "symbols/modules.h"

typedef struct sc_stack_builder sc_stack_builder;

// `modules` is NULL for an input whose frames come named. The builders of one input share a book;
// a lone one needs none.
SC_NEVER_NULL sc_stack_builder *sc_stack_builder_create(sc_session *session,
                                                        const sc_recording_info *info,
                                                        sc_modules *modules, sc_address_book *book);
void sc_stack_builder_destroy(sc_stack_builder *builder);

// Fills in the batch's samples from its pending ones. Batches must come in the order of the replay.
void sc_stack_builder_run(sc_stack_builder *builder, sc_batch *batch);

#endif
