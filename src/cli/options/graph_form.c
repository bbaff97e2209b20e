#include "cli/options/graph_form.h"

#include "base/file.h"
#include "cli/options/perf_words.h"

static bool parse_percent(sc_span word, double *out)
{
    char *text = sc_span_copy(word);
    char *end;
    *out = strtod(text, &end);
    bool is_percent = end != text && !*end && *out >= 0 && *out <= 100;
    free(text);
    return is_percent;
}

static bool take_word(sc_span word, sc_graph_form *form)
{
    if (sc_span_is(word, "none"))
        form->is_none = true;
    else if (sc_span_is(word, "graph") || sc_span_is(word, "fractal"))
        form->is_of_whole = sc_span_is(word, "graph");
    else if (sc_span_is(word, "caller") || sc_span_is(word, "callee"))
        form->starts_at_leaf = sc_span_is(word, "callee") ? SC_SWITCH_ON : SC_SWITCH_OFF;
    else
        return false;
    return true;
}

bool sc_graph_form_starts(const char *word)
{
    sc_span rest = sc_span_of(word);
    sc_span first = sc_span_next_field(&rest, ',');
    if (sc_span_is(sc_span_of(word), "caller") || sc_span_is(sc_span_of(word), "callee"))
        return true;
    sc_graph_form form = {0};
    return (take_word(first, &form) || parse_percent(first, &form.least_percent) ||
            sc_perf_word_find("-g", first)) &&
           !sc_file_is_regular(word) && !sc_file_is_folder(word); // Then it is an input.
}

sc_error *sc_graph_form_parse(const char *text, sc_graph_form *out)
{
    sc_graph_form form = {0};
    bool has_percent = false;
    for (sc_span rest = sc_span_of(text); rest.size;) {
        sc_span word = sc_span_next_field(&rest, ',');
        const sc_perf_word *perfs = sc_perf_word_find("-g", word);
        if (take_word(word, &form) || (perfs && perfs->fate == SC_PERF_NEEDLESS))
            continue;
        if (perfs)
            return sc_perf_word_answer(perfs, "form of call graph", word);
        if (has_percent || !parse_percent(word, &form.least_percent))
            return sc_error_create(SC_ERROR_USAGE,
                                   "-g: '%.*s' is not caller, callee, none, graph, fractal or the "
                                   "one least percentage",
                                   SC_SPAN_ARGS(word));
        has_percent = true;
    }
    *out = form;
    return NULL;
}
