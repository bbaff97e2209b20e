#include "binary/dwarf/form.h"

#include "binary/dwarf/format.h"

// Sizes that depend on the encoding.
enum { AN_ADDRESS = SC_FORM_UNKNOWN + 1, AN_OFFSET };

static const sc_dwarf_form standard_forms[] = {
    [0] = {SC_FORM_UNKNOWN},
    [DW_FORM_addr] = {AN_ADDRESS, SC_VALUE_ADDRESS},
    [DW_FORM_addr + 1] = {SC_FORM_UNKNOWN},
    [DW_FORM_addrx] = {SC_FORM_ULEB, SC_VALUE_ADDRESS_INDEX},
    [DW_FORM_addrx1] = {1, SC_VALUE_ADDRESS_INDEX},
    [DW_FORM_addrx2] = {2, SC_VALUE_ADDRESS_INDEX},
    [DW_FORM_addrx3] = {3, SC_VALUE_ADDRESS_INDEX},
    [DW_FORM_addrx4] = {4, SC_VALUE_ADDRESS_INDEX},
    [DW_FORM_block] = {SC_FORM_BLOCK},
    [DW_FORM_block1] = {SC_FORM_BLOCK1},
    [DW_FORM_block2] = {SC_FORM_BLOCK2},
    [DW_FORM_block4] = {SC_FORM_BLOCK4},
    [DW_FORM_exprloc] = {SC_FORM_BLOCK},
    [DW_FORM_data1] = {1, SC_VALUE_NUMBER},
    [DW_FORM_data2] = {2, SC_VALUE_NUMBER},
    [DW_FORM_data4] = {4, SC_VALUE_NUMBER},
    [DW_FORM_data8] = {8, SC_VALUE_NUMBER},
    [DW_FORM_data16] = {16},
    [DW_FORM_sdata] = {SC_FORM_SLEB, SC_VALUE_NUMBER},
    [DW_FORM_udata] = {SC_FORM_ULEB, SC_VALUE_NUMBER},
    [DW_FORM_implicit_const] = {0, SC_VALUE_NUMBER},
    [DW_FORM_sec_offset] = {AN_OFFSET, SC_VALUE_NUMBER},
    [DW_FORM_flag] = {1},
    [DW_FORM_flag_present] = {0},
    [DW_FORM_indirect] = {SC_FORM_INDIRECT},
    [DW_FORM_loclistx] = {SC_FORM_ULEB},
    [DW_FORM_rnglistx] = {SC_FORM_ULEB, SC_VALUE_RANGES_INDEX},
    [DW_FORM_string] = {SC_FORM_STRING, SC_VALUE_TEXT},
    [DW_FORM_strp] = {AN_OFFSET, SC_VALUE_TEXT_OFFSET},
    [DW_FORM_line_strp] = {AN_OFFSET, SC_VALUE_LINE_TEXT_OFFSET},
    [DW_FORM_strp_sup] = {AN_OFFSET, SC_VALUE_SHARED_TEXT_OFFSET},
    [DW_FORM_strx] = {SC_FORM_ULEB, SC_VALUE_TEXT_INDEX},
    [DW_FORM_strx1] = {1, SC_VALUE_TEXT_INDEX},
    [DW_FORM_strx2] = {2, SC_VALUE_TEXT_INDEX},
    [DW_FORM_strx3] = {3, SC_VALUE_TEXT_INDEX},
    [DW_FORM_strx4] = {4, SC_VALUE_TEXT_INDEX},
    [DW_FORM_ref1] = {1, SC_VALUE_ENTRY_IN_UNIT},
    [DW_FORM_ref2] = {2, SC_VALUE_ENTRY_IN_UNIT},
    [DW_FORM_ref4] = {4, SC_VALUE_ENTRY_IN_UNIT},
    [DW_FORM_ref8] = {8, SC_VALUE_ENTRY_IN_UNIT},
    [DW_FORM_ref_udata] = {SC_FORM_ULEB, SC_VALUE_ENTRY_IN_UNIT},
    [DW_FORM_ref_addr] = {AN_OFFSET, SC_VALUE_ENTRY_IN_FILE},
    [DW_FORM_ref_sup4] = {4, SC_VALUE_ENTRY_IN_SHARED_FILE},
    [DW_FORM_ref_sup8] = {8, SC_VALUE_ENTRY_IN_SHARED_FILE},
    [DW_FORM_ref_sig8] = {8},
};

// GNU's forms are forerunners of those of DWARF 5.
static uint64_t standard_code(uint64_t code, sc_dwarf_encoding encoding)
{
    switch (code) {
    case DW_FORM_GNU_addr_index:
        return DW_FORM_addrx;
    case DW_FORM_GNU_str_index:
        return DW_FORM_strx;
    case DW_FORM_GNU_ref_alt:
        return encoding.offset_size == 8 ? DW_FORM_ref_sup8 : DW_FORM_ref_sup4;
    case DW_FORM_GNU_strp_alt:
        return DW_FORM_strp_sup;
    default:
        return code < SC_COUNT(standard_forms) ? code : 0;
    }
}

sc_dwarf_form sc_dwarf_form_of(uint64_t code, sc_dwarf_encoding encoding)
{
    sc_dwarf_form form = standard_forms[standard_code(code, encoding)];
    if (form.size == AN_ADDRESS || (code == DW_FORM_ref_addr && encoding.version == 2))
        form.size = encoding.address_size;
    else if (form.size == AN_OFFSET)
        form.size = encoding.offset_size;
    return form;
}

sc_dwarf_value sc_dwarf_value_read(sc_cursor *cursor, sc_dwarf_form form,
                                   sc_dwarf_encoding encoding)
{
    if (SC_UNLIKELY(form.size == SC_FORM_INDIRECT))
        form = sc_dwarf_form_of(sc_cursor_uleb(cursor), encoding);
    sc_dwarf_value value = {form.kind};
    switch (form.size) {
    case SC_FORM_ULEB:
    case SC_FORM_SLEB:
        value.number = sc_cursor_leb(cursor, form.size == SC_FORM_SLEB);
        break;
    case SC_FORM_STRING:
        value.text = sc_cursor_cstring(cursor).data;
        break;
    case SC_FORM_BLOCK1:
    case SC_FORM_BLOCK2:
    case SC_FORM_BLOCK4:
        sc_cursor_skip(cursor, sc_cursor_uint(cursor, (size_t)1 << (form.size - SC_FORM_BLOCK1)));
        break;
    case SC_FORM_BLOCK:
        sc_cursor_skip(cursor, sc_cursor_uleb(cursor));
        break;
    case 16:
        sc_cursor_skip(cursor, form.size);
        break;
    default:
        value.number = sc_cursor_uint(cursor, form.size);
    }
    return value;
}

sc_cursor sc_dwarf_take_sized(sc_cursor *cursor, uint8_t *out_offset_size)
{
    uint64_t size = sc_cursor_u32(cursor);
    *out_offset_size = size == UINT32_MAX ? 8 : 4;
    if (size == UINT32_MAX)
        size = sc_cursor_u64(cursor);
    sc_cursor body = sc_cursor_of(sc_cursor_bytes(cursor, size));
    body.overran = cursor->overran;
    return body;
}
