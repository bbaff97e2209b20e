// Without _GNU_SOURCE, every C library has the same strerror_r.
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L // NOLINT(*-reserved-identifier,cert-dcl*)

#include "platform/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

int sc_os_compare_any_case(const char *a, const char *b)
{
    return strcasecmp(a, b);
}

bool sc_os_decode_utf16(const char *bytes, size_t size, char *out, size_t *out_read,
                        size_t *out_written)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)bytes;
    char *to = out;
    size_t room = size / 2 * 3;
    iconv(converter, &from, &size, &to, &room);
    iconv_close(converter);
    *out_read = (size_t)(from - bytes);
    *out_written = (size_t)(to - out);
    return true;
}

const char *sc_os_error_text(int number, char *scratch, size_t size)
{
    return strerror_r(number, scratch, size) == 0 ? scratch : "Unknown error";
}

bool sc_os_is_out_of_room(int number)
{
    return number == ENOSPC || number == EDQUOT || number == EFBIG || number == EROFS;
}
