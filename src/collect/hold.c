#include "collect/hold.h"

#include "collect/app.h"
#include "hold_start_script.h" // Made from hold_start.sh by cmake/embed_script.cmake.

#define TIMES_FILE "held"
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
    add_variable(script, "times_file", sc_span_of(sc_device_path(device, TIMES_FILE)));
    sc_buffer_printf(script, "%.*s", (int)sizeof hold_start_script, hold_start_script);
}

// Not above 0 if the program was not seen to begin.
static double most_missed_ms(sc_device *device)
{
    if (!sc_adb_shell_as_root(&device->adb, SC_ARGV("cat", sc_device_path(device, TIMES_FILE))))
        return 0;
    char *rest;
    double absent_s = strtod(sc_adb_reply(&device->adb), &rest);
    return 1000 * (strtod(rest, NULL) - absent_s);
}

void sc_hold_report(sc_device *device, const sc_hold *hold)
{
    const sc_log *log = device->request->log;
    const char *remedy = "try again on a quieter device, or have scorch start it, with -cmd";
    double missed_ms = most_missed_ms(device);
    if (missed_ms > HARMLESS_MS)
        sc_log_message(log, SC_LOG_WARNING, "%s: up to %.1f ms of its start are not recorded; %s",
                       hold->name, missed_ms, remedy);
    else if (missed_ms > 0)
        sc_log_message(log, SC_LOG_NOTE, "%s is recorded from within %.1f ms of its start",
                       hold->name, missed_ms);
    else
        sc_log_message(log, SC_LOG_WARNING,
                       "%s: it was already running when it was seen, so its start is not "
                       "recorded; %s",
                       hold->name, remedy);
}
