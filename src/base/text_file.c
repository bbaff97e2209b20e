#include "base/text_file.h"

#include <utf8proc.h>

#include "base/file.h"
#include "base/unpack.h"

bool sc_is_utf16(sc_span head)
{
    return sc_span_starts_with(head, "\xff\xfe") || sc_span_starts_with(head, "\xfe\xff");
}

// The unit at `at`, or -1 past the end.
static int32_t utf16_unit(sc_span bytes, size_t at)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    size_t high = data[0] == 0xff;
    return at + 2 <= bytes.size ? data[at + high] << 8 | data[at + 1 - high] : -1;
}

// Not by iconv, for which a static program would have to load a module.
sc_error *sc_utf16_decode(sc_span bytes, sc_buffer *out)
{
    SC_RESERVE(out, bytes.size / 2 * 3 + 1);
    for (size_t at = 2; at < bytes.size; at += 2) {
        int32_t point = utf16_unit(bytes, at);
        int32_t next = utf16_unit(bytes, at + 2);
        if ((point & ~0x3ff) == 0xd800 && (next & ~0x3ff) == 0xdc00) {
            point = 0x10000 + ((point & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        if (!utf8proc_codepoint_valid(point))
            return sc_error_create(
                SC_ERROR_CORRUPT,
                "starts as UTF-16, but is not from byte %zu on; save it again as UTF-8", at);
        out->count += (size_t)utf8proc_encode_char(point, (uint8_t *)out->items + out->count);
    }
    return NULL;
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
