// ECMAScript regular expressions over bytes. A compiled one may be used by any thread.
#ifndef SC_BASE_REGEX_H
#define SC_BASE_REGEX_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct sc_regex sc_regex;
typedef SC_ARRAY(sc_regex *) sc_regex_list;

typedef enum { SC_MATCH_ANYWHERE, SC_MATCH_WHOLE } sc_match_extent;

// Compiles each pattern and appends it. A bad pattern is a usage error.
SC_MUST_USE sc_error *sc_regex_list_add(sc_regex_list *list, const sc_text_list *patterns,
                                        sc_match_extent extent);
void sc_regex_list_deinit(sc_regex_list *list);

// The pattern of the first expression that matches, or NULL. An expression that runs past the limit
// on effort matches nothing from then on, and fails `sc_regex_list_check`.
const char *sc_regex_list_match(const sc_regex_list *list, sc_span text);

// Call after matching and before trusting the answers.
SC_MUST_USE sc_error *sc_regex_list_check(const sc_regex_list *list);

// For an expression of scorch's own, in PCRE2's syntax, that is to run on many names.
SC_NEVER_NULL sc_regex *sc_regex_create_own(const char *pattern);
void sc_regex_destroy(sc_regex *regex);
// Appends all of `text` if the expression runs past the limit on effort.
void sc_regex_add_without_matches(const sc_regex *regex, sc_span text, sc_buffer *out);

// These append an expression for `text` as it is: as a part of a name, and as the whole.
void sc_regex_add_literal(sc_buffer *out, sc_span text);
void sc_regex_add_whole(sc_buffer *out, sc_span text);

#endif
