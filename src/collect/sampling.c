#include "collect/sampling.h"

static bool parse_event(const char *text, sc_typed_event *out)
{
    sc_span rest = sc_span_of(text);
    sc_span first = sc_span_next_word(&rest);
    sc_span second = sc_span_next_word(&rest);
    *out = (sc_typed_event){second.size ? second : first};
    return first.size && !sc_span_trim(rest).size &&
           (!second.size || (sc_span_parse_u64(first, &out->count) && out->count));
}

sc_error *sc_sampling_check(const sc_sampling *sampling)
{
    sc_typed_event event;
    for (size_t i = 0; i < sampling->events.count; i++)
        if (!parse_event(sampling->events.items[i], &event))
            return sc_error_create(SC_ERROR_USAGE, "-e: '%s' is neither EVENT nor \"COUNT EVENT\"",
                                   sampling->events.items[i]);
    return NULL;
}

sc_typed_event sc_sampling_event(const sc_sampling *sampling, size_t index)
{
    sc_typed_event event;
    parse_event(sampling->events.items[index], &event);
    return event;
}

static size_t counted_events(const sc_sampling *sampling)
{
    size_t counted = 0;
    for (size_t i = 0; i < sampling->events.count; i++)
        counted += sc_sampling_event(sampling, i).count > 0;
    return counted;
}

bool sc_sampling_mixes_rates(const sc_sampling *sampling)
{
    return sampling->events.count > 1 && counted_events(sampling);
}

sc_error *sc_sampling_add_options(sc_words *line, const sc_sampling *sampling)
{
    if (sampling->options)
        SC_TRY(sc_words_add_line(line, sampling->options));
    if (sampling->buffer_pages)
        sc_words_add(line, SC_ARGV("-m", sampling->buffer_pages));
    return NULL;
}

static void add_number(sc_words *line, const char *flag, uint64_t number)
{
    if (!number)
        return;
    sc_words_add(line, SC_ARGV(flag));
    sc_words_printf(line, "%ju", (uintmax_t)number);
}

static void add_events_of_kind(sc_words *line, const sc_sampling *sampling, bool are_counted)
{
    for (size_t i = 0; i < sampling->events.count; i++) {
        sc_typed_event event = sc_sampling_event(sampling, i);
        if ((event.count > 0) != are_counted)
            continue;
        add_number(line, "-c", event.count);
        sc_words_add(line, SC_ARGV("-e"));
        sc_words_printf(line, "%.*s", SC_SPAN_ARGS(event.names));
    }
}

// To simpleperf, a rate is that of the events that follow, and of earlier ones that have none.
void sc_sampling_add_events(sc_words *line, const sc_sampling *sampling, const char *frequency_flag)
{
    add_events_of_kind(line, sampling, false);
    if (!sampling->events.count || counted_events(sampling) < sampling->events.count) {
        add_number(line, frequency_flag, sampling->frequency);
        add_number(line, "-c", sampling->period);
    }
    add_events_of_kind(line, sampling, true);
}

void sc_sampling_add_call_graph(sc_words *line, const sc_sampling *sampling,
                                const char *const *dwarf)
{
    if (sampling->stack_size) {
        sc_words_add(line, SC_ARGV("--call-graph"));
        sc_words_printf(line, "dwarf,%u", sampling->stack_size);
    } else if (sampling->call_graph == SC_CALL_GRAPH_DWARF) {
        sc_words_add(line, dwarf);
    } else if (sampling->call_graph == SC_CALL_GRAPH_FP) {
        sc_words_add(line, SC_ARGV("--call-graph", "fp"));
    }
}
