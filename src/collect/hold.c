#include "collect/hold.h"

#include "base/lines.h"
#include "collect/app.h"
#include "hold_start_script.h" // Made from hold_start.sh by cmake/embed_script.cmake.

#define LOG_FILE "held"
#define REMEDY "try again, or have scorch start it, with -cmd"
// Two samples, at the default rate.
#define HARMLESS_MS 2.0

static void add_variable(sc_buffer *script, const char *variable, sc_span value)
{
    char *text = sc_span_copy(value);
    sc_buffer_printf(script, "%s=", variable);
    sc_words_quote(script, SC_ARGV(text));
    sc_buffer_add_char(script, ' ');
    free(text);
}

void sc_hold_add_script(sc_buffer *script, sc_device *device, const sc_hold *hold)
{
    sc_process_names names = sc_process_names_of(hold->name);
    add_variable(script, "name", sc_span_of(hold->name));
    add_variable(script, "name_head", names.head);
    add_variable(script, "name_tail", names.tail);
    add_variable(script, "ready_test", sc_span_of(hold->is_told ? "-s" : "-e"));
    add_variable(script, "ready_file", sc_span_of(hold->ready_file));
    add_variable(script, "log_file", sc_span_of(sc_device_path(device, LOG_FILE)));
    sc_buffer_printf(script, "%.*s", (int)sizeof hold_start_script, hold_start_script);
}

static void warn(const sc_log *log, const char *name, const char *cause)
{
    sc_log_message(log, SC_LOG_WARNING, "%s: its start is not recorded, as %s; " REMEDY, name,
                   cause);
}

typedef struct {
    double most_missed_ms; // Not above 0 unless all that was recorded was seen to begin.
    bool gave_up;
} outcome;

static outcome read_log(sc_device *device)
{
    outcome found = {0};
    sc_span caught = {0};
    sc_span held = {0};
    const char *text = sc_device_read(device, sc_device_path(device, LOG_FILE));
    sc_lines lines = sc_lines_of(sc_span_of(text));
    for (sc_span line; sc_lines_next(&lines, &line);) {
        sc_span event = sc_span_next_word(&line);
        found.gave_up |= sc_span_is(event, "gave-up");
        if (sc_span_is(event, "held"))
            held = sc_span_trim(line);
        if (sc_span_is(event, "caught")) {
            caught = sc_span_next_word(&line);
            char *times = sc_span_copy(line);
            char *rest;
            double absent_s = strtod(times, &rest);
            found.most_missed_ms = 1000 * (strtod(rest, NULL) - absent_s);
            free(times);
        }
    }
    if (!sc_span_equal(caught, held))
        found.most_missed_ms = 0;
    return found;
}

void sc_hold_report(sc_device *device, const sc_hold *hold)
{
    const sc_log *log = device->request->log;
    outcome found = read_log(device);
    if (found.gave_up)
        warn(log, hold->name, "simpleperf was not ready after five seconds");
    else if (!(found.most_missed_ms > 0))
        warn(log, hold->name, "a process of that name ran before it was seen");
    else if (found.most_missed_ms > HARMLESS_MS)
        sc_log_message(log, SC_LOG_WARNING,
                       "%s: up to %.1f ms of its start are not recorded; " REMEDY, hold->name,
                       found.most_missed_ms);
    else
        sc_log_message(log, SC_LOG_NOTE, "%s is recorded from within %.1f ms of its start",
                       hold->name, found.most_missed_ms);
}
