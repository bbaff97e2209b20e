// Without _GNU_SOURCE, every C library has the same strerror_r.
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L // NOLINT(*-reserved-identifier,cert-dcl*)

#include "platform/text.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

int sc_os_compare_any_case(const char *a, const char *b)
{
    return strcasecmp(a, b);
}

const char *sc_os_error_text(int number, char *scratch, size_t size)
{
    return strerror_r(number, scratch, size) == 0 ? scratch : "Unknown error";
}

bool sc_os_is_out_of_room(int number)
{
    return number == ENOSPC || number == EDQUOT || number == EFBIG || number == EROFS;
}
