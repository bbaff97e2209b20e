// Turns the words typed for an option into its field.
#ifndef SC_CLI_VALUES_H
#define SC_CLI_VALUES_H

#include "base/error.h"
#include "cli/option.h"

// Checks `word` and stores it in `field`, or adds it there if that is a list.
SC_MUST_USE sc_error *sc_value_store(const sc_option *option, const char *word, void *field);
// The position of `word` among the option's choices.
bool sc_value_find_choice(const sc_option *option, const char *word, unsigned *out);
// Whether the option's value is one of a few words.
bool sc_value_has_choices(const sc_option *option);
// Frees the field if it is a list.
void sc_value_release(const sc_option *option, void *field);

#endif
