#include "output/csv.h"

#include <ctype.h>

static bool starts_formula(char c)
{
    return c == '=' || c == '+' || c == '-' || c == '@';
}

void sc_csv_add_text(sc_buffer *out, sc_span text, bool in_quotes)
{
    sc_span content = sc_span_trim(text);
    if (in_quotes)
        sc_buffer_add_char(out, '"');
    if (content.size && starts_formula(content.data[0]))
        sc_buffer_add_char(out, '\'');
    for (sc_span part; in_quotes && sc_span_split(text, "\"", &part, &text);) {
        sc_buffer_add(out, part);
        sc_buffer_add_text(out, "\"\"");
    }
    sc_buffer_add(out, text);
    if (in_quotes)
        sc_buffer_add_char(out, '"');
}

// Whether a new cell starts after `text`, but for white space.
static bool ends_cell(sc_span text, const char *separator)
{
    // Between spaces, every option of a command line would look like a formula.
    bool separates = *separator && !strchr(separator, ' ');
    for (; text.size; text.size--) {
        char last = text.data[text.size - 1];
        if (last == '\n' || last == '\r' || (separates && sc_span_ends_with(text, separator)))
            return true;
        if (!isspace((unsigned char)last))
            return false;
    }
    return true;
}

void sc_csv_add_prose(sc_buffer *out, sc_span text, const char *separator)
{
    size_t added = 0;
    for (size_t i = 0; i < text.size; i++) {
        if ((starts_formula(text.data[i]) || text.data[i] == '"') &&
            ends_cell(sc_span_head(text, i), separator)) {
            sc_buffer_add(out, sc_span_skip(sc_span_head(text, i), added));
            sc_buffer_add_char(out, '\'');
            added = i;
        }
    }
    sc_buffer_add(out, sc_span_skip(text, added));
}
