#include "api/guard.h"

#include <setjmp.h>

#include "base/memory.h"
#include "base/span.h"

typedef struct {
    jmp_buf landing;
    const char *volatile reason;
} escape;

static const scorch_status statuses[] = {
    [SC_ERROR_USAGE] = SCORCH_BAD_OPTION, [SC_ERROR_SYSTEM] = SCORCH_SYSTEM,
    [SC_ERROR_CORRUPT] = SCORCH_CORRUPT,  [SC_ERROR_UNSUPPORTED] = SCORCH_UNSUPPORTED,
    [SC_ERROR_LIMIT] = SCORCH_LIMIT,      [SC_ERROR_CLOSED] = SCORCH_SYSTEM,
};

scorch_status sc_api_outcome(scorch_error *out, scorch_status status, const char *message)
{
    if (out) {
        size_t size = SC_MIN(strlen(message), sizeof out->message - 1);
        memmove(out->message, message, size);
        out->message[size] = '\0';
        out->status = status;
    }
    return status;
}

static void jump_back(void *context, const char *reason)
{
    escape *way_out = context;
    way_out->reason = reason;
    longjmp(way_out->landing, 1);
}

scorch_status sc_api_guard(sc_error *(*work)(void *context), void *context, scorch_error *out)
{
    escape way_out;
    sc_abandon_handler outer = sc_abandon_handler_swap(
        (sc_abandon_handler){jump_back, &way_out, .is_for_one_thread = true});
    if (setjmp(way_out.landing)) {
        sc_abandon_handler_swap(outer);
        return sc_api_outcome(out, SCORCH_NO_MEMORY, way_out.reason);
    }
    sc_error *error = work(context);
    sc_abandon_handler_swap(outer);
    scorch_status status = error ? sc_api_outcome(out, statuses[error->code], error->message)
                                 : sc_api_outcome(out, SCORCH_OK, "");
    sc_error_destroy(error);
    return status;
}
