#include "binary/dwarf/cfi_entry.h"

#include "binary/dwarf/form.h"
#include "binary/dwarf/format.h"

enum { FORMAT_BITS = 0x0f, LONGEST_AUGMENTATION = 16 };

static uint64_t read_number(const sc_cfi_section *section, sc_cursor *cursor, uint8_t encoding)
{
    bool is_signed = encoding & DW_EH_PE_signed;
    unsigned format = encoding & (DW_EH_PE_signed - 1);
    if (format == DW_EH_PE_uleb128)
        return sc_cursor_leb(cursor, is_signed);
    size_t size = format == DW_EH_PE_absptr ? section->word_size : (size_t)1 << (format - 1);
    return is_signed ? (uint64_t)sc_cursor_int(cursor, size) : sc_cursor_uint(cursor, size);
}

uint64_t sc_cfi_read_address(const sc_cfi_section *section, sc_cursor *cursor, uint8_t encoding)
{
    uint64_t here = section->vaddr + ((uintptr_t)cursor->at - (uintptr_t)section->bytes.data);
    uint64_t address = read_number(section, cursor, encoding);
    if ((encoding & ~FORMAT_BITS) == DW_EH_PE_pcrel)
        address += here;
    else if (encoding & ~FORMAT_BITS)
        sc_cursor_fail(cursor);
    return section->word_size == 8 ? address : (uint32_t)address;
}

typedef struct {
    sc_cursor body;
    bool is_common;
    uint64_t common_offset; // For the entry of a function.
} record;

static record record_at(const sc_cfi_section *section, uint64_t offset)
{
    uint8_t offset_size;
    sc_cursor records = sc_cursor_at(section->bytes, offset);
    record found = {sc_dwarf_take_sized(&records, &offset_size)};
    uint64_t here = section->bytes.size - records.left - found.body.left;
    uint64_t link = sc_cursor_uint(&found.body, section->is_eh_frame ? 4 : offset_size);
    found.is_common = link == (section->is_eh_frame ? 0 : UINT64_MAX >> (64 - 8 * offset_size));
    found.common_offset = section->is_eh_frame ? here - link : link;
    return found;
}

// Each letter after the "z" may have some of the data. Unknown ones end what can be understood.
static void read_augmentation(sc_span letters, sc_cursor data, sc_cfi_entry *entry)
{
    for (size_t i = 1; i < letters.size; i++) {
        char letter = letters.data[i];
        if (letter == 'R')
            entry->address_encoding = sc_cursor_u8(&data);
        else if (letter == 'P') // The routine that handles exceptions.
            (void)read_number(&entry->section, &data, sc_cursor_u8(&data));
        else if (letter == 'L')
            sc_cursor_skip(&data, 1);
        else if (letter == 'S')
            entry->is_signal_frame = true;
        else if (letter != 'B' && letter != 'G') // arm64's second signing key, and memory tags.
            return;
    }
}

static bool read_common(record common, sc_cfi_entry *entry, bool *out_has_data)
{
    sc_cursor *body = &common.body;
    uint8_t version = sc_cursor_u8(body);
    sc_span letters = sc_span_until_nul(sc_span_head(sc_cursor_rest(body), LONGEST_AUGMENTATION));
    sc_cursor_skip(body, letters.size + 1);
    if (version >= 4) {
        entry->section.word_size = sc_cursor_u8(body);
        sc_cursor_skip(body, 1); // The size of a segment selector.
    }
    entry->code_factor = sc_cursor_uleb(body);
    entry->data_factor = sc_cursor_sleb(body);
    entry->return_column = version == 1 ? sc_cursor_u8(body) : sc_cursor_uleb(body);
    *out_has_data = sc_span_starts_with(letters, "z");
    if (*out_has_data)
        read_augmentation(letters, sc_cursor_of(sc_cursor_bytes(body, sc_cursor_uleb(body))),
                          entry);
    else if (sc_span_is(letters, "S"))
        entry->is_signal_frame = true;
    else if (letters.size)
        return false;
    entry->common_instructions = sc_cursor_rest(body);
    return common.is_common && !body->overran && (version == 1 || version == 3 || version == 4);
}

bool sc_cfi_entry_read(const sc_cfi_section *section, uint64_t offset, sc_cfi_entry *out)
{
    record own = record_at(section, offset);
    bool has_data;
    *out = (sc_cfi_entry){*section, offset};
    if (own.body.overran || own.is_common ||
        !read_common(record_at(section, own.common_offset), out, &has_data))
        return false;
    out->start = sc_cfi_read_address(&out->section, &own.body, out->address_encoding);
    out->size = read_number(&out->section, &own.body, out->address_encoding);
    if (has_data)
        sc_cursor_skip(&own.body, sc_cursor_uleb(&own.body));
    out->instructions = sc_cursor_rest(&own.body);
    return !own.body.overran;
}

bool sc_cfi_entry_next(const sc_cfi_section *section, uint64_t *next, sc_cfi_entry *out)
{
    for (sc_cursor records = sc_cursor_at(section->bytes, *next); records.left;) {
        uint64_t offset = *next;
        uint8_t offset_size;
        // What follows the empty record that ends .eh_frame is another section.
        if (!sc_dwarf_take_sized(&records, &offset_size).left && section->is_eh_frame)
            return false;
        *next = section->bytes.size - records.left;
        if (sc_cfi_entry_read(section, offset, out))
            return true;
    }
    return false;
}
