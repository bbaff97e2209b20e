#include "base/span.h"

#include "base/memory.h"
#include "platform/text.h"

static bool is_space(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));
}

int sc_span_compare(sc_span a, sc_span b)
{
    size_t shared = SC_MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : SC_COMPARE(a.size, b.size);
}

bool sc_span_contains(sc_span span, const char *text)
{
    return span.size && sc_os_find_bytes(span.data, span.size, text, strlen(text));
}

static bool split_at(sc_span span, const char *found, size_t size, sc_span *before, sc_span *after)
{
    if (!found)
        return false;
    size_t position = (size_t)(found - span.data);
    *before = sc_span_head(span, position);
    *after = sc_span_skip(span, position + size);
    return true;
}

bool sc_span_split(sc_span span, const char *separator, sc_span *before, sc_span *after)
{
    size_t size = strlen(separator);
    return span.size && split_at(span, sc_os_find_bytes(span.data, span.size, separator, size),
                                 size, before, after);
}

bool sc_span_split_last(sc_span span, char separator, sc_span *before, sc_span *after)
{
    return span.size &&
           split_at(span, sc_os_find_last(span.data, span.size, separator), 1, before, after);
}

sc_span sc_span_next_field(sc_span *rest, char separator)
{
    sc_span field = *rest;
    if (field.size && !split_at(field, memchr(field.data, separator, field.size), 1, &field, rest))
        *rest = sc_span_skip(field, field.size);
    return field;
}

static sc_span without_leading_space(sc_span span)
{
    size_t spaces = 0;
    while (spaces < span.size && is_space(span.data[spaces]))
        spaces++;
    return sc_span_skip(span, spaces);
}

sc_span sc_span_next_word(sc_span *rest)
{
    sc_span text = without_leading_space(*rest);
    size_t size = 0;
    while (size < text.size && !is_space(text.data[size]))
        size++;
    *rest = sc_span_skip(text, size);
    return sc_span_head(text, size);
}

sc_span sc_span_trim(sc_span span)
{
    while (span.size && is_space(span.data[span.size - 1]))
        span.size--;
    return without_leading_space(span);
}

sc_span sc_span_until_nul(sc_span span)
{
    return sc_span_next_field(&span, '\0');
}

sc_span sc_span_base_name(sc_span path)
{
    sc_span folder;
    sc_span_split_last(path, '/', &folder, &path);
    sc_span_split_last(path, '\\', &folder, &path);
    return path;
}

// Without a branch between digits and letters, which could not be predicted. 16 or more if neither.
static unsigned digit_value(char c)
{
    unsigned digit = (unsigned)(unsigned char)c - '0';
    unsigned letter = ((unsigned)(unsigned char)c | 0x20) - 'a';
    unsigned as_digit = digit | (digit > 9) * 16U;
    unsigned as_letter = SC_MIN(letter, 6) + 10;
    return SC_MIN(as_digit, as_letter);
}

static bool parse_number(sc_span span, unsigned base, uint64_t *out)
{
    if (sc_span_starts_with(span, "0x") || sc_span_starts_with(span, "0X")) {
        span = sc_span_skip(span, 2);
        base = 16;
    }
    uint64_t most_before_a_digit = base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10;
    uint64_t value = 0;
    for (size_t i = 0; i < span.size; i++) {
        unsigned digit = digit_value(span.data[i]);
        if (digit >= base || value > most_before_a_digit)
            return false;
        value = (base == 16 ? value << 4 : value * 10) + digit;
        if (value < digit)
            return false;
    }
    if (span.size)
        *out = value;
    return span.size > 0;
}

bool sc_span_parse_u64(sc_span span, uint64_t *out)
{
    return parse_number(span, 10, out);
}

bool sc_span_parse_hex(sc_span span, uint64_t *out)
{
    return parse_number(span, 16, out);
}

char *sc_span_copy(sc_span span)
{
    char *copy = sc_alloc(span.size + 1, 1);
    if (span.size)
        memcpy(copy, span.data, span.size);
    copy[span.size] = '\0';
    return copy;
}
