#include "cli/options/option_set.h"

#include "cli/options/shared.h"

const sc_option_entry *sc_option_set_find(const sc_option_set *set, sc_span name)
{
    for (size_t i = 0; i < set->entries.count; i++) {
        const sc_option_entry *entry = &set->entries.items[i];
        for (size_t j = 0; j < entry->names.count; j++)
            if (sc_option_is_same_name(sc_span_of(entry->names.items[j]), name))
                return entry;
    }
    return NULL;
}

static void add_name(sc_option_set *set, sc_option_entry *entry, sc_span name)
{
    if (!sc_option_set_find(set, name))
        SC_PUSH(&entry->names, sc_arena_copy_span(&set->arena, name).data);
}

static void add_option(sc_option_set *set, sc_option_entry entry)
{
    for (sc_span rest = sc_span_of(entry.option->names); rest.size;) {
        sc_span name = sc_span_next_word(&rest);
        add_name(set, &entry, name);
        if (entry.option->field.kind == SC_OPTION_SWITCH) {
            char *negation = sc_format("--no%.*s", SC_SPAN_ARGS(sc_span_skip(name, 1)));
            add_name(set, &entry, sc_span_of(negation));
            free(negation);
        }
    }
    if (entry.names.count)
        SC_PUSH(&set->entries, entry);
}

static void add_groups(sc_option_set *set, const sc_option_group *groups, bool is_shared)
{
    for (const sc_option_group *group = groups; group && group->options; group++)
        for (const sc_option *option = group->options; option->names; option++)
            add_option(set, (sc_option_entry){option, group, is_shared});
}

sc_option_set sc_option_set_of(const sc_command *command)
{
    sc_option_set set = {0};
    add_groups(&set, command->groups, false);
    if (!command->reads_no_samples)
        add_groups(&set, sc_sample_option_groups, true);
    add_groups(&set, sc_general_option_groups, true);
    return set;
}

void sc_option_set_deinit(sc_option_set *set)
{
    for (size_t i = 0; i < set->entries.count; i++)
        SC_ARRAY_DEINIT(&set->entries.items[i].names);
    SC_ARRAY_DEINIT(&set->entries);
    sc_arena_deinit(&set->arena);
}
