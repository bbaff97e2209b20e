#include "cli/options/values.h"

#include <ctype.h>

static double most_of(const sc_option *option)
{
    return option->most > 0 ? option->most : UINT32_MAX;
}

static bool is_in_range(const sc_option *option, double value)
{
    return value >= option->least && value <= most_of(option);
}

static sc_error *not_a_number(const sc_option *option, const char *word, const char *kind)
{
    return sc_error_create(SC_ERROR_USAGE, "'%s' is not a %s from %.10g to %.10g", word, kind,
                           option->least, most_of(option));
}

// As simpleperf reads them: decimal or 0x, and a suffix for a power of 1024.
static bool parse_count(sc_span word, double *out)
{
    static const char suffixes[] = "bkmgtpe";
    uint64_t count;
    double scale = 1;
    if (!sc_span_parse_u64(word, &count)) {
        const char *suffix =
            word.size ? strchr(suffixes, tolower((unsigned char)word.data[word.size - 1])) : NULL;
        if (!suffix || !sc_span_parse_u64(sc_span_head(word, word.size - 1), &count))
            return false;
        scale = (double)(UINT64_C(1) << 10 * (suffix - suffixes));
    }
    *out = (double)count * scale;
    return true;
}

static sc_error *store_number(const sc_option *option, const char *word, unsigned *field)
{
    double value;
    if (!parse_count(sc_span_trim(sc_span_of(word)), &value) || !is_in_range(option, value))
        return not_a_number(option, word, "whole number");
    *field = (unsigned)value;
    return NULL;
}

static sc_error *store_real(const sc_option *option, const char *word, double *field)
{
    char *end;
    double value = strtod(word, &end);
    if (end == word || sc_span_trim(sc_span_of(end)).size || !is_in_range(option, value))
        return not_a_number(option, word, "number");
    *field = value;
    return NULL;
}

bool sc_value_has_choices(const sc_option *option)
{
    return option->value && strchr(option->value, '|');
}

static bool find_choice(const sc_option *option, const char *word, unsigned *out)
{
    sc_span rest = sc_span_of(option->value);
    for (unsigned position = 0; rest.size; position++) {
        if (sc_span_is(sc_span_next_field(&rest, '|'), word)) {
            *out = position;
            return true;
        }
    }
    return false;
}

sc_error *sc_value_store(const sc_option *option, const char *word, void *field)
{
    switch (option->field.kind) {
    case SC_OPTION_TEXT:
    case SC_OPTION_MAYBE_TEXT:
        *(const char **)field = word;
        break;
    case SC_OPTION_NUMBER:
        return store_number(option, word, field);
    case SC_OPTION_REAL:
        return store_real(option, word, field);
    case SC_OPTION_CHOICE:
        if (!find_choice(option, word, field))
            return sc_error_create(SC_ERROR_USAGE, "'%s' is not one of %s", word, option->value);
        break;
    case SC_OPTION_REPEATED:
    case SC_OPTION_LIST:
    case SC_OPTION_INPUTS:
        SC_PUSH((sc_text_list *)field, word);
        break;
    case SC_OPTION_STEP:
        SC_PUSH((sc_step_list *)field, (sc_stack_step){option->step, word});
        break;
    case SC_OPTION_FLAG:
    case SC_OPTION_SWITCH:
        break;
    }
    return NULL;
}

bool sc_value_is_list(const sc_option *option)
{
    sc_option_kind kind = option->field.kind;
    return kind == SC_OPTION_REPEATED || kind == SC_OPTION_LIST || kind == SC_OPTION_INPUTS;
}
