#include "cli/help/manual.h"

#include "cli/command_list.h"
#include "cli/help/help.h"

static const char *const exit_statuses[] = {
    [SC_EXIT_SUCCESS] = "Success, also after a warning.",
    [SC_EXIT_FAILURE] = "Failure. With --strict, that includes a damaged or skipped input.",
    [SC_EXIT_USAGE] = "The command line is wrong.",
    [SC_EXIT_REGRESSION] = "diff found a regression above --fail-above.",
};

char *sc_manual_name(const sc_command *command)
{
    return command->name ? sc_format("scorch-%s", command->name) : sc_format("scorch");
}

// One line, in which nothing is markup and hyphens and quotes can be pasted into a shell.
static void add_text(sc_buffer *out, sc_span text)
{
    if (sc_span_starts_with(text, "."))
        sc_buffer_add_text(out, "\\&");
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        const char *escape = c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : NULL;
        sc_buffer_add(out, escape ? sc_span_of(escape) : (sc_span){&c, 1});
    }
    sc_buffer_add_char(out, '\n');
}

static void add_item(sc_buffer *out, const char *term, const char *meaning)
{
    sc_buffer_add_text(out, ".TP\n.B\n");
    add_text(out, sc_span_of(term));
    add_text(out, sc_span_of(meaning));
}

static void add_heading(sc_buffer *out, const sc_command *command)
{
    char *name = sc_manual_name(command);
    sc_buffer_printf(out, ".TH %s 1 \"\" \"scorch " SC_VERSION "\"\n.nh\n.ad l\n", name);
    sc_buffer_printf(out, ".SH NAME\n%s \\- ", name);
    add_text(out, sc_span_of(command->summary));
    free(name);

    sc_buffer usage = {0};
    sc_help_add_usage(&usage, command);
    sc_buffer_add_text(out, ".SH SYNOPSIS\n.B scorch\n");
    add_text(out, sc_buffer_span(&usage));
    sc_buffer_deinit(&usage);
}

static void add_description(sc_buffer *out, const char *description)
{
    const char *separator = ".SH DESCRIPTION\n";
    for (sc_span rest = sc_span_of(description); rest.size; separator = ".PP\n") {
        sc_buffer_add_text(out, separator);
        add_text(out, sc_span_next_field(&rest, '\n'));
    }
}

static void add_options(sc_buffer *out, const sc_command *command)
{
    sc_buffer_add_text(out, ".SH OPTIONS\n");
    sc_option_set set = sc_option_set_of(command);
    sc_buffer synopsis = {0};
    for (size_t i = 0; i < set.entries.count; i++) {
        const sc_option_entry *entry = &set.entries.items[i];
        if (i == 0 || entry->group != entry[-1].group)
            sc_buffer_printf(out, ".SS %s\n", entry->group->title);
        synopsis.count = 0;
        sc_help_add_synopsis(&synopsis, entry);
        add_item(out, sc_buffer_text(&synopsis), entry->option->help);
    }
    sc_buffer_deinit(&synopsis);
    sc_option_set_deinit(&set);
}

static void add_commands_and_statuses(sc_buffer *out)
{
    sc_buffer_add_text(out, ".SH COMMANDS\n");
    for (const sc_command *const *command = sc_commands; *command; command++) {
        sc_buffer_printf(out, ".TP\n.BR scorch\\-%s (1)\n", (*command)->name);
        add_text(out, sc_span_of((*command)->summary));
    }
    sc_buffer_add_text(out, ".SH EXIT STATUS\n");
    for (size_t status = 0; status < SC_COUNT(exit_statuses); status++) {
        sc_buffer_printf(out, ".TP\n.B %zu\n", status);
        add_text(out, sc_span_of(exit_statuses[status]));
    }
}

void sc_manual_add(sc_buffer *out, const sc_command *command)
{
    add_heading(out, command);
    if (command->description)
        add_description(out, command->description);
    sc_buffer_add_text(out, ".SH EXAMPLES\n");
    for (const sc_example *example = command->examples; example->line; example++)
        add_item(out, example->line, example->purpose);
    add_options(out, command);
    if (command == &sc_overview)
        add_commands_and_statuses(out);
    else
        sc_buffer_add_text(out, ".SH SEE ALSO\n.BR scorch (1)\n");
}
