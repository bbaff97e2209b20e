#include "cli/browser.h"

#include "base/subprocess.h"

#ifdef __APPLE__
#define DESKTOP_OPENER "open"
#else
#define DESKTOP_OPENER "xdg-open"
#endif

void sc_browser_open(const char *path, const sc_log *log)
{
    const char *browser = getenv("BROWSER");
    // An absolute path cannot be taken for a flag or an address.
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return;
    const char *argv[] = {browser && *browser ? browser : DESKTOP_OPENER, absolute, NULL};
    sc_subprocess process;
    sc_error *error =
        sc_subprocess_start(argv, SC_SUBPROCESS_NO_OUTPUT | SC_SUBPROCESS_OWN_GROUP, &process);
    if (error)
        sc_log_message(log, SC_LOG_NOTE, "%s did not start; open %s yourself, or set BROWSER",
                       argv[0], path);
    else
        sc_subprocess_deinit(&process);
    sc_error_destroy(error);
    free(absolute);
}
