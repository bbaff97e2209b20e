#include "cli/browser.h"

#include "base/subprocess.h"
#include "platform/environment.h"
#include "platform/paths.h"

static bool start(const char *browser, const char *path)
{
    sc_subprocess process;
    sc_error *error =
        sc_subprocess_start((const char *[]){browser, path, NULL},
                            SC_SUBPROCESS_NO_OUTPUT | SC_SUBPROCESS_OWN_GROUP, &process);
    bool has_started = !error;
    if (has_started)
        sc_subprocess_deinit(&process);
    sc_error_destroy(error);
    return has_started;
}

void sc_browser_open(const char *path, const sc_log *log)
{
    const char *browser = sc_os_variable("BROWSER");
    // An absolute path cannot be taken for a flag or an address.
    char *absolute = sc_os_real_path(path);
    if (!absolute)
        return;
    bool is_chosen = browser && *browser;
    if (!(is_chosen ? start(browser, absolute) : sc_os_show_file(absolute)))
        sc_log_message(log, SC_LOG_NOTE, "%s did not start; open %s yourself, or set BROWSER",
                       is_chosen ? browser : SC_OS_OPENER, path);
    free(absolute);
}
