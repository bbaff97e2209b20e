// Command lines as lists of words, and their spelling for a POSIX shell.
#ifndef SC_BASE_WORDS_H
#define SC_BASE_WORDS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

// Owns its words. A zeroed list is empty.
typedef struct {
    sc_text_list list;
    sc_arena arena;
} sc_words;

// Literal words as an array that ends with NULL.
#define SC_ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

void sc_words_add(sc_words *words, const char *const *more);
SC_PRINTF(2, 3) void sc_words_printf(sc_words *words, const char *format, ...);
// Adds `flag` and then one word of the items with commas between them, unless there are none.
void sc_words_add_list(sc_words *words, const char *flag, const sc_text_list *items);
// Splits `line` as a shell would, minding quotes and backslashes, but expands nothing.
SC_MUST_USE sc_error *sc_words_add_line(sc_words *words, const char *line);
// The words and a final NULL. Valid until the list next changes.
SC_NEVER_NULL const char *const *sc_words_argv(sc_words *words);
void sc_words_deinit(sc_words *words);

// Appends a line from which a shell gets back exactly these words.
void sc_words_quote(sc_buffer *out, const char *const *argv);

#endif
