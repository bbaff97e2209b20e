// Turns the words typed for an option into its field.
#ifndef SC_CLI_OPTIONS_VALUES_H
#define SC_CLI_OPTIONS_VALUES_H

#include "base/error.h"
#include "cli/options/option.h"

// Checks `word` and stores it in `field`, or adds it there if that is a list.
SC_MUST_USE sc_error *sc_value_store(const sc_option *option, const char *word, void *field);
// Whether the option's value is one of a few words.
bool sc_value_has_choices(const sc_option *option);
// Whether the field is an sc_text_list, which must be freed.
bool sc_value_is_list(const sc_option *option);

#endif
