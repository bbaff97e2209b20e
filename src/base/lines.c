#include "base/lines.h"

sc_lines sc_lines_of(sc_span text)
{
    return (sc_lines){
        .rest = sc_span_skip(text, sc_span_starts_with(text, "\xef\xbb\xbf") ? 3 : 0),
        .ending = sc_span_contains(text, "\n") ? '\n' : '\r',
    };
}

sc_lines sc_lines_take(sc_lines *lines, size_t size)
{
    sc_span all = lines->rest;
    lines->rest = sc_span_skip(all, size);
    (void)sc_span_next_field(&lines->rest, lines->ending);
    return (sc_lines){sc_span_head(all, all.size - lines->rest.size), .ending = lines->ending};
}

bool sc_lines_next(sc_lines *lines, sc_span *out)
{
    while (lines->rest.size) {
        lines->number++;
        sc_span line = sc_span_trim(sc_span_next_field(&lines->rest, lines->ending));
        if (line.size) {
            *out = line;
            return true;
        }
    }
    return false;
}
