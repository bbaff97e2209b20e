#include "base/background.h"

enum { STACK_SIZE = 8 << 20 }; // The demangler recurses.

static void *run(void *argument)
{
    sc_background *background = argument;
    sc_abandon_handler_swap(background->abandon);
    background->task(background->context);
    background->is_done = true;
    return NULL;
}

void sc_background_start(sc_background *background, void (*task)(void *context), void *context)
{
    *background = (sc_background){true, task, context, sc_abandon_handler_get()};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    background->has_thread = pthread_create(&background->thread, &attributes, run, background) == 0;
    pthread_attr_destroy(&attributes);
    if (!background->has_thread)
        run(background);
}

bool sc_background_collect(sc_background *background, bool waits)
{
    if (!background->is_busy || !(waits || background->is_done))
        return false;
    if (background->has_thread)
        pthread_join(background->thread, NULL);
    background->is_busy = false;
    return true;
}
