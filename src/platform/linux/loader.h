// Shared libraries that are loaded on request. A fully static program leaves this out.
#ifndef SC_PLATFORM_LINUX_LOADER_H
#define SC_PLATFORM_LINUX_LOADER_H

// NULL if there is none. A library is never unloaded.
void *sc_linux_load_library(const char *name);
void *sc_linux_find_function(void *library, const char *name);

#endif
