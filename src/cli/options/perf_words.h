// What people who come from Linux perf may type that no command has as its own.
#ifndef SC_CLI_OPTIONS_PERF_WORDS_H
#define SC_CLI_OPTIONS_PERF_WORDS_H

#include "base/error.h"
#include "base/span.h"

typedef enum {
    SC_PERF_SAME,     // It is taken as the option in `text`.
    SC_PERF_NEEDLESS, // It is taken, and asks for what scorch does anyway.
    SC_PERF_OTHER,    // `text` says what to do instead.
    SC_PERF_NONE,     // There is no equivalent.
} sc_perf_fate;

typedef struct {
    const char *places; // Separated by spaces, as `words` are.
    const char *words;
    sc_perf_fate fate;
    const char *text;
} sc_perf_word;

// The place of a flag is its command; that of a command is "perf", of a sort key "--sort", of a
// field "-F", and of a part of a call graph's form "-g". NULL if perf has no such word either.
const sc_perf_word *sc_perf_word_find(const char *place, sc_span word);

// The usage error for a word that is not taken. `kind` is as "option".
SC_NEVER_NULL sc_error *sc_perf_word_answer(const sc_perf_word *row, const char *kind,
                                            sc_span word);

#endif
