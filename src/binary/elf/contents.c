#include "binary/elf/contents.h"

#include "binary/elf/compression.h"
#include "binary/elf/format.h"
#include "binary/elf/relocatable.h"

enum { BEST_COMPRESSION = 1 << 10 }; // A section that claims to grow more is taken to be damaged.

typedef struct {
    uint32_t method;
    uint64_t size; // Once unpacked.
    sc_span bytes;
} packing;

static packing standard_packing(sc_cursor cursor, size_t word_size)
{
    packing packed = {.method = sc_cursor_u32(&cursor)};
    sc_cursor_skip(&cursor, word_size - 4);
    packed.size = sc_cursor_uint(&cursor, word_size);
    sc_cursor_skip(&cursor, word_size); // The alignment.
    packed.bytes = sc_cursor_rest(&cursor);
    return packed;
}

// That of .zdebug_info and its like: "ZLIB", and the size with its high byte first.
static packing gnu_packing(sc_cursor cursor)
{
    packing packed = {.method = ELFCOMPRESS_ZLIB};
    sc_cursor_skip(&cursor, 4);
    for (size_t i = 0; i < sizeof packed.size; i++)
        packed.size = packed.size << 8 | sc_cursor_u8(&cursor);
    packed.bytes = sc_cursor_rest(&cursor);
    return packed;
}

static bool unpack(packing packed, sc_buffer *out)
{
    if (!packed.size || packed.size / BEST_COMPRESSION > packed.bytes.size)
        return !packed.size && packed.bytes.size;
    SC_RESERVE(out, packed.size);
    out->count = packed.size;
    if (packed.method == ELFCOMPRESS_ZLIB)
        return sc_unpack_zlib(packed.bytes, out->items, packed.size);
    return packed.method == ELFCOMPRESS_ZSTD &&
           sc_unpack_zstd(packed.bytes, out->items, packed.size);
}

sc_section_state sc_elf_convert_section(const sc_elf_headers *elf, const sc_elf_section *section,
                                        sc_buffer *out)
{
    const sc_elf_section *relocations = sc_elf_relocations_for(elf, section);
    sc_cursor stored = sc_cursor_of(section->bytes);
    bool is_sound = true;
    if (section->flags & SHF_COMPRESSED)
        is_sound = unpack(standard_packing(stored, elf->word_size), out);
    else if (sc_span_starts_with(sc_span_of(section->name), ".zdebug_") &&
             sc_span_starts_with(section->bytes, "ZLIB"))
        is_sound = unpack(gnu_packing(stored), out);
    else if (relocations)
        sc_buffer_add(out, section->bytes);
    else
        return SC_SECTION_AS_STORED;
    if (!is_sound) {
        sc_buffer_deinit(out);
        return SC_SECTION_DAMAGED;
    }
    if (relocations)
        sc_elf_relocate(elf, relocations, out->items, out->count);
    return SC_SECTION_CONVERTED;
}
