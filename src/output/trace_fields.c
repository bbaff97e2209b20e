#include "output/trace_fields.h"

#include "base/cursor.h"

static void add_integer(sc_buffer *out, sc_span bytes, bool is_signed)
{
    uint64_t value = 0;
    memcpy(&value, bytes.data, bytes.size);
    uint64_t sign = UINT64_C(1) << (8 * bytes.size - 1);
    if (is_signed)
        sc_buffer_add_signed(out, (int64_t)((value ^ sign) - sign));
    else
        sc_buffer_add_decimal(out, value);
}

static void add_bytes_literal(sc_buffer *out, sc_span bytes)
{
    char quote = sc_span_contains(bytes, "'") && !sc_span_contains(bytes, "\"") ? '"' : '\'';
    sc_buffer_printf(out, "b%c", quote);
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char c = (unsigned char)bytes.data[i];
        if (c == (unsigned char)quote || c == '\\')
            sc_buffer_printf(out, "\\%c", c);
        else if (c == '\t' || c == '\n' || c == '\r')
            sc_buffer_add_text(out, c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r");
        else
            sc_buffer_printf(out, c < ' ' || c > '~' ? "\\x%02x" : "%c", c);
    }
    sc_buffer_add_char(out, quote);
}

static void add_elements(sc_buffer *out, const sc_trace_field *field, sc_cursor bytes)
{
    uint32_t size = field->element_size;
    bool is_integer = size == 1 || size == 2 || size == 4 || size == 8;
    bool is_list = field->element_count > 1;
    sc_buffer_repeat(out, is_integer ? '(' : '[', is_list);
    for (uint32_t i = 0; i < field->element_count; i++) {
        sc_buffer_add_text(out, i ? ", " : "");
        if (is_integer)
            add_integer(out, sc_cursor_bytes(&bytes, size), field->is_signed);
        else
            add_bytes_literal(out, sc_cursor_bytes(&bytes, size));
    }
    sc_buffer_repeat(out, is_integer ? ')' : ']', is_list);
}

static void add_value(sc_buffer *out, const sc_trace_field *field, sc_span bytes, sc_span raw)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    if (field->is_dynamic || field->is_relative) {
        size_t origin = field->is_relative ? field->offset + bytes.size : 0;
        sc_span text = sc_span_skip(raw, origin + sc_cursor_u16(&cursor));
        sc_buffer_add(out, sc_span_until_nul(sc_span_head(text, sc_cursor_u16(&cursor))));
    } else if (field->element_size == 1 && field->element_count > 1) {
        sc_buffer_add(out, sc_span_until_nul(bytes));
    } else {
        add_elements(out, field, cursor);
    }
}

void sc_trace_fields_add(sc_buffer *out, const sc_trace_format *format, sc_span raw)
{
    sc_buffer_add_text(out, "\ttracing data:\n");
    for (size_t i = 0; i < format->field_count; i++) {
        const sc_trace_field *field = &format->fields[i];
        sc_cursor cursor = sc_cursor_of(sc_span_skip(raw, field->offset));
        sc_span bytes = sc_cursor_items(&cursor, field->element_count, field->element_size);
        if (cursor.overran)
            continue;
        sc_buffer_printf(out, "\t\t%s : ", field->name);
        add_value(out, field, bytes, raw);
        sc_buffer_add_char(out, '\n');
    }
}
