#include "samples/filters/time_window.h"

#include <math.h>

#include "base/span.h"

static bool parse_edge(sc_span text, sc_time_edge *out)
{
    static const struct {
        const char *suffix;
        double scale;
    } units[] = {{"%", 0.01}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}, {"s", 1e9}, {"", 1e9}};
    text = sc_span_trim(text);
    *out = (sc_time_edge){.is_given = text.size > 0, .is_share = sc_span_ends_with(text, "%")};
    if (!text.size)
        return true;
    size_t unit = 0;
    while (!sc_span_ends_with(text, units[unit].suffix))
        unit++;
    char *number = sc_span_copy(sc_span_head(text, text.size - strlen(units[unit].suffix)));
    char *end;
    out->amount = strtod(number, &end) * units[unit].scale;
    bool is_number = end != number && !*end && !number[strspn(number, "0123456789.")];
    free(number);
    return is_number && (!out->is_share || out->amount <= 1);
}

sc_error *sc_time_window_parse(const char *text, sc_time_window *out)
{
    sc_span from;
    sc_span to;
    sc_time_window window;
    if (!sc_span_split(sc_span_of(text), "-", &from, &to) || !parse_edge(from, &window.from) ||
        !parse_edge(to, &window.to))
        return sc_error_create(SC_ERROR_USAGE,
                               "--time: '%s' is not a range; give seconds or per cent from the "
                               "start, as in 1.5-3, 2- or 25%%-75%%",
                               text);
    // In 25-75%, the sign serves both numbers.
    from = sc_span_trim(from);
    if (window.to.is_share && from.size && strchr("0123456789.", from.data[from.size - 1]))
        window.from = (sc_time_edge){window.from.amount / 1e11, true, true};
    if (window.to.is_given && window.from.is_share == window.to.is_share &&
        window.to.amount <= window.from.amount)
        return sc_error_create(SC_ERROR_USAGE,
                               "--time: '%s' ends before it begins; give a later end", text);
    *out = window;
    return NULL;
}

static uint64_t place_edge(sc_time_edge edge, uint64_t first_ns, uint64_t last_ns)
{
    double whole_ns = (double)(last_ns - first_ns) + 1;
    double offset_ns = round(edge.is_share ? edge.amount * whole_ns : edge.amount);
    return offset_ns >= (double)(UINT64_MAX - first_ns) ? UINT64_MAX
                                                        : first_ns + (uint64_t)offset_ns;
}

sc_range sc_time_window_place(const sc_time_window *window, uint64_t first_ns, uint64_t last_ns)
{
    // simpleperf's samples can step back before the first, so an edge at the start is no edge.
    uint64_t from = window->from.amount > 0 ? place_edge(window->from, first_ns, last_ns) : 0;
    uint64_t end = window->to.is_given ? place_edge(window->to, first_ns, last_ns) : UINT64_MAX;
    if (!end)
        return (sc_range){1, 0};
    return (sc_range){from, end == UINT64_MAX ? end : end - 1};
}
