#include "samples/frames/patterns.h"

#include <ctype.h>
#include <stdatomic.h>

#include "base/regex.h"
#include "base/utf8.h"
#include "binary/short_name.h"
#include "binary/stable_name.h"
#include "symbols/code_kind.h"

struct sc_pattern {
    char *text;
    bool is_exact;
    sc_regex_list expression;   // Of one, or empty if the pattern is only a name.
    sc_error *invalid;          // Why it is no expression, if it may have been meant as one.
    sc_unstable_parts unstable; // For the names that `diff` prints.
    atomic_bool has_matched;
};

// As a class of characters, "[kernel.kallsyms]" would match nearly every name.
static bool is_word_in_brackets(sc_span text)
{
    if (text.size < strlen("[vdso]") || text.data[0] != '[' || text.data[text.size - 1] != ']')
        return false;
    for (size_t at = 1; at + 1 < text.size; at++)
        if (!isalnum((unsigned char)text.data[at]) && !strchr(" ._:", text.data[at]))
            return false;
    return true;
}

// "operator|" would match everything, and "A::operator()" all of A's operators.
static bool names_operator(sc_span text)
{
    sc_span scope;
    sc_span rest;
    if (!sc_span_split(text, "operator", &scope, &rest) || sc_span_starts_with(scope, "^") ||
        sc_span_contains(scope, "|") || sc_span_contains(scope, "\\") ||
        sc_span_contains(scope, ".*") || (scope.size && !strchr(": ", scope.data[scope.size - 1])))
        return false;
    size_t size = sc_operator_size(sc_span_skip(text, scope.size));
    rest = sc_span_skip(text, scope.size + size);
    return size > strlen("operator") && (!rest.size || strchr("(<[: @", rest.data[0]));
}

bool sc_pattern_is_only_name(sc_span text)
{
    return is_word_in_brackets(text) || names_operator(text);
}

static sc_pattern *add(sc_patterns *patterns, const char *text)
{
    SC_RESERVE(patterns, 1);
    sc_pattern *pattern = SC_NEW(sc_pattern);
    SC_PUSH(patterns, pattern);
    pattern->text = sc_span_copy(sc_span_of(text));
    pattern->unstable = sc_unstable_parts_compile();
    return pattern;
}

void sc_patterns_add(sc_patterns *patterns, const char *text)
{
    sc_pattern *pattern = add(patterns, text);
    if (!sc_pattern_is_only_name(sc_span_of(text)))
        pattern->invalid = sc_regex_list_add(&pattern->expression, &(sc_text_list){&text, 1, 1},
                                             SC_MATCH_ANYWHERE);
}

void sc_patterns_add_all(sc_patterns *patterns, const sc_text_list *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        sc_patterns_add(patterns, texts->items[i]);
}

void sc_patterns_add_name(sc_patterns *patterns, const char *name)
{
    add(patterns, name);
}

void sc_patterns_add_exact(sc_patterns *patterns, const char *name)
{
    add(patterns, name)->is_exact = true;
}

void sc_patterns_deinit(sc_patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        sc_regex_list_deinit(&patterns->items[i]->expression);
        sc_unstable_parts_deinit(&patterns->items[i]->unstable);
        sc_error_destroy(patterns->items[i]->invalid);
        free(patterns->items[i]->text);
        free(patterns->items[i]);
    }
    SC_ARRAY_DEINIT(patterns);
}

// What one thing is called. Those that it lacks have no data.
typedef struct {
    sc_span searched[2]; // An expression may match a part of these.
    sc_span whole[2];
    sc_span alias; // Not enough for an exact pattern; nor is the short form of `shortened`.
    sc_span shortened;
} spellings;

static bool is_folded_form(sc_span text, sc_span name)
{
    size_t at = 0;
    while (at < SC_MIN(text.size, name.size) &&
           (text.data[at] == name.data[at] || (text.data[at] == ':' && name.data[at] == ';')))
        at++;
    return at == text.size && at == name.size;
}

