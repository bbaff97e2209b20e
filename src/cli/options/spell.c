#include "cli/options/spell.h"

#include "cli/options/shared.h"

static const char *flag_of(const sc_option *option, bool is_negated, sc_arena *arena)
{
    sc_buffer flag = {0};
    sc_buffer_printf(&flag, "--%s%.*s", is_negated ? "no-" : "",
                     (int)strcspn(option->names + 2, " "), option->names + 2);
    const char *copy = sc_arena_copy_span(arena, sc_buffer_span(&flag)).data;
    sc_buffer_deinit(&flag);
    return copy;
}

static void spell(const sc_call *call, const sc_option *option, sc_arena *arena,
                  sc_spelled_options *out)
{
    const void *field = (const char *)call + option->field.offset;
    sc_option_kind kind = option->field.kind;
    bool is_negated = kind == SC_OPTION_SWITCH && *(const sc_switch *)field == SC_SWITCH_OFF;
    sc_spelled_option spelled = {flag_of(option, is_negated, arena)};
    if (kind == SC_OPTION_TEXT)
        spelled.value = *(const char *const *)field;
    if (spelled.value || (kind == SC_OPTION_FLAG && *(const bool *)field) ||
        (kind == SC_OPTION_SWITCH && *(const sc_switch *)field != SC_SWITCH_DEFAULT))
        SC_PUSH(out, spelled);
    if (kind != SC_OPTION_LIST && kind != SC_OPTION_REPEATED)
        return;
    const sc_text_list *values = field;
    for (size_t i = 0; i < values->count; i++)
        SC_PUSH(out, (sc_spelled_option){spelled.flag, values->items[i]});
}

// A step's further patterns follow it without a flag.
static void spell_steps(const sc_step_list *steps, sc_spelled_options *out)
{
    for (size_t i = 0; i < steps->count; i++) {
        sc_stack_step step = steps->items[i];
        SC_PUSH(out, step.is_alternative
                         ? (sc_spelled_option){step.pattern}
                         : (sc_spelled_option){sc_step_option(step.kind), step.pattern});
    }
}

sc_spelled_options sc_options_spell(const sc_call *call, sc_arena *arena)
{
    sc_spelled_options spelled = {0};
    bool only_names = false;
    // The first group is that of inputs and outputs, and those after the steps find names.
    for (const sc_option_group *group = sc_sample_option_groups + 1; group->title; group++) {
        size_t first = spelled.count;
        for (const sc_option *option = group->options; option->names; option++)
            spell(call, option, arena, &spelled);
        for (size_t i = first; i < spelled.count; i++)
            spelled.items[i].only_names = only_names;
        if (group->options->field.kind == SC_OPTION_STEP) {
            spell_steps(&call->options.steps, &spelled);
            only_names = true;
        }
    }
    return spelled;
}
