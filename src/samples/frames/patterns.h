// What a user types to pick functions. A pattern matches as a regular expression anywhere in a
// name, or by being the whole of a full, short or mangled name, so that any printed name can be
// pasted. An invalid expression, a C++ operator's name and a word in brackets, as [other], are only
// names.
#ifndef SC_SAMPLES_FRAMES_PATTERNS_H
#define SC_SAMPLES_FRAMES_PATTERNS_H

#include "base/array.h"
#include "base/error.h"
#include "base/log.h"
#include "symbols/frame.h"

#define SC_UNNAMED_FUNCTION "[unnamed]"
#define SC_OTHER_FUNCTION "[other]"

typedef struct sc_pattern sc_pattern;

// A name matches the list if it matches any. A zeroed list is empty. Any thread may match.
typedef SC_ARRAY(sc_pattern *) sc_patterns;

void sc_patterns_add(sc_patterns *patterns, const char *text);
void sc_patterns_add_all(sc_patterns *patterns, const sc_text_list *texts);
// A pattern that is only a name, whatever it looks like.
void sc_patterns_add_name(sc_patterns *patterns, const char *name);
// A pattern for this full name alone.
void sc_patterns_add_exact(sc_patterns *patterns, const char *name);
void sc_patterns_deinit(sc_patterns *patterns);

bool sc_patterns_match_name(const sc_patterns *patterns, sc_span name);
// A frame without a symbol matches as "unknown", as the whole of "[unnamed]", and as the whole of
// "libc.so[+1a2b]" if that is what it is called.
bool sc_patterns_match_frame(const sc_patterns *patterns, const sc_frame *frame);
// By the path of its library, or by what answers call that.
bool sc_patterns_match_library(const sc_patterns *patterns, const sc_frame *frame);

// Fails if an expression gave up. Call after matching and before trusting the answers.
SC_MUST_USE sc_error *sc_patterns_check(const sc_patterns *patterns);
// For a command that has found nothing: a usage error if one was no valid expression either.
SC_MUST_USE sc_error *sc_patterns_blame(const sc_patterns *patterns, const char *option);
// Warns of each pattern that has matched nothing so far. `option` is as "--focus", and `subject` as
// "function".
void sc_patterns_warn(const sc_patterns *patterns, const sc_log *log, const char *option,
                      const char *subject);

// Whether the text would never be taken for an expression, even if it is a valid one.
bool sc_pattern_is_only_name(sc_span text);

#endif