// Folded stacks have ':' for ';' and may end a name with a mark, and a terminal gets control
// characters spelled out.
static bool is_text_of(const sc_pattern *pattern, sc_span name)
{
    sc_span text = sc_span_of(pattern->text);
    if (!name.data || text.size < name.size)
        return false;
    if (pattern->is_exact)
        return sc_span_equal(text, name);
    if (is_folded_form(text, name))
        return true;
    if (sc_span_ends_with(text, "_[k]") || sc_span_ends_with(text, "_[j]"))
        return is_folded_form(sc_span_head(text, text.size - strlen("_[k]")), name);
    if (!strchr(pattern->text, '\\'))
        return false;
    sc_buffer printable = {0};
    sc_utf8_add_printable(&printable, name);
    bool is_equal = sc_span_equal(text, sc_buffer_span(&printable));
    sc_buffer_deinit(&printable);
    return is_equal;
}

static bool matches(const sc_pattern *pattern, const spellings *names)
{
    for (size_t i = 0; i < SC_COUNT(names->searched); i++) {
        sc_span name = names->searched[i];
        if (is_text_of(pattern, name) || is_text_of(pattern, names->whole[i]) ||
            (name.data && sc_regex_list_match(&pattern->expression, name)))
            return true;
    }
    if (pattern->is_exact || !names->shortened.data)
        return false;
    sc_buffer label = {0};
    sc_short_name(names->shortened, &label);
    bool found = is_text_of(pattern, sc_buffer_span(&label)) || is_text_of(pattern, names->alias);
    label.count = 0;
    if (!found)
        sc_stable_function_name(&pattern->unstable, names->shortened, &label);
    found = found || is_text_of(pattern, sc_buffer_span(&label));
    sc_buffer_deinit(&label);
    return found;
}

// Tries them all, so that none is said to have matched nothing because another came first.
static bool match_all(const sc_patterns *patterns, const spellings *names)
{
    bool found = false;
    for (size_t i = 0; i < patterns->count; i++) {
        sc_pattern *pattern = patterns->items[i];
        if (matches(pattern, names)) {
            atomic_store_explicit(&pattern->has_matched, true, memory_order_relaxed);
            found = true;
        }
    }
    return found;
}

bool sc_patterns_match_name(const sc_patterns *patterns, sc_span name)
{
    return match_all(patterns, &(spellings){.searched = {name}, .shortened = name});
}

bool sc_patterns_match_frame(const sc_patterns *patterns, const sc_frame *frame)
{
    sc_span name = sc_name_span(frame->name);
    if (!frame->raw_name)
        return match_all(patterns, &(spellings){.searched = {sc_span_of("unknown")},
                                                .whole = {name, sc_span_of(SC_UNNAMED_FUNCTION)}});
    return match_all(patterns, &(spellings){.searched = {name},
                                            .alias = sc_name_span(frame->raw_name),
                                            .shortened = name});
}

bool sc_patterns_match_library(const sc_patterns *patterns, const sc_frame *frame)
{
    if (frame->binary->kind == SC_BINARY_UNKNOWN)
        return false;
    spellings names = {
        .searched = {sc_name_span(frame->binary->shown), sc_library_of(frame->binary)}};
    if (sc_code_is_android_java(sc_code_kind_of(frame)))
        names.whole[0] = sc_span_of(SC_JAVA_LIBRARY);
    return match_all(patterns, &names);
}

sc_error *sc_patterns_check(const sc_patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        SC_TRY(sc_regex_list_check(&patterns->items[i]->expression));
    return NULL;
}

sc_error *sc_patterns_blame(const sc_patterns *patterns, const char *option)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (patterns->items[i]->invalid)
            return sc_error_create(SC_ERROR_USAGE, "%s: no function has that name, and %s", option,
                                   patterns->items[i]->invalid->message);
    return NULL;
}

void sc_patterns_warn(const sc_patterns *patterns, const sc_log *log, const char *option,
                      const char *subject)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const sc_pattern *pattern = patterns->items[i];
        if (pattern->has_matched)
            continue;
        if (pattern->invalid)
            sc_log_message(log, SC_LOG_WARNING, "%s: no %s has that name, and %s", option, subject,
                           pattern->invalid->message);
        else
            sc_log_message(log, SC_LOG_WARNING,
                           "%s: '%s' matches no %s; `scorch report --children` lists them", option,
                           pattern->text, subject);
    }
}
