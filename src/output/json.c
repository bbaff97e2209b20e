#include "output/json.h"

#include <math.h>
#include <stdio.h>

#include "base/utf8.h"
#include <float.h>

static sc_buffer *begin_value(sc_json *json)
{
    if (json->after_value)
        sc_buffer_add_char(json->out, ',');
    json->after_value = true;
    return json->out;
}

void sc_json_open(sc_json *json, char bracket)
{
    sc_buffer_add_char(begin_value(json), bracket);
    json->after_value = false;
}

void sc_json_close(sc_json *json, char bracket)
{
    sc_buffer_add_char(json->out, bracket);
    json->after_value = true;
}

sc_json *sc_json_key(sc_json *json, const char *key)
{
    sc_json_text(json, key);
    sc_buffer_add_char(json->out, ':');
    json->after_value = false;
    return json;
}

void sc_json_string(sc_json *json, sc_span text)
{
    sc_buffer *out = begin_value(json);
    sc_buffer_add_char(out, '"');
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c >= ' ' && c != '"' && c != '\\' && c != '<')
            continue;
        sc_utf8_add(out, (sc_span){text.data + start, i - start});
        sc_buffer_printf(out, c == '"' || c == '\\' ? "\\%c" : "\\u%04x", c);
        start = i + 1;
    }
    sc_utf8_add(out, sc_span_skip(text, start));
    sc_buffer_add_char(out, '"');
}

void sc_json_text(sc_json *json, const char *text)
{
    if (text)
        sc_json_string(json, sc_span_of(text));
    else
        sc_json_raw(json, sc_span_of("null"));
}

void sc_json_unsigned(sc_json *json, uint64_t value)
{
    sc_buffer_add_decimal(begin_value(json), value);
}

void sc_json_signed(sc_json *json, int64_t value)
{
    sc_buffer_add_signed(begin_value(json), value);
}

void sc_json_double(sc_json *json, double value)
{
    char text[32] = "null";
    for (int digits = 15; fabs(value) <= DBL_MAX && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    sc_json_raw(json, sc_span_of(text));
}

void sc_json_bool(sc_json *json, bool value)
{
    sc_json_raw(json, sc_span_of(value ? "true" : "false"));
}

void sc_json_raw(sc_json *json, sc_span value)
{
    sc_buffer_add(begin_value(json), value);
}

void sc_json_end_line(sc_json *json)
{
    sc_buffer_add_char(json->out, '\n');
    json->after_value = false;
}
