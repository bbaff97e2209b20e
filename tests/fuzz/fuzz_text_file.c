// What a text may be wrapped in: gzip, zstd and UTF-16.
#include "base/text_file.h"
#include "base/unpack.h"
#include "fuzz.h"

enum { MOST_BYTES = 1 << 20, PIECE_SIZE = 4093 };

// More would only be slow.
static bool is_small_when_unpacked(sc_span packed)
{
    sc_buffer bytes = {0};
    sc_unpacker *unpacker = sc_unpacker_create(packed);
    for (size_t before = SIZE_MAX; bytes.count != before && bytes.count < MOST_BYTES;) {
        before = bytes.count;
        if (!succeeded(sc_unpacker_read(unpacker, PIECE_SIZE, &bytes)))
            break;
        require(bytes.count - before <= PIECE_SIZE, "no more is read than was asked for");
    }
    bool is_small = bytes.count < MOST_BYTES;
    sc_unpacker_destroy(unpacker);
    sc_buffer_deinit(&bytes);
    return is_small;
}

FUZZ_TARGET(input)
{
    if (sc_is_packed(input) && !is_small_when_unpacked(input))
        return;
    sc_buffer text = {0};
    sc_buffer_add(&text, input);
    if (succeeded(sc_text_file_decode(&text)))
        touch(sc_buffer_span(&text));
    sc_buffer_deinit(&text);
}
