// The argument of `report -g`: simpleperf's "caller" or "callee", or perf's "graph,0.5,caller".
#ifndef SC_CLI_OPTIONS_GRAPH_FORM_H
#define SC_CLI_OPTIONS_GRAPH_FORM_H

#include "base/error.h"
#include "samples/options.h"

typedef struct {
    bool is_none;
    bool is_of_whole; // perf's "graph"; scorch's own and "fractal" are of the parent.
    sc_switch starts_at_leaf;
    double least_percent;
} sc_graph_form;

// Whether the word after -g is meant for it.
bool sc_graph_form_starts(const char *word);
SC_MUST_USE sc_error *sc_graph_form_parse(const char *text, sc_graph_form *out);

#endif
