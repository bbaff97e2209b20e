#include "platform/linux/loader.h"

#include <dlfcn.h>

// The libraries that it brings may leave handlers behind.
void *sc_linux_load_library(const char *name)
{
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

void *sc_linux_find_function(void *library, const char *name)
{
    return dlsym(library, name);
}
