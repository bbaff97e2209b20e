// All the options of one command: its own tables, then the shared ones, less the names it hides.
#ifndef SC_CLI_OPTIONS_OPTION_SET_H
#define SC_CLI_OPTIONS_OPTION_SET_H

#include "base/arena.h"
#include "cli/command.h"

typedef struct {
    const sc_option *option;
    const sc_option_group *group;
    bool is_shared;     // It fills the call, not the command's settings.
    sc_text_list names; // At least one. A switch's are each followed by their --no- form.
} sc_option_entry;

typedef struct {
    SC_ARRAY(sc_option_entry) entries;
    sc_arena arena;
} sc_option_set;

sc_option_set sc_option_set_of(const sc_command *command);
void sc_option_set_deinit(sc_option_set *set);

// NULL if no option has this name.
const sc_option_entry *sc_option_set_find(const sc_option_set *set, sc_span name);

#endif
