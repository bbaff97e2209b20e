#include "base/text_file.h"

#include "base/file.h"
#include "base/unpack.h"
#include "platform/text.h"

bool sc_is_utf16(sc_span head)
{
    return sc_span_starts_with(head, "\xff\xfe") || sc_span_starts_with(head, "\xfe\xff");
}

sc_error *sc_utf16_decode(sc_span bytes, sc_buffer *out)
{
    SC_RESERVE(out, bytes.size / 2 * 3 + 1);
    size_t valid_size;
    size_t written;
    if (!sc_os_decode_utf16(bytes.data, bytes.size, out->items + out->count, &valid_size, &written))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "this system cannot read UTF-16; save the file as UTF-8");
    out->count += written;
    if (valid_size == bytes.size)
        return NULL;
    return sc_error_create(SC_ERROR_CORRUPT,
                           "starts as UTF-16, but is not from byte %zu on; save it again as UTF-8",
                           valid_size);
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
