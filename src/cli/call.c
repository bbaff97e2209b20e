#include "cli/call.h"

#include "analysis/load.h"
#include "cli/paths.h"
#include "output/summary/wording.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "platform/terminal.h"

bool sc_call_given(const sc_call *call, const char *name)
{
    for (size_t i = 0; i < call->given.count; i++)
        if (sc_option_has_name(call->given.items[i], sc_span_of(name)))
            return true;
    return false;
}

bool sc_call_given_option(const sc_call *call, const sc_option *option)
{
    for (size_t i = 0; i < call->given.count; i++)
        if (call->given.items[i] == option)
            return true;
    return false;
}

sc_error *sc_call_session(sc_call *call, sc_rules rules, sc_session **out)
{
    if (!call->session) {
        SC_TRY(sc_call_check_output(call, call->output)); // Before the time is spent.
        call->options.symbols.printable_names = sc_call_terminal(call).is_tty;
        SC_TRY(sc_session_create(&call->options, rules, &call->log, &call->session));
    }
    *out = call->session;
    return NULL;
}

bool sc_call_saw_damage(const sc_call *call)
{
    return call->console.saw_damage;
}

// Whether what has been read so far can be trusted.
static sc_error *check_reading(const sc_call *call)
{
    if (call->options.strict && call->console.saw_damage)
        return sc_error_create(SC_ERROR_CORRUPT, "part of the input was damaged or skipped; leave "
                                                 "out --strict to use the rest");
    return call->session ? sc_session_check(call->session) : NULL;
}

sc_error *sc_call_profile_of(sc_call *call, const sc_text_list *paths, sc_rules rules,
                             sc_profile_request request, sc_profile **out)
{
    sc_session *session;
    SC_TRY(sc_call_session(call, rules, &session));
    SC_TRY(sc_profile_load(session, paths, request, out));
    SC_PUSH(&call->profiles, *out);
    if (!rules.explains_itself)
        sc_wording_warn(*out);
    return check_reading(call);
}

sc_error *sc_call_profile(sc_call *call, sc_rules rules, sc_profile_request request,
                          sc_profile **out)
{
    return sc_call_profile_of(call, &call->inputs, rules, request, out);
}

static bool is_standard_output(const char *path)
{
    return !path || !*path || strcmp(path, "-") == 0;
}

static bool would_replace_any(const char *path, const sc_text_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (sc_path_would_replace(path, inputs->items[i]))
            return true;
    return false;
}

static sc_error *check_not_an_input(const sc_call *call, const char *path)
{
    if (is_standard_output(path) ||
        (!would_replace_any(path, &call->inputs) && !would_replace_any(path, &call->files_read)))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "%s: is also an input; write to another file", path);
}

// The output would take the place of the link itself.
static sc_error *check_not_a_broken_link(const char *path)
{
    sc_os_status status;
    if (is_standard_output(path) || sc_os_status_of(path, &status) ||
        !sc_os_status_of_link(path, &status))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM,
                           "%s: is a link that leads to no file; remove it, or name its target",
                           path);
}

sc_error *sc_call_check_output(const sc_call *call, const char *path)
{
    SC_TRY(check_not_an_input(call, path));
    SC_TRY(check_not_a_broken_link(path));
    if (is_standard_output(path) || !sc_path_is_perf_data(path))
        return NULL;
    return sc_error_create(
        SC_ERROR_SYSTEM,
        "%s: is a recording, which -o would replace; to read it use -i, or write to another file",
        path);
}

sc_error *sc_call_open_output(sc_call *call, const char *path, sc_writer **out)
{
    SC_TRY(sc_call_close_output(call, NULL));
    SC_TRY(check_not_an_input(call, path));
    SC_TRY(check_not_a_broken_link(path));
    SC_TRY(sc_writer_open(&call->writer, path));
    call->is_writing = true;
    call->writer.spells_controls = sc_os_is_terminal(call->writer.fd);
    if (call->writer.spells_controls)
        sc_console_end_progress(&call->console);
    *out = &call->writer;
    return NULL;
}

sc_error *sc_call_close_output(sc_call *call, sc_error *outcome)
{
    if (!outcome)
        outcome = check_reading(call);
    if (!call->is_writing)
        return outcome;
    call->is_writing = false;
    if (call->writer.fd == SC_STANDARD_OUTPUT) // A pager may be about to show it.
        sc_console_end_progress(&call->console);
    return sc_writer_close(&call->writer, outcome);
}

sc_terminal sc_call_terminal(const sc_call *call)
{
    return is_standard_output(call->output) ? sc_terminal_of(SC_STANDARD_OUTPUT) : (sc_terminal){0};
}
