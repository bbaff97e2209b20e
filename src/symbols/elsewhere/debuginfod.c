// The client library is part of elfutils, which only Linux has, and a static program cannot load.
#include "symbols/debuginfod.h"

const char *sc_debuginfod_find_library(void)
{
    return NULL;
}

const char *sc_debuginfod_urls(void)
{
    return NULL;
}

char *sc_debuginfod_fetch(SC_UNUSED sc_debuginfod *debuginfod, SC_UNUSED sc_fetch_kind kind,
                          SC_UNUSED const char *build_id_hex, SC_UNUSED const sc_log *log)
{
    return NULL;
}
