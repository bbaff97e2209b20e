#include "base/undo.h"

static void undo_and_abandon(void *context, const char *reason)
{
    const sc_undo *undo = context;
    sc_undo_end(undo);
    undo->run(undo->context);
    sc_abandon(reason);
}

void sc_undo_begin(sc_undo *undo, void (*run)(void *context), void *context)
{
    sc_abandon_handler own = {undo_and_abandon, undo, .is_for_one_thread = true};
    *undo = (sc_undo){run, context, sc_abandon_handler_swap(own)};
}

void sc_undo_end(const sc_undo *undo)
{
    sc_abandon_handler_swap(undo->outer);
}
