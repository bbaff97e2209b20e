#include "base/error.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "platform/text.h"

static sc_error *with_message(sc_error_code code, char *message)
{
    sc_error *error = SC_NEW(sc_error);
    error->code = code;
    error->message = message;
    return error;
}

sc_error *sc_error_create(sc_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = sc_vformat(format, arguments);
    va_end(arguments);
    return with_message(code, message);
}

static const char *remedy_for(int number)
{
    switch (number) {
    case ENOENT:
    case ENOTDIR:
        return "; check the path";
    case EACCES:
    case EPERM:
        return "; check the permissions";
    case EISDIR:
        return "; name a file";
    default:
        return sc_os_is_out_of_room(number) ? "; free some space or write elsewhere" : "";
    }
}

sc_error *sc_error_from_errno(int number, const char *format, ...)
{
    if (number == ENOMEM)
        sc_out_of_memory();
    va_list arguments;
    va_start(arguments, format);
    char *subject = sc_vformat(format, arguments);
    va_end(arguments);
    char scratch[128];
    char *message = sc_format(
        "%s: %s%s", subject, sc_os_error_text(number, scratch, sizeof scratch), remedy_for(number));
    free(subject);
    return with_message(number == EPIPE ? SC_ERROR_CLOSED : SC_ERROR_SYSTEM, message);
}

sc_error *sc_error_wrap(sc_error *error, const char *format, ...)
{
    if (!error)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    char *context = sc_vformat(format, arguments);
    va_end(arguments);
    char *message = sc_format("%s: %s", context, error->message);
    free(context);
    free(error->message);
    error->message = message;
    return error;
}

sc_error *sc_error_first(sc_error *first, sc_error *second)
{
    if (!first)
        return second;
    sc_error_destroy(second);
    return first;
}

void sc_error_destroy(sc_error *error)
{
    if (error)
        free(error->message);
    free(error);
}
