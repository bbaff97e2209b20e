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

// Seconds, or whole nanoseconds with their unit. A double could not hold every digit.
static bool parse_timestamp(sc_span text, uint64_t *out_ns, uint64_t *out_step_ns)
{
    enum { SCRIPT_STEP_NS = 1000, SECOND_NS = 1000000000 };
    *out_step_ns = 1;
    if (sc_span_ends_with(text, "ns"))
        return sc_span_parse_u64(sc_span_trim(sc_span_head(text, text.size - 2)), out_ns);
    if (sc_span_ends_with(text, ":") || sc_span_ends_with(text, "s"))
        text.size--;
    uint64_t seconds;
    if (!sc_span_parse_u64(sc_span_next_field(&text, '.'), &seconds) ||
        seconds >= UINT64_MAX / SECOND_NS)
        return false;
    *out_ns = seconds * SECOND_NS;
    uint64_t step_ns = SECOND_NS;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        step_ns /= 10;
        *out_ns += step_ns * (uint64_t)(text.data[i] - '0');
    }
    *out_step_ns = step_ns >= SCRIPT_STEP_NS ? SCRIPT_STEP_NS : 1;
    return true;
}

static sc_error *ends_too_early(const char *text)
{
    return sc_error_create(SC_ERROR_USAGE, "--time: '%s' ends before it begins; give a later end",
                           text);
}

static sc_error *parse_absolute(const char *text, sc_span from, sc_span to, sc_time_window *out)
{
    sc_time_window window = {.is_absolute = true, .times = {0, UINT64_MAX}};
    uint64_t step_ns;
    if ((from.size && !parse_timestamp(from, &window.times.first, &step_ns)) ||
        (to.size && !parse_timestamp(to, &window.times.last, &window.overhang_ns)))
        return sc_error_create(SC_ERROR_USAGE,
                               "--time: '%s' is not two timestamps; give seconds as `scorch "
                               "script` prints them, as in 8640.25,8641.5, or nanoseconds with "
                               "'ns' after them",
                               text);
    if (window.times.last < window.times.first)
        return ends_too_early(text);
    window.times.last += to.size ? window.overhang_ns - 1 : 0;
    *out = window;
    return NULL;
}

sc_error *sc_time_window_parse(const char *text, sc_time_window *out)
{
    sc_span from;
    sc_span to;
    if (sc_span_split(sc_span_of(text), ",", &from, &to))
        return parse_absolute(text, sc_span_trim(from), sc_span_trim(to), out);
    sc_time_window window = {0};
    if (!sc_span_split(sc_span_of(text), "-", &from, &to) || !parse_edge(from, &window.from) ||
        !parse_edge(to, &window.to))
        return sc_error_create(
            SC_ERROR_USAGE,
            "--time: '%s' is not a range; give seconds or per cent from the "
            "start, as in 1.5-3, 2- or 25%%-75%%, or two timestamps with a comma",
            text);
    // In 25-75%, the sign serves both numbers.
    from = sc_span_trim(from);
    if (window.to.is_share && from.size && strchr("0123456789.", from.data[from.size - 1]))
        window.from = (sc_time_edge){window.from.amount / 1e11, true, true};
    if (window.to.is_given && window.from.is_share == window.to.is_share &&
        window.to.amount <= window.from.amount)
        return ends_too_early(text);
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
    if (window->is_absolute)
        return window->times;
    // simpleperf's samples can step back before the first, so an edge at the start is no edge.
    uint64_t from = window->from.amount > 0 ? place_edge(window->from, first_ns, last_ns) : 0;
    uint64_t end = window->to.is_given ? place_edge(window->to, first_ns, last_ns) : UINT64_MAX;
    if (!end)
        return (sc_range){1, 0};
    return (sc_range){from, end == UINT64_MAX ? end : end - 1};
}
