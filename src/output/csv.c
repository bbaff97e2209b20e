#include "output/csv.h"

void sc_csv_add_text(sc_buffer *out, sc_span text, bool in_quotes)
{
    sc_span content = sc_span_trim(text);
    if (in_quotes)
        sc_buffer_add_char(out, '"');
    if (content.size && content.data[0] && strchr("=+-@", content.data[0]))
        sc_buffer_add_char(out, '\'');
    for (sc_span part; in_quotes && sc_span_split(text, "\"", &part, &text);) {
        sc_buffer_add(out, part);
        sc_buffer_add_text(out, "\"\"");
    }
    sc_buffer_add(out, text);
    if (in_quotes)
        sc_buffer_add_char(out, '"');
}
