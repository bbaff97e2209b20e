#include "cli/command_list.h"

#include "cli/nearest.h"
#include "cli/options/perf_words.h"

const sc_command *const sc_commands[] = {
    &sc_command_summary,       &sc_command_browse,
    &sc_command_report,        &sc_command_flamegraph,
    &sc_command_diff,          &sc_command_annotate,
    &sc_command_stackcollapse, &sc_command_script,
    &sc_command_export,        &sc_command_symbols,
    &sc_command_record,        &sc_command_archive,
    &sc_command_help,          NULL,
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

sc_error *sc_command_find(const char *name, const sc_command **out)
{
    sc_nearest nearest = {sc_span_of(name)};
    for (const sc_command *const *command = sc_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            *out = *command;
            return NULL;
        }
        sc_nearest_offer(&nearest, (*command)->name);
    }
    const sc_perf_word *perfs = sc_perf_word_find("perf", sc_span_of(name));
    if (perfs)
        return sc_perf_word_answer(perfs, "command", sc_span_of(name));
    for (size_t i = 0; i < SC_COUNT(upstream_names); i++)
        if (strcmp(upstream_names[i].name, name) == 0)
            nearest.best = upstream_names[i].replacement;
    if (nearest.best)
        return sc_error_create(SC_ERROR_USAGE, "unknown command '%s'; did you mean '%s'?", name,
                               nearest.best);
    return sc_error_create(SC_ERROR_USAGE, "unknown command '%s'; see 'scorch --help'", name);
}
