#include "cli/help/completion.h"

#include "cli/command_list.h"
#include "cli/options/option_set.h"
#include "cli/options/values.h"

static void add_choices(sc_buffer *out, const sc_option *option)
{
    for (const char *at = option->value; *at; at++)
        sc_buffer_add_char(out, (char)(*at == '|' ? ' ' : *at));
}

static void add_names(sc_buffer *out, const sc_option_entry *entry, const char *separator)
{
    for (size_t i = 0; i < entry->names.count; i++)
        sc_buffer_printf(out, "%s%s", i ? separator : "", entry->names.items[i]);
}

static void add_bash_value(sc_buffer *out, const sc_option_entry *entry)
{
    const sc_option *option = entry->option;
    sc_buffer_add_text(out, "        ");
    add_names(out, entry, "|");
    if (sc_value_has_choices(option)) {
        sc_buffer_add_text(out, ") choices='");
        add_choices(out, option);
        sc_buffer_add_text(out, "' kind= ;;\n");
    } else if (strcmp(option->value, "FILE") == 0) {
        sc_buffer_add_text(out, ") kind=file ;;\n");
    } else {
        sc_buffer_printf(out, ") kind=%s ;;\n", strcmp(option->value, "DIR") ? "" : "directory");
    }
}

static void add_bash_command(sc_buffer *out, const sc_command *command)
{
    sc_option_set set = sc_option_set_of(command);
    sc_buffer_printf(out, "    %s)\n        flags='", command->name);
    for (size_t i = 0; i < set.entries.count; i++) {
        sc_buffer_add_text(out, i ? " " : "");
        add_names(out, &set.entries.items[i], " ");
    }
    sc_buffer_add_text(out, "'\n        case ${previous//_/-} in\n");
    for (size_t i = 0; i < set.entries.count; i++)
        if (set.entries.items[i].option->value)
            add_bash_value(out, &set.entries.items[i]);
    sc_buffer_add_text(out, "        esac ;;\n");
    sc_option_set_deinit(&set);
}

void sc_completion_add_bash(sc_buffer *out)
{
    sc_buffer_add_text(out, "# bash completion for scorch, from `scorch help --completions bash`.\n"
                            "_scorch() {\n"
                            "    local word=$2 previous=$3 flags='--help --version' choices='' "
                            "kind=file\n"
                            "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                            "    [[ $COMP_CWORD == 1 || $previous == help ]] && choices='");
    for (const sc_command *const *command = sc_commands; *command; command++)
        sc_buffer_printf(out, "%s%s", command == sc_commands ? "" : " ", (*command)->name);
    sc_buffer_add_text(out, "'\n    case ${COMP_WORDS[1]} in\n");
    for (const sc_command *const *command = sc_commands; *command; command++)
        add_bash_command(out, *command);
    sc_buffer_add_text(out, "    esac\n"
                            "    [[ $word == -* ]] && choices=$flags kind=\n"
                            "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
                            "    if [[ $kind && ${#COMPREPLY[@]} == 0 ]]; then\n"
                            "        compopt -o filenames 2>/dev/null\n"
                            "        mapfile -t COMPREPLY < <(compgen -A \"$kind\" -- \"$word\")\n"
                            "    fi\n"
                            "}\n"
                            "complete -F _scorch scorch\n");
}

// For the inside of single quotes, within a specification for _arguments or _describe.
static void add_zsh_text(sc_buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            sc_buffer_add_text(out, "'\\'");
        else if (strchr("[]:\\", *text))
            sc_buffer_add_char(out, '\\');
        sc_buffer_add_char(out, *text);
    }
}

static void add_zsh_value(sc_buffer *out, const sc_option *option)
{
    sc_buffer_add_text(out, option->field.kind == SC_OPTION_MAYBE_TEXT ? "::" : ":");
    add_zsh_text(out, option->value);
    if (sc_value_has_choices(option)) {
        sc_buffer_add_text(out, ":(");
        add_choices(out, option);
        sc_buffer_add_char(out, ')');
    } else if (strcmp(option->value, "FILE") == 0) {
        sc_buffer_add_text(out, ":_files");
    } else {
        sc_buffer_add_text(out, strcmp(option->value, "DIR") ? ": " : ":_files -/");
    }
}

static void add_zsh_option(sc_buffer *out, const sc_option *option, const char *name)
{
    bool takes_equals = option->value && name[1] == '-';
    sc_buffer_printf(out, "        '*%s%s[", name, takes_equals ? "=" : "");
    add_zsh_text(out, option->help);
    sc_buffer_add_char(out, ']');
    if (option->value)
        add_zsh_value(out, option);
    sc_buffer_add_text(out, "' \\\n");
}

static void add_zsh_command(sc_buffer *out, const sc_command *command)
{
    sc_option_set set = sc_option_set_of(command);
    sc_buffer_printf(out, "%s)\n    _arguments -S \\\n", command->name);
    for (size_t i = 0; i < set.entries.count; i++) {
        const sc_option_entry *entry = &set.entries.items[i];
        for (size_t j = 0; j < entry->names.count; j++)
            add_zsh_option(out, entry->option, entry->names.items[j]);
    }
    sc_buffer_add_text(out, "        '*:file:_files' ;;\n");
    sc_option_set_deinit(&set);
}

void sc_completion_add_zsh(sc_buffer *out)
{
    sc_buffer_add_text(out, "#compdef scorch\n"
                            "# zsh completion for scorch, from `scorch help --completions zsh`.\n"
                            "local -a scorch_commands=(\n");
    for (const sc_command *const *command = sc_commands; *command; command++) {
        sc_buffer_printf(out, "    '%s:", (*command)->name);
        add_zsh_text(out, (*command)->summary);
        sc_buffer_add_text(out, "'\n");
    }
    sc_buffer_add_text(out, ")\n"
                            "if (( CURRENT == 2 )); then\n"
                            "    _describe command scorch_commands || _files\n"
                            "    return\n"
                            "fi\n"
                            "shift words\n"
                            "(( CURRENT-- ))\n"
                            "case $words[1] in\n");
    for (const sc_command *const *command = sc_commands; *command; command++)
        add_zsh_command(out, *command);
    sc_buffer_add_text(out, "*) _files ;;\nesac\n");
}
