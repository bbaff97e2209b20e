// Picks the command, runs it, and turns its outcome into a message and an exit status.

#include <inttypes.h>

#include "base/stage_meter.h"
#include "cli/command_list.h"
#include "cli/guard.h"
#include "cli/help/help.h"
#include "cli/help/version.h"
#include "cli/options/parser.h"
#include "platform/environment.h"
#include "platform/files.h"
#include "platform/paths.h"

// simpleperf takes these before its command too.
static const char **skip_general_options(const char **words)
{
    for (; *words; words++) {
        sc_span word = sc_span_of(*words);
        if (sc_span_is(word, "--log") && words[1])
            words++;
        else if (!sc_span_is(word, "-h") && !sc_span_is(word, "--help") &&
                 !sc_span_is(word, "--version") && !sc_span_starts_with(word, "--log="))
            break;
    }
    return words;
}

// Takes the command's name out of `words`, if it is there.
static sc_error *take_command(const char **words, const sc_command **out)
{
    const char **name = skip_general_options(words);
    if (!*name)
        return NULL;
    sc_error *error = sc_command_find(*name, out);
    if (!error) {
        for (; *name; name++)
            name[0] = name[1];
    } else if (**name == '-' || strpbrk(*name, "." SC_OS_SEPARATORS) || sc_os_exists(*name)) {
        sc_error_destroy(error);
        error = sc_command_find("summary", out);
    }
    return error;
}

static sc_error *print_help_or_version(sc_call *call)
{
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, NULL, &out));
    if (call->wants_version && !call->wants_help)
        sc_version_add(&out->buffer);
    else
        sc_help_add(&out->buffer, call->command, sc_terminal_of(SC_STANDARD_OUTPUT).width);
    return NULL;
}

// A pattern that matched nothing is often why a command has nothing to work on.
static sc_error *run_command(sc_call *call)
{
    sc_error *error = call->command->run(call);
    bool has_read = !error || (error->code == SC_ERROR_UNSUPPORTED && call->profiles.count);
    if (call->session && has_read)
        sc_session_warn(call->session);
    return error;
}

static sc_error *run(sc_call *call, sc_error *usage_error)
{
    if (call->wants_help || call->wants_version) {
        sc_error_destroy(usage_error);
        return print_help_or_version(call);
    }
    SC_TRY(usage_error);
    if (call->command->run)
        return run_command(call);
    call->exit_status = SC_EXIT_USAGE;
    return print_help_or_version(call);
}

static int report(sc_call *call, sc_error *error)
{
    int status = call->exit_status;
    if (error && error->code != SC_ERROR_CLOSED) {
        sc_console_print_error(&call->console, error->message);
        status = error->code == SC_ERROR_USAGE ? SC_EXIT_USAGE : SC_EXIT_FAILURE;
    }
    sc_error_destroy(error);
    return status;
}

static void release(sc_call *call)
{
    for (size_t i = 0; i < call->profiles.count; i++)
        sc_profile_destroy(call->profiles.items[i]);
    SC_ARRAY_DEINIT(&call->profiles);
    sc_session_destroy(call->session);
    sc_console_deinit(&call->console);
    sc_parse_release(call);
}

// The benchmarks read this line.
static void log_stages(const sc_log *log, const sc_stage_meter *meter)
{
    sc_log_message(log, SC_LOG_NOTE,
                   "processor time in ns: produce %" PRIu64 ", commit %" PRIu64 ", load %" PRIu64
                   ", shared %" PRIu64 ", uneven %" PRIu64,
                   meter->spent_ns[SC_STAGE_PRODUCE], meter->spent_ns[SC_STAGE_COMMIT],
                   meter->spent_ns[SC_STAGE_LOAD], meter->spent_ns[SC_STAGE_SHARED],
                   meter->uneven_ns);
}

int main(int argc, char **argv)
{
    argv = sc_os_start_program(argv);
    sc_guard_install();
    const char **words = (const char **)argv + (argc > 0);
    const sc_command *command = &sc_overview;
    sc_error *error = take_command(words, &command);
    if (error)
        *words = NULL; // Not even --help makes up for an unknown command.

    sc_call call;
    error = sc_error_first(error, sc_parse(command, words, &call));
    sc_console_init(&call.console, call.verbosity);
    call.log = sc_console_log(&call.console);
    sc_guard_watch(&call.writer);
    sc_stage_meter meter = {0};
    if (sc_os_variable("SCORCH_TIME_STAGES"))
        sc_stage_meter_use(&meter);
    int status = report(&call, sc_call_close_output(&call, run(&call, error)));
    sc_guard_watch(NULL);
    if (sc_stage_meter_in_use())
        log_stages(&call.log, &meter);
    sc_stage_meter_use(NULL);
    release(&call);
    return status;
}
