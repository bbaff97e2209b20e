#include "cli/command_list.h"

#include "cli/nearest.h"

// Weak until every command has landed: a command is listed as soon as its file exists.
#pragma weak sc_command_summary
#pragma weak sc_command_report
#pragma weak sc_command_flamegraph
#pragma weak sc_command_diff
#pragma weak sc_command_annotate
#pragma weak sc_command_stackcollapse
#pragma weak sc_command_script
#pragma weak sc_command_export
#pragma weak sc_command_symbols
#pragma weak sc_command_record

static const sc_command *const commands[] = {
    &sc_command_summary,  &sc_command_report,        &sc_command_flamegraph, &sc_command_diff,
    &sc_command_annotate, &sc_command_stackcollapse, &sc_command_script,     &sc_command_export,
    &sc_command_symbols,  &sc_command_record,        &sc_command_help,
};

// What people who come from simpleperf may type.
static const struct {
    const char *name;
    const char *replacement;
} upstream_names[] = {
    {"report-sample", "script"},
    {"report_sample", "script"},
    {"inferno", "flamegraph"},
    {"app_profiler", "record"},
    {"binary_cache_builder", "record --binaries-only"},
};

const sc_command *sc_command_at(size_t index)
{
    for (size_t i = 0; i < SC_COUNT(commands); i++)
        if (commands[i] && index-- == 0)
            return commands[i];
    return NULL;
}

sc_error *sc_command_find(const char *name, const sc_command **out)
{
    sc_nearest nearest = {sc_span_of(name)};
    const sc_command *command;
    for (size_t i = 0; (command = sc_command_at(i)); i++) {
        if (strcmp(command->name, name) == 0) {
            *out = command;
            return NULL;
        }
        sc_nearest_offer(&nearest, command->name);
    }
    for (size_t i = 0; i < SC_COUNT(upstream_names); i++)
        if (strcmp(upstream_names[i].name, name) == 0)
            nearest.best = upstream_names[i].replacement;
    if (nearest.best)
        return sc_error_create(SC_ERROR_USAGE, "unknown command '%s'; did you mean '%s'?", name,
                               nearest.best);
    return sc_error_create(SC_ERROR_USAGE, "unknown command '%s'; see 'scorch --help'", name);
}
