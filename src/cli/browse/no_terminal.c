// Stands for terminal.c in a build without ncursesw.
#include "cli/browse/terminal.h"

sc_error *sc_browse_check_terminal(sc_screen_size *out SC_UNUSED)
{
    return sc_error_create(SC_ERROR_USAGE, "this scorch was built without ncursesw, which browse "
                                           "needs; use 'scorch summary' or 'scorch flamegraph'");
}

sc_error *sc_browse_on_terminal(sc_browser *browser SC_UNUSED, bool has_color SC_UNUSED)
{
    return sc_browse_check_terminal(NULL);
}
