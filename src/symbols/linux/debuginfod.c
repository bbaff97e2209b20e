#include "symbols/debuginfod.h"

#include "platform/environment.h"
#include "platform/files.h"
#include "platform/linux/loader.h"

#define LIBRARY "libdebuginfod.so.1"

typedef struct debuginfod_client debuginfod_client;

typedef struct {
    debuginfod_client *(*begin)(void);
    // An `id_size` of 0 says that the id is text. Returns a descriptor, or a negative errno.
    int (*find)(debuginfod_client *client, const char *id, int id_size, char **out_path);
    void (*end)(debuginfod_client *client);
} client_calls;

const char *sc_debuginfod_find_library(void)
{
    return sc_linux_load_library(LIBRARY) ? LIBRARY : NULL;
}

const char *sc_debuginfod_urls(void)
{
    const char *urls = sc_os_variable("DEBUGINFOD_URLS");
    return urls && sc_span_trim(sc_span_of(urls)).size ? urls : NULL;
}

static bool load_calls(sc_debuginfod *debuginfod, sc_fetch_kind kind, const sc_log *log,
                       client_calls *out)
{
    if (sc_once_begin(&debuginfod->once)) {
        debuginfod->library = sc_linux_load_library(LIBRARY);
        if (!debuginfod->library)
            sc_log_message(log, SC_LOG_WARNING,
                           "DEBUGINFOD_URLS is set, but libdebuginfod.so.1 cannot be loaded; "
                           "install libdebuginfod1");
        sc_once_end(&debuginfod->once);
    }
    if (!debuginfod->library)
        return false;
    *(void **)&out->begin = sc_linux_find_function(debuginfod->library, "debuginfod_begin");
    *(void **)&out->end = sc_linux_find_function(debuginfod->library, "debuginfod_end");
    *(void **)&out->find = sc_linux_find_function(
        debuginfod->library,
        kind == SC_FETCH_DEBUG_FILE ? "debuginfod_find_debuginfo" : "debuginfod_find_executable");
    return out->begin && out->find && out->end;
}

char *sc_debuginfod_fetch(sc_debuginfod *debuginfod, sc_fetch_kind kind, const char *build_id_hex,
                          const sc_log *log)
{
    client_calls calls;
    debuginfod_client *client = load_calls(debuginfod, kind, log, &calls) ? calls.begin() : NULL;
    if (!client)
        return NULL;
    char *path = NULL;
    int fd = calls.find(client, build_id_hex, 0, &path);
    calls.end(client);
    if (fd < 0)
        return NULL;
    sc_os_close(fd);
    return path;
}
