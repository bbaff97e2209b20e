#include "cli/options/parser.h"

#include <ctype.h>

#include "cli/nearest.h"
#include "cli/options/option_set.h"
#include "cli/options/perf_words.h"
#include "cli/options/values.h"
#include "cli/paths.h"

typedef struct {
    sc_call *call;
    sc_option_set set;
    const char *const *next;
} parser;

// One use of an option.
typedef struct {
    const sc_option_entry *entry;
    sc_span name;
    const char *attached; // The value in --name=VALUE or -nVALUE, or NULL.
} flag;

static void *field_of(sc_call *call, const sc_option_entry *entry)
{
    char *holder = entry->is_shared ? (char *)call : call->settings;
    return holder + entry->group->offset + entry->option->field.offset;
}

static bool looks_like_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

static sc_error *unknown_option(const parser *p, sc_span name)
{
    sc_nearest nearest = {name};
    for (size_t i = 0; i < p->set.entries.count; i++) {
        const sc_text_list *names = &p->set.entries.items[i].names;
        for (size_t j = 0; j < names->count; j++)
            sc_nearest_offer(&nearest, names->items[j]);
    }
    if (nearest.best)
        return sc_error_create(SC_ERROR_USAGE, "unknown option %.*s; did you mean %s?",
                               SC_SPAN_ARGS(name), nearest.best);
    return sc_error_create(SC_ERROR_USAGE, "unknown option %.*s; see 'scorch %s --help'",
                           SC_SPAN_ARGS(name), p->call->command->name);
}

// Whether `name` is a long option that lacks a dash, as -ignore, and so not -i with a value.
static bool lacks_dash(const parser *p, sc_span name)
{
    char *long_name = sc_format("-%.*s", SC_SPAN_ARGS(name));
    bool exists = sc_option_set_find(&p->set, sc_span_of(long_name));
    free(long_name);
    return exists;
}

static const sc_option_entry *find_entry(const parser *p, sc_span name)
{
    const sc_option_entry *own = sc_option_set_find(&p->set, name);
    const sc_perf_word *perfs = own ? NULL : sc_perf_word_find(p->call->command->name, name);
    return perfs && perfs->fate == SC_PERF_SAME
               ? sc_option_set_find(&p->set, sc_span_of(perfs->text))
               : own;
}

// Leaves `entry` NULL for a flag of perf's that asks for what is done anyway.
static sc_error *identify(const parser *p, const char *word, flag *out)
{
    const char *equals = strchr(word, '=');
    sc_span name = {word, equals ? (size_t)(equals - word) : strlen(word)};
    *out = (flag){find_entry(p, name), name, equals ? equals + 1 : NULL};
    if (out->entry)
        return NULL;
    const sc_perf_word *perfs = sc_perf_word_find(p->call->command->name, name);
    if (perfs)
        return perfs->fate == SC_PERF_NEEDLESS ? NULL : sc_perf_word_answer(perfs, "option", name);
    sc_span letter = {word, 2};
    *out = (flag){find_entry(p, letter), letter, word + letter.size};
    if (lacks_dash(p, name))
        return unknown_option(p, name);
    if (out->entry && out->entry->option->value)
        return NULL;
    // Not for the misspelling of a long option.
    bool has_value = name.size > 2 && !isalpha((unsigned char)word[2]);
    perfs = out->entry || !has_value ? NULL : sc_perf_word_find(p->call->command->name, letter);
    return perfs && perfs->fate > SC_PERF_NEEDLESS ? sc_perf_word_answer(perfs, "option", letter)
                                                   : unknown_option(p, name);
}

static sc_error *store(parser *p, const flag *use, const char *word)
{
    const sc_option *option = use->entry->option;
    if (option->is_read || option->field.kind == SC_OPTION_INPUTS)
        SC_PUSH(&p->call->files_read, word);
    return sc_error_wrap(sc_value_store(option, word, field_of(p->call, use->entry)), "%.*s",
                         SC_SPAN_ARGS(use->name));
}

static sc_error *take_nothing(parser *p, const flag *use)
{
    const sc_option *option = use->entry->option;
    if (use->attached)
        return sc_error_create(SC_ERROR_USAGE, "%.*s takes no value", SC_SPAN_ARGS(use->name));
    void *field = field_of(p->call, use->entry);
    if (option->field.kind == SC_OPTION_STEP)
        return sc_value_store(option, NULL, field);
    if (option->field.kind == SC_OPTION_SWITCH)
        *(sc_switch *)field =
            sc_option_is_negation(option, use->name) ? SC_SWITCH_OFF : SC_SWITCH_ON;
    else
        *(bool *)field = true;
    return NULL;
}

