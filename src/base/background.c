#include "base/background.h"

static void run(void *argument)
{
    sc_background *background = argument;
    sc_abandon_handler_swap(background->abandon);
    background->task(background->context);
    background->is_done = true;
}

void sc_background_start(sc_background *background, void (*task)(void *context), void *context)
{
    *background = (sc_background){true, task, context, sc_abandon_handler_get()};
    background->thread = (sc_os_thread){run, background};
    background->has_thread = sc_os_thread_start(&background->thread);
    if (!background->has_thread)
        run(background);
}

bool sc_background_collect(sc_background *background, bool waits)
{
    if (!background->is_busy || !(waits || background->is_done))
        return false;
    if (background->has_thread)
        sc_os_thread_join(&background->thread);
    background->is_busy = false;
    return true;
}
