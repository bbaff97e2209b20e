// Options, declared as data. The parser, --help, the manual pages and the shell completions all
// read the same tables.
//
//     static const sc_option options[] = {
//         {"--csv", NULL, SC_FLAG(settings, csv), "Print comma-separated values."},
//         {"-c --color", "hot|dso", SC_CHOICE(settings, colors), "How to colour frames."},
//         {"--max-stack", "N", SC_NUMBER(settings, max_stack), "Frames to show.", .least = 1},
//         {0},
//     };
#ifndef SC_CLI_OPTIONS_OPTION_H
#define SC_CLI_OPTIONS_OPTION_H

#include "samples/options.h"

typedef enum {
    SC_OPTION_FLAG,
    SC_OPTION_SWITCH,
    SC_OPTION_TEXT,
    SC_OPTION_NUMBER,
    SC_OPTION_REAL,
    SC_OPTION_CHOICE,
    SC_OPTION_MAYBE_TEXT,
    SC_OPTION_REPEATED,
    SC_OPTION_LIST,
    SC_OPTION_INPUTS,
    SC_OPTION_STEP,
} sc_option_kind;

// Where an option's value goes, and how it is read.
typedef struct {
    sc_option_kind kind;
    size_t offset;
} sc_option_field;

typedef struct {
    // Separated by spaces. `_` and `-` inside a name are the same, so give only one spelling.
    const char *names;
    // What help calls the value, or NULL if there is none. Shells complete FILE, DIR and a|b|c.
    const char *value;
    sc_option_field field;
    const char *help; // Whole sentences, on one line. Say the default.
    double least;     // The range of a number. A `most` of 0 stands for 2^32 - 1.
    double most;
    bool is_read; // The value names a file that is read, so no output may replace it.
    sc_step_kind step;
    bool (*takes)(const char *word);
} sc_option;

// Each of these compiles only for a field of the right type.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define SC_FIELD(kind, holder, field, type)                                                        \
    {kind, _Generic(((holder *)0)->field, type: offsetof(holder, field))}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

// Sets the field to true.
#define SC_FLAG(holder, field) SC_FIELD(SC_OPTION_FLAG, holder, field, bool)
// --name and --no-name.
#define SC_SWITCH(holder, field) SC_FIELD(SC_OPTION_SWITCH, holder, field, sc_switch)
#define SC_TEXT(holder, field) SC_FIELD(SC_OPTION_TEXT, holder, field, const char *)
// Decimal or 0x, with an optional suffix k, m or g.
#define SC_NUMBER(holder, field) SC_FIELD(SC_OPTION_NUMBER, holder, field, unsigned)
#define SC_REAL(holder, field) SC_FIELD(SC_OPTION_REAL, holder, field, double)
// The position of the word in `value`, which reads "a|b|c". The field may be an enum in that order.
#define SC_CHOICE(holder, field) SC_FIELD(SC_OPTION_CHOICE, holder, field, unsigned)
// The following word if the option's `takes` says so, and otherwise "".
#define SC_MAYBE_TEXT(holder, field) SC_FIELD(SC_OPTION_MAYBE_TEXT, holder, field, const char *)
// The next three add to a list each time they are used; commas are not looked at. They take one
// word; the words up to the next flag or recording; and all the words up to the next flag.
#define SC_REPEATED(holder, field) SC_FIELD(SC_OPTION_REPEATED, holder, field, sc_text_list)
#define SC_LIST(holder, field) SC_FIELD(SC_OPTION_LIST, holder, field, sc_text_list)
#define SC_INPUTS(holder, field) SC_FIELD(SC_OPTION_INPUTS, holder, field, sc_text_list)
// Adds a step of the kind `step` each time it is used. Any patterns are read as for SC_LIST.
#define SC_STEP(holder, field) SC_FIELD(SC_OPTION_STEP, holder, field, sc_step_list)

// A table of options, under one heading of the help.
typedef struct {
    const char *title;
    const sc_option *options; // Ends with {0}.
    size_t offset;            // Of the table's own struct, if that is a part of the settings.
} sc_option_group;

bool sc_option_is_same_name(sc_span declared, sc_span typed);
bool sc_option_has_name(const sc_option *option, sc_span name);
// Whether `name` is the --no- form of a switch.
bool sc_option_is_negation(const sc_option *option, sc_span name);
// Whether it takes a run of words.
bool sc_option_takes_many(const sc_option *option);

#endif
