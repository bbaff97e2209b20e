// Which stacks lack their outer callers.
//
// Recorders seldom say that they cut a stack off. It shows when the stack has one frame, or starts
// in a function that has callers elsewhere. One that reaches a thread's entry point is whole.
#ifndef SC_ANALYSIS_MODEL_CUT_OFF_H
#define SC_ANALYSIS_MODEL_CUT_OFF_H

#include "analysis/model/tally.h"

typedef struct {
    const sc_frames *frames;
    uint32_t *root_of_frame; // See cut_off.c.
    SC_ARRAY(struct sc_root) roots;
    bool is_reshaped; // The user chose the roots, so they tell nothing.
} sc_cut_offs;

// Learns from `stacks`, which may be those of several profiles of the session.
void sc_cut_offs_init(sc_cut_offs *cut_offs, const sc_session *session,
                      const sc_stack_list *stacks);
void sc_cut_offs_deinit(sc_cut_offs *cut_offs);

// For one of those stacks. Without call chains, every stack is.
bool sc_is_cut_off(const sc_cut_offs *cut_offs, const sc_stack *stack);

// Whether a process or a thread starts in a function of this name.
bool sc_is_thread_entry(sc_span name);

// The level of the outermost frame that is code. Following frame pointers often ends in garbage.
uint32_t sc_stack_root_level(const sc_frames *frames, const sc_stack *stack);

#endif
