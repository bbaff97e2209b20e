// The options that say which view to open.
#ifndef SC_CLI_BROWSE_VIEW_OPTIONS_H
#define SC_CLI_BROWSE_VIEW_OPTIONS_H

#include "browse/state.h"
#include "cli/command.h"

#define SC_STATE_WORDS "both|on-cpu|off-cpu"

typedef struct {
    unsigned view;
    unsigned order;
    unsigned state;
    bool inverts;
    const char *function;
    const char *search;
    const char *library;
    const char *thread_name;
    sc_text_list steps;
} sc_view_options;

// Fills an sc_view_options.
extern const sc_option sc_view_option_table[];

SC_MUST_USE sc_error *sc_view_options_check(const sc_view_options *chosen);
// Takes a browser that has just been opened there, and waits until the view is ready.
SC_MUST_USE sc_error *sc_view_options_apply(const sc_view_options *chosen, const sc_call *call,
                                            sc_browser *browser);

#endif
