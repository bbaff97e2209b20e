#include "collect/sampling.h"

// A count before the event's name takes the place of the frequency.
static sc_error *add_event(sc_words *line, const char *event, bool *out_has_count)
{
    sc_span rest = sc_span_of(event);
    sc_span first = sc_span_next_word(&rest);
    sc_span second = sc_span_next_word(&rest);
    uint64_t count;
    if (!first.size || (second.size && !sc_span_parse_u64(first, &count)) ||
        sc_span_trim(rest).size)
        return sc_error_create(SC_ERROR_USAGE, "-e: '%s' is neither EVENT nor \"COUNT EVENT\"",
                               event);
    if (second.size) {
        sc_words_printf(line, "-c");
        sc_words_printf(line, "%.*s", SC_SPAN_ARGS(first));
    }
    sc_words_printf(line, "-e");
    sc_words_printf(line, "%.*s", SC_SPAN_ARGS(second.size ? second : first));
    *out_has_count = second.size > 0;
    return NULL;
}

sc_error *sc_sampling_add(sc_words *line, const sc_sampling *sampling, sc_dialect dialect)
{
    if (sampling->options)
        SC_TRY(sc_words_add_line(line, sampling->options));
    bool has_count = false;
    if (sampling->event)
        SC_TRY(add_event(line, sampling->event, &has_count));
    if (sampling->frequency && !has_count) {
        sc_words_printf(line, "%s", dialect.frequency);
        sc_words_printf(line, "%u", sampling->frequency);
    }
    if (sampling->call_graph == SC_CALL_GRAPH_DWARF)
        sc_words_add(line, dialect.dwarf);
    if (sampling->call_graph == SC_CALL_GRAPH_FP)
        sc_words_add(line, SC_ARGV("--call-graph", "fp"));
    return NULL;
}
