#include "cli/help/help.h"

#include "cli/command_list.h"

enum { WIDEST = 100, NARROWEST = 60, INDENT = 2, GAP = 2, COMMAND_COLUMN = 17, OPTION_COLUMN = 34 };

const sc_command sc_overview = {
    .summary = "Reports, flame graphs and diffs from simpleperf and Linux perf recordings",
    .usage = "COMMAND [FILE...] [options]",
    .description = "With a file and no command, scorch runs summary. 'scorch COMMAND --help' "
                   "gives a command's examples and options.",
    .examples =
        (const sc_example[]){
            {"scorch perf.data", "Where the time went, on one screen."},
            {"scorch flamegraph perf.data", "An interactive page, report.html."},
            {"scorch report -g --sort comm,symbol", "As simpleperf report."},
            {"scorch diff before.data after.data", "What got slower."},
            {"scorch record -- ./app", "Record a program on this machine."},
            {0},
        },
    .reads_no_samples = true,
};

typedef struct {
    sc_buffer *out;
    size_t width;
} page;

static size_t current_column(const sc_buffer *out)
{
    size_t column = 0;
    while (column < out->count && out->items[out->count - 1 - column] != '\n')
        column++;
    return column;
}

// Fills lines from `column` on, starting a new one if the current line is already past it.
static void add_wrapped(page *p, sc_span text, size_t column)
{
    size_t at = current_column(p->out);
    bool needs_line = at && at + GAP > column;
    for (sc_span word; (word = sc_span_next_word(&text)).size;) {
        if (needs_line || (at > column && at + 1 + word.size > p->width)) {
            sc_buffer_add_char(p->out, '\n');
            at = 0;
            needs_line = false;
        }
        size_t spaces = at <= column ? column - at : 1;
        sc_buffer_repeat(p->out, ' ', spaces);
        sc_buffer_add(p->out, word);
        at += spaces + word.size;
    }
    sc_buffer_add_char(p->out, '\n');
}

static void add_examples(page *p, const sc_example *examples)
{
    size_t column = 0;
    for (const sc_example *example = examples; example->line; example++)
        column = SC_MAX(column, INDENT + strlen(example->line) + GAP);
    if (column > p->width * 3 / 5)
        column = 3 * (size_t)INDENT; // Too wide for two columns: each purpose goes below its line.
    sc_buffer_add_text(p->out, "Examples:\n");
    for (const sc_example *example = examples; example->line; example++) {
        sc_buffer_printf(p->out, "%*s%s", INDENT, "", example->line);
        add_wrapped(p, sc_span_of(example->purpose), column);
    }
}

void sc_help_add_usage(sc_buffer *out, const sc_command *command)
{
    if (command->name)
        sc_buffer_printf(out, "%s ", command->name);
    sc_buffer_add_text(out, command->usage ? command->usage : "[FILE...] [options]");
}

static void add_description(page *p, const sc_command *command)
{
    sc_buffer_add_text(p->out, "\nUsage: scorch ");
    sc_help_add_usage(p->out, command);
    sc_buffer_printf(p->out, "\n\n%s.\n", command->summary);
    for (sc_span rest = sc_span_of(command->description ? command->description : ""); rest.size;) {
        sc_buffer_add_char(p->out, '\n');
        add_wrapped(p, sc_span_next_field(&rest, '\n'), 0);
    }
}

static void add_commands(page *p)
{
    sc_buffer_add_text(p->out, "\nCommands:\n");
    for (const sc_command *const *command = sc_commands; *command; command++) {
        sc_buffer_printf(p->out, "%*s%s", INDENT, "", (*command)->name);
        add_wrapped(p, sc_span_of((*command)->summary), COMMAND_COLUMN);
    }
}

void sc_help_add_synopsis(sc_buffer *out, const sc_option_entry *entry)
{
    const sc_option *option = entry->option;
    for (size_t i = 0; i < entry->names.count; i++)
        sc_buffer_printf(out, "%s%s", i ? ", " : "", entry->names.items[i]);
    if (option->field.kind == SC_OPTION_MAYBE_TEXT)
        sc_buffer_printf(out, " [%s]", option->value);
    else if (option->value)
        sc_buffer_printf(out, " %s%s", option->value, sc_option_takes_many(option) ? "..." : "");
}

static void add_options(page *p, const sc_command *command)
{
    sc_option_set set = sc_option_set_of(command);
    for (size_t i = 0; i < set.entries.count; i++) {
        const sc_option_entry *entry = &set.entries.items[i];
        if (i == 0 || entry->group != entry[-1].group)
            sc_buffer_printf(p->out, "\n%s:\n", entry->group->title);
        sc_buffer_repeat(p->out, ' ', INDENT);
        sc_help_add_synopsis(p->out, entry);
        add_wrapped(p, sc_span_of(entry->option->help), OPTION_COLUMN);
    }
    sc_option_set_deinit(&set);
}

void sc_help_add(sc_buffer *out, const sc_command *command, unsigned width)
{
    page p = {out, width ? SC_MAX(SC_MIN(width, WIDEST), NARROWEST) : WIDEST};
    add_examples(&p, command->examples);
    add_description(&p, command);
    if (command == &sc_overview)
        add_commands(&p);
    add_options(&p, command);
}
