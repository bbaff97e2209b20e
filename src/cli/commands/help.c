// scorch help: help, manual pages and shell completions, all made from the option tables.
#include "cli/help/help.h"
#include "base/folder.h"
#include "cli/command_list.h"
#include "cli/help/completion.h"
#include "cli/help/manual.h"

typedef struct {
    const char *manual_folder;
    enum { BASH, ZSH } shell;
} settings;

static const sc_option options[] = {
    {"--completions", "bash|zsh", SC_CHOICE(settings, shell),
     "Print the completion script for this shell."},
    {"--manuals", "DIR", SC_TEXT(settings, manual_folder),
     "Write a manual page for each command into this folder."},
    {0},
};

static sc_error *write_manual(sc_call *call, const char *folder, const sc_command *command)
{
    char *name = sc_manual_name(command);
    char *path = sc_format("%s/%s.1", *folder ? folder : ".", name);
    sc_writer *out;
    sc_error *error = sc_folder_create_parents(path);
    if (!error)
        error = sc_call_open_output(call, path, &out);
    if (!error)
        sc_manual_add(&out->buffer, command);
    free(path);
    free(name);
    return error;
}

static sc_error *write_manuals(sc_call *call, const char *folder)
{
    for (const sc_command *const *command = sc_commands; *command; command++)
        SC_TRY(write_manual(call, folder, *command));
    return write_manual(call, folder, &sc_overview);
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    if (chosen->manual_folder)
        return write_manuals(call, chosen->manual_folder);
    const sc_command *subject = &sc_overview;
    if (call->operands.count)
        SC_TRY(sc_command_find(call->operands.items[0], &subject));
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, NULL, &out));
    if (!sc_call_given(call, "--completions"))
        sc_help_add(&out->buffer, subject, sc_call_terminal(call).width);
    else if (chosen->shell == BASH)
        sc_completion_add_bash(&out->buffer);
    else
        sc_completion_add_zsh(&out->buffer);
    return NULL;
}

const sc_command sc_command_help = {
    .name = "help",
    .summary = "Print a command's help, manual pages or shell completions",
    .usage = "[COMMAND] [options]",
    .examples =
        (const sc_example[]){
            {"scorch help report", "As scorch report --help."},
            {"source <(scorch help --completions bash)", "Complete commands and options in bash."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, .manual_folder = NULL),
    .reads_no_samples = true,
    .run = run,
};
