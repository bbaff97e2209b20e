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

static bool find_packing(const sc_elf_headers *elf, const sc_elf_section *section, packing *out)
{
    sc_cursor stored = sc_cursor_of(section->bytes);
    if (section->flags & SHF_COMPRESSED)
        *out = standard_packing(stored, elf->word_size);
    else if (sc_span_starts_with(sc_span_of(section->name), ".zdebug_") &&
             sc_span_starts_with(section->bytes, "ZLIB"))
        *out = gnu_packing(stored);
    else
        return false;
    return true;
}

size_t sc_elf_unpacked_size(const sc_elf_headers *elf, const sc_elf_section *section)
{
    packing packed;
    return find_packing(elf, section, &packed) &&
                   packed.size / BEST_COMPRESSION <= packed.bytes.size
               ? (size_t)packed.size
               : 0;
}

static bool unpack(packing packed, sc_buffer *out)
{
    if (!packed.size || packed.size > out->capacity)
        return !packed.size && packed.bytes.size;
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
    packing packed;
    bool is_packed = find_packing(elf, section, &packed);
    if (!is_packed && !relocations)
        return SC_SECTION_AS_STORED;
    if (!is_packed) {
        sc_buffer_add(out, section->bytes);
    } else if (!unpack(packed, out)) {
        out->count = 0;
        return SC_SECTION_DAMAGED;
    }
    if (relocations)
        sc_elf_relocate(elf, relocations, out->items, out->count);
    return SC_SECTION_CONVERTED;
}
