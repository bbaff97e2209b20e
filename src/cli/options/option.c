#include "cli/options/option.h"

static int as_hyphen(char c)
{
    return c == '_' ? '-' : c;
}

bool sc_option_is_same_name(sc_span declared, sc_span typed)
{
    if (declared.size != typed.size || !sc_span_starts_with(typed, "-"))
        return false;
    for (size_t i = 0; i < typed.size; i++)
        if (as_hyphen(declared.data[i]) != as_hyphen(typed.data[i]))
            return false;
    return true;
}

bool sc_option_has_name(const sc_option *option, sc_span name)
{
    for (sc_span rest = sc_span_of(option->names); rest.size;)
        if (sc_option_is_same_name(sc_span_next_word(&rest), name))
            return true;
    return false;
}

bool sc_option_is_negation(const sc_option *option, sc_span name)
{
    return option->field.kind == SC_OPTION_SWITCH && !sc_option_has_name(option, name);
}

bool sc_option_takes_many(const sc_option *option)
{
    return option->field.kind == SC_OPTION_LIST || option->field.kind == SC_OPTION_INPUTS ||
           (option->field.kind == SC_OPTION_STEP && option->value);
}
