// What this process was given.
#ifndef SC_PLATFORM_ENVIRONMENT_H
#define SC_PLATFORM_ENVIRONMENT_H

#include <stdint.h>

// Makes the standard streams usable and binary, and returns the arguments in UTF-8, with a NULL
// after them. A program calls it first, with what `main` got.
char **sc_os_start_program(char **argv);

// A variable of the environment, in UTF-8, or NULL.
const char *sc_os_variable(const char *name);
uint32_t sc_os_process_id(void);
// Those that this process may use; at least 1.
unsigned sc_os_processor_count(void);

#endif
