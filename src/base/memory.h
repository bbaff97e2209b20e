// Allocation that never returns NULL. Release the results with free().
//
// No caller can do better than give up when memory runs out, so instead of an error path at every
// allocation, the thread's abandon handler is called. The program's prints one line and exits; the
// library's jumps back to the API call, which fails. Worker threads inherit the handler.
#ifndef SC_BASE_MEMORY_H
#define SC_BASE_MEMORY_H

#include <stdarg.h>
#include <stdlib.h>

#include "base/compiler.h"

typedef struct {
    void (*run)(void *context, const char *reason); // Must not return.
    void *context;
    bool is_for_one_thread; // As one that jumps is. No workers may be started under it.
} sc_abandon_handler;

// Installs this thread's handler and returns the previous one. Without one, abandoning aborts.
sc_abandon_handler sc_abandon_handler_swap(sc_abandon_handler handler);
sc_abandon_handler sc_abandon_handler_get(void);

// Gives up the current job because memory or a table is exhausted. `reason` is a literal.
_Noreturn void sc_abandon(const char *reason);
_Noreturn void sc_out_of_memory(void);

SC_NEVER_NULL void *sc_alloc(size_t count, size_t size);
SC_NEVER_NULL void *sc_alloc_zeroed(size_t count, size_t size);
SC_NEVER_NULL void *sc_realloc(void *memory, size_t count, size_t size);

// One zeroed object.
#define SC_NEW(type) ((type *)sc_alloc_zeroed(1, sizeof(type)))

// printf into a new string.
SC_NEVER_NULL SC_PRINTF(1, 2) char *sc_format(const char *format, ...);
SC_NEVER_NULL SC_PRINTF(1, 0) char *sc_vformat(const char *format, va_list arguments);

#endif
