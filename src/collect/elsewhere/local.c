// Only Linux has perf.
#include "collect/local.h"

sc_error *sc_local_record(SC_UNUSED const sc_collect_request *request, SC_UNUSED const char *path)
{
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "recording this machine needs Linux, and this is " SC_OS_NAME
                           "; record an Android device with -p, -np or -cmd, or bring a recording "
                           "from Linux with 'scorch archive'");
}