static bool continues_list(const sc_option *option, const char *word)
{
    return word && sc_option_takes_many(option) && !looks_like_flag(word) &&
           (option->field.kind == SC_OPTION_INPUTS || !sc_path_is_recording(word));
}

// A value may start with a dash, but a list never starts with another option.
static sc_error *take_words(parser *p, const flag *use)
{
    const sc_option *option = use->entry->option;
    if (!*p->next ||
        (sc_option_takes_many(option) && sc_option_set_find(&p->set, sc_span_of(*p->next))))
        return sc_error_create(SC_ERROR_USAGE, "%.*s needs a value: %s", SC_SPAN_ARGS(use->name),
                               option->value);
    SC_TRY(store(p, use, *p->next++));
    while (continues_list(option, *p->next)) {
        SC_TRY(store(p, use, *p->next++));
        if (option->field.kind == SC_OPTION_STEP) {
            sc_step_list *steps = field_of(p->call, use->entry);
            steps->items[steps->count - 1].is_alternative = true;
        }
    }
    return NULL;
}

static sc_error *take_option(parser *p, const char *word)
{
    flag use;
    SC_TRY(identify(p, word, &use));
    if (!use.entry)
        return NULL;
    const sc_option *option = use.entry->option;
    SC_PUSH(&p->call->given, option);
    if (!option->value)
        return take_nothing(p, &use);
    if (use.attached)
        return store(p, &use, use.attached);
    if (option->field.kind != SC_OPTION_MAYBE_TEXT)
        return take_words(p, &use);
    return store(p, &use, *p->next && option->takes(*p->next) ? *p->next++ : "");
}

// Carries on after an error, so that a later --help is seen.
static sc_error *take_all(parser *p)
{
    sc_call *call = p->call;
    sc_text_list *plain = &call->operands;
    bool past_options = false;
    sc_error *error = NULL;
    while (*p->next) {
        const char *word = *p->next++;
        if (past_options || !looks_like_flag(word)) {
            SC_PUSH(plain, word);
        } else if (strcmp(word, "--") != 0) {
            error = sc_error_first(error, take_option(p, word));
        } else {
            past_options = true;
            plain = call->command->takes_program ? &call->program : plain;
        }
    }
    return error;
}

static sc_error *settle_shared_options(sc_call *call)
{
    for (size_t i = 0; i < call->operands.count; i++)
        SC_PUSH(&call->inputs, call->operands.items[i]);
    call->names_input = call->inputs.count > 0;
    if (!call->names_input)
        SC_PUSH(&call->inputs, "perf.data");
    return call->off_cpu_word ? sc_off_cpu_mode_parse(call->off_cpu_word, &call->options.off_cpu)
                              : NULL;
}

sc_error *sc_parse(const sc_command *command, const char *const *words, sc_call *out)
{
    *out = (sc_call){.command = command, .verbosity = SC_VERBOSITY_INFO};
    out->settings = sc_alloc(1, command->settings_size);
    if (command->defaults)
        memcpy(out->settings, command->defaults, command->settings_size);
    parser p = {out, sc_option_set_of(command), words};
    for (size_t i = 0; i < p.set.entries.count; i++)
        if (sc_value_is_list(p.set.entries.items[i].option))
            SC_PUSH(&out->lists, field_of(out, &p.set.entries.items[i]));
    sc_error *error = take_all(&p);
    sc_option_set_deinit(&p.set);
    return error ? error : settle_shared_options(out);
}

void sc_parse_release(sc_call *call)
{
    for (size_t i = 0; i < call->lists.count; i++)
        SC_ARRAY_DEINIT(call->lists.items[i]);
    SC_ARRAY_DEINIT(&call->lists);
    free(call->settings);
    sc_options_deinit(&call->options);
    SC_ARRAY_DEINIT(&call->inputs);
    SC_ARRAY_DEINIT(&call->operands);
    SC_ARRAY_DEINIT(&call->program);
    SC_ARRAY_DEINIT(&call->given);
    SC_ARRAY_DEINIT(&call->files_read);
}
