// Errors as values: NULL is success, and each caller adds what only it knows.
#ifndef SC_BASE_ERROR_H
#define SC_BASE_ERROR_H

#include "base/compiler.h"

typedef enum {
    SC_ERROR_USAGE,       // The request makes no sense.
    SC_ERROR_SYSTEM,      // A file or a program could not be used.
    SC_ERROR_CORRUPT,     // The input breaks its format.
    SC_ERROR_UNSUPPORTED, // The input is valid, but not of a kind that can answer the request.
    SC_ERROR_LIMIT,       // The input is past a documented limit.
    SC_ERROR_CLOSED,      // The reader of the output has gone; there is nothing to report.
} sc_error_code;

typedef struct {
    sc_error_code code;
    char *message; // "file: cause; remedy", without a final full stop.
} sc_error;

SC_NEVER_NULL SC_PRINTF(2, 3) sc_error *sc_error_create(sc_error_code code, const char *format,
                                                        ...);

// "<text>: <strerror(number)>", and the usual remedy for that errno where there is one.
SC_NEVER_NULL SC_PRINTF(2, 3) sc_error *sc_error_from_errno(int number, const char *format, ...);

// Puts "<text>: " in front of the message. NULL stays NULL.
SC_PRINTF(2, 3) sc_error *sc_error_wrap(sc_error *error, const char *format, ...);

// Returns the first error that is set and destroys the other: for clean-up that can fail too.
sc_error *sc_error_first(sc_error *first, sc_error *second);

void sc_error_destroy(sc_error *error);

// Returns from the calling function if `call` fails.
#define SC_TRY(call)                                                                               \
    do {                                                                                           \
        sc_error *tried_ = (call);                                                                 \
        if (SC_UNLIKELY(tried_))                                                                   \
            return tried_;                                                                         \
    } while (0)

#endif
