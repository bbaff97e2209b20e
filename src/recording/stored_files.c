#include "recording/stored_files.h"

#include "base/protobuf.h"

// An entry being decoded. The lists are reused from one to the next.
typedef struct {
    sc_span path;
    uint64_t kind;
    uint64_t min_vaddr;
    uint64_t min_vaddr_offset; // UINT64_MAX when it is not known.
    SC_ARRAY(sc_recorded_symbol) symbols;
    sc_u64_list dex_offsets;
} entry;

static bool decode_entry(sc_cursor cursor, entry *file)
{
    file->path = sc_cursor_cstring(&cursor);
    file->kind = sc_cursor_u32(&cursor);
    file->min_vaddr = sc_cursor_u64(&cursor);
    for (uint32_t left = sc_cursor_u32(&cursor); left && !cursor.overran; left--) {
        sc_recorded_symbol symbol = {.vaddr = sc_cursor_u64(&cursor)};
        symbol.size = sc_cursor_u32(&cursor);
        symbol.name = sc_cursor_cstring(&cursor);
        SC_PUSH(&file->symbols, symbol);
    }
    if (file->kind == SC_FILE_DEX)
        for (uint32_t left = sc_cursor_u32(&cursor); left && !cursor.overran; left--)
            SC_PUSH(&file->dex_offsets, sc_cursor_u64(&cursor));
    if ((file->kind == SC_FILE_ELF || file->kind == SC_FILE_KERNEL_MODULE) && cursor.left)
        file->min_vaddr_offset = sc_cursor_u64(&cursor);
    return !cursor.overran && !cursor.left;
}

// The fields of file2's messages.
enum { PATH = 1, KIND, MIN_VADDR, SYMBOL, DEX_DETAILS, ELF_DETAILS, MODULE_DETAILS };
enum { SYMBOL_VADDR = 1, SYMBOL_SIZE, SYMBOL_NAME };
enum { DETAILS_OFFSET = 1 };

static bool decode_symbol2(sc_cursor message, entry *file)
{
    sc_recorded_symbol symbol = {.name = {"", 0}};
    for (sc_proto_field field; sc_proto_next(&message, &field);) {
        if (field.number == SYMBOL_VADDR)
            symbol.vaddr = field.value;
        else if (field.number == SYMBOL_SIZE)
            symbol.size = (uint32_t)field.value;
        else if (field.number == SYMBOL_NAME)
            symbol.name = field.bytes;
    }
    SC_PUSH(&file->symbols, symbol);
    return !message.overran;
}

static bool decode_dex_details2(sc_cursor message, entry *file)
{
    for (sc_proto_field field; sc_proto_next(&message, &field);) {
        if (field.number != DETAILS_OFFSET)
            continue;
        sc_cursor packed = sc_cursor_of(field.bytes);
        if (!packed.left)
            SC_PUSH(&file->dex_offsets, field.value);
        while (packed.left)
            SC_PUSH(&file->dex_offsets, sc_cursor_uleb(&packed));
        if (packed.overran)
            return false;
    }
    return !message.overran;
}

static bool decode_offset_details2(sc_cursor message, entry *file)
{
    file->min_vaddr_offset = 0;
    for (sc_proto_field field; sc_proto_next(&message, &field);)
        if (field.number == DETAILS_OFFSET)
            file->min_vaddr_offset = field.value;
    return !message.overran;
}

static bool decode_entry2(sc_cursor message, entry *file)
{
    bool is_sound = true;
    for (sc_proto_field field; is_sound && sc_proto_next(&message, &field);) {
        if (field.number == PATH)
            file->path = field.bytes;
        else if (field.number == KIND)
            file->kind = field.value;
        else if (field.number == MIN_VADDR)
            file->min_vaddr = field.value;
        else if (field.number == SYMBOL)
            is_sound = decode_symbol2(sc_cursor_of(field.bytes), file);
        else if (field.number == DEX_DETAILS)
            is_sound = decode_dex_details2(sc_cursor_of(field.bytes), file);
        else if (field.number == ELF_DETAILS || field.number == MODULE_DETAILS)
            is_sound = decode_offset_details2(sc_cursor_of(field.bytes), file);
    }
    return is_sound && !message.overran;
}

static void keep_entry(sc_catalog *catalog, const entry *file)
{
    bool has_offset = file->min_vaddr_offset != UINT64_MAX;
    sc_recorded_file kept = {
        .path = sc_span_until_nul(file->path),
        .kind = (sc_file_kind)file->kind,
        .min_vaddr = file->min_vaddr,
        .min_vaddr_offset = has_offset ? file->min_vaddr_offset : 0,
        .has_min_vaddr_offset = has_offset,
        .symbols = sc_arena_copy(&catalog->arena, file->symbols.items,
                                 file->symbols.count * sizeof *file->symbols.items),
        .symbol_count = file->symbols.count,
        .dex_offsets = sc_arena_copy(&catalog->arena, file->dex_offsets.items,
                                     file->dex_offsets.count * sizeof *file->dex_offsets.items),
        .dex_count = file->dex_offsets.count,
    };
    SC_PUSH(&catalog->info.files, kept);
}

static bool read_entries(sc_catalog *catalog, sc_span section, bool (*decode)(sc_cursor, entry *))
{
    entry file = {0};
    bool is_whole = true;
    for (sc_cursor cursor = sc_cursor_of(section); cursor.left;) {
        file = (entry){.path = {"", 0},
                       .min_vaddr_offset = UINT64_MAX,
                       .symbols = file.symbols,
                       .dex_offsets = file.dex_offsets};
        file.symbols.count = file.dex_offsets.count = 0;
        sc_span bytes = sc_cursor_bytes(&cursor, sc_cursor_u32(&cursor));
        if (bytes.size && decode(sc_cursor_of(bytes), &file) && file.kind <= SC_FILE_UNKNOWN)
            keep_entry(catalog, &file);
        else
            is_whole = false;
    }
    SC_ARRAY_DEINIT(&file.symbols);
    SC_ARRAY_DEINIT(&file.dex_offsets);
    return is_whole;
}

bool sc_stored_files_read(sc_catalog *catalog, sc_span section)
{
    return read_entries(catalog, section, decode_entry);
}

bool sc_stored_files2_read(sc_catalog *catalog, sc_span section)
{
    return read_entries(catalog, section, decode_entry2);
}
