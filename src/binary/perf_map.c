#include "binary/perf_map.h"

#include "base/lines.h"

static bool parse_line(sc_span line, sc_named_code *code)
{
    if (!sc_span_parse_hex(sc_span_next_word(&line), &code->address) ||
        !sc_span_parse_hex(sc_span_next_word(&line), &code->size))
        return false;
    code->name = sc_span_trim(line);
    return code->size <= UINT64_MAX - code->address;
}

sc_error *sc_perf_map_parse(sc_span text, sc_named_code_sink sink)
{
    sc_error *error = NULL;
    sc_lines lines = sc_lines_of(text);
    for (sc_span line; sc_lines_next(&lines, &line);) {
        sc_named_code code = {0};
        bool understood = parse_line(line, &code);
        if (understood && code.name.size)
            sink.add(sink.context, &code);
        if (!understood && !error)
            error = sc_error_create(
                SC_ERROR_CORRUPT, "line %zu: not an address and a size in hexadecimal, and a name",
                lines.number);
    }
    return error;
}
