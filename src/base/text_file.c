#include "base/text_file.h"

#include <iconv.h>

#include "base/file.h"
#include "base/unpack.h"

bool sc_is_utf16(sc_span head)
{
    return sc_span_starts_with(head, "\xff\xfe") || sc_span_starts_with(head, "\xfe\xff");
}

sc_error *sc_utf16_decode(sc_span bytes, sc_buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return sc_error_create(SC_ERROR_SYSTEM,
                               "this system cannot read UTF-16; save the file as UTF-8");
    size_t room = bytes.size / 2 * 3 + 1;
    SC_RESERVE(out, room);
    char *from = (char *)bytes.data;
    char *to = out->items + out->count;
    size_t left = bytes.size;
    bool is_valid = iconv(converter, &from, &left, &to, &room) != SIZE_MAX;
    iconv_close(converter);
    out->count = (size_t)(to - out->items);
    if (is_valid)
        return NULL;
    return sc_error_create(SC_ERROR_CORRUPT,
                           "starts as UTF-16, but is not from byte %zu on; save it again as UTF-8",
                           bytes.size - left);
}

static sc_error *unpack(sc_span packed, sc_buffer *out)
{
    sc_unpacker *unpacker = sc_unpacker_create(packed);
    sc_error *error = sc_unpacker_read(unpacker, SIZE_MAX, out);
    if (!error && sc_unpacker_was_cut(unpacker))
        error =
            sc_error_create(SC_ERROR_CORRUPT, "the compressed file is cut short; copy it again");
    sc_unpacker_destroy(unpacker);
    return error;
}

static sc_error *convert(sc_buffer *bytes, sc_error *(*conversion)(sc_span, sc_buffer *))
{
    sc_buffer source = *bytes;
    *bytes = (sc_buffer){0};
    sc_error *error = conversion(sc_buffer_span(&source), bytes);
    sc_buffer_deinit(&source);
    if (error)
        bytes->count = 0;
    return error;
}

sc_error *sc_text_file_decode(sc_buffer *bytes)
{
    if (sc_is_packed(sc_buffer_span(bytes)))
        SC_TRY(convert(bytes, unpack));
    return sc_is_utf16(sc_buffer_span(bytes)) ? convert(bytes, sc_utf16_decode) : NULL;
}

sc_error *sc_text_file_read(const char *path, sc_buffer *out)
{
    SC_TRY(sc_file_read(path, out));
    return sc_error_wrap(sc_text_file_decode(out), "%s", path);
}

sc_error *sc_text_file_read_regular(const char *path, sc_buffer *out)
{
    SC_TRY(sc_file_read_regular(path, out));
    return sc_error_wrap(sc_text_file_decode(out), "%s", path);
}
