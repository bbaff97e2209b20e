// A caller's scorch_options, turned into a session.
#ifndef SC_API_SETUP_H
#define SC_API_SETUP_H

#include "base/arena.h"
#include "samples/session.h"
#include "scorch.h"

// Starts zeroed, and must not move once it has a session.
typedef struct {
    sc_session *session;
    sc_options options;
    sc_arena texts;
    sc_log log;
    void (*on_message)(void *context, scorch_level level, const char *text);
    void *context;
    char *damage; // With SCORCH_STRICT, the first report of damage.
} sc_setup;

// `given` may be NULL. Deinitialize the setup even if this fails.
SC_MUST_USE sc_error *sc_setup_init(sc_setup *setup, const scorch_options *given);
void sc_setup_deinit(sc_setup *setup);

// Fails if what has been read is not to be trusted.
SC_MUST_USE sc_error *sc_setup_check(const sc_setup *setup);

#endif
