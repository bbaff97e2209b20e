// The sink for messages that do not end a job. Only the caller decides what to print.
#ifndef SC_BASE_LOG_H
#define SC_BASE_LOG_H

#include "base/compiler.h"

typedef enum {
    SC_LOG_NOTE,    // Something was chosen or left out on purpose.
    SC_LOG_WARNING, // The result may not be what the user wanted.
    SC_LOG_DAMAGE,  // Part of an input was lost or skipped; --strict makes this a failure.
} sc_log_level;

// Both callbacks are optional, and may be called from any thread.
typedef struct {
    void (*message)(void *context, sc_log_level level, const char *text);
    // `total` is 0 when it is not known.
    void (*progress)(void *context, const char *subject, uint64_t done, uint64_t total);
    void *context;
} sc_log;

SC_PRINTF(3, 4) void sc_log_message(const sc_log *log, sc_log_level level, const char *format, ...);
void sc_log_progress(const sc_log *log, const char *subject, uint64_t done, uint64_t total);

#endif
