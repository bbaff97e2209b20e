#include "base/regex.h"

#include <stdatomic.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MOST_STEPS = 5 * 1000 * 1000, MOST_HEAP_KB = 64 << 10 };

struct sc_regex {
    char *pattern;
    pcre2_code *code;
    pcre2_match_context *limits;
    atomic_bool exhausted;
};

static sc_error *compile(const char *pattern, sc_match_extent extent, sc_regex **out)
{
    // These make PCRE2 read a pattern as ECMAScript does.
    uint32_t options = PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_DOLLAR_ENDONLY;
    if (extent == SC_MATCH_WHOLE)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    int status;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &status, &offset, NULL);
    if (!code && status == PCRE2_ERROR_HEAP_FAILED)
        sc_out_of_memory();
    if (!code) {
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(status, reason, sizeof reason);
        return sc_error_create(SC_ERROR_USAGE,
                               "'%s' is not a regular expression: %s; put \\ before a character "
                               "that is meant literally",
                               pattern, (const char *)reason);
    }
    sc_regex *regex = SC_NEW(sc_regex);
    regex->pattern = sc_format("%s", pattern);
    regex->code = code;
    regex->limits = pcre2_match_context_create(NULL);
    if (!regex->limits)
        sc_out_of_memory();
    pcre2_set_match_limit(regex->limits, MOST_STEPS);
    pcre2_set_heap_limit(regex->limits, MOST_HEAP_KB);
    *out = regex;
    return NULL;
}

sc_error *sc_regex_list_add(sc_regex_list *list, const sc_text_list *patterns,
                            sc_match_extent extent)
{
    for (size_t i = 0; i < patterns->count; i++) {
        sc_regex *regex = NULL;
        SC_TRY(compile(patterns->items[i], extent, &regex));
        SC_PUSH(list, regex);
    }
    return NULL;
}

sc_regex *sc_regex_create_own(const char *pattern)
{
    sc_regex *regex = NULL;
    if (compile(pattern, SC_MATCH_ANYWHERE, &regex))
        sc_abandon("an expression of scorch's own is invalid; please report this");
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); // Where that fails, it is interpreted.
    return regex;
}

void sc_regex_destroy(sc_regex *regex)
{
    if (!regex)
        return;
    pcre2_match_context_free(regex->limits);
    pcre2_code_free(regex->code);
    free(regex->pattern);
    free(regex);
}

void sc_regex_add_without_matches(const sc_regex *regex, sc_span text, sc_buffer *out)
{
    PCRE2_SIZE size = text.size + 1;
    SC_RESERVE(out, size);
    int status = pcre2_substitute(regex->code, (PCRE2_SPTR)(text.size ? text.data : ""), text.size,
                                  0, PCRE2_SUBSTITUTE_GLOBAL, NULL, regex->limits, (PCRE2_SPTR) "",
                                  0, (PCRE2_UCHAR *)out->items + out->count, &size);
    if (status == PCRE2_ERROR_NOMEMORY)
        sc_out_of_memory();
    if (status < 0)
        sc_buffer_add(out, text);
    else
        out->count += size;
}

void sc_regex_list_deinit(sc_regex_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        sc_regex_destroy(list->items[i]);
    SC_ARRAY_DEINIT(list);
}

static bool matches(sc_regex *regex, sc_span text)
{
    if (regex->exhausted)
        return false;
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    if (!match)
        sc_out_of_memory();
    int status = pcre2_match(regex->code, (PCRE2_SPTR)(text.size ? text.data : ""), text.size, 0, 0,
                             match, regex->limits);
    pcre2_match_data_free(match);
    if (status == PCRE2_ERROR_NOMEMORY)
        sc_out_of_memory();
    if (status < PCRE2_ERROR_NOMATCH)
        regex->exhausted = true;
    return status >= 0;
}

const char *sc_regex_list_match(const sc_regex_list *list, sc_span text)
{
    for (size_t i = 0; i < list->count; i++)
        if (matches(list->items[i], text))
            return list->items[i]->pattern;
    return NULL;
}

sc_error *sc_regex_list_check(const sc_regex_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i]->exhausted)
            return sc_error_create(SC_ERROR_LIMIT,
                                   "'%s' takes more than %d steps on one name; simplify the "
                                   "expression, starting with nested repeats",
                                   list->items[i]->pattern, MOST_STEPS);
    return NULL;
}

void sc_regex_add_literal(sc_buffer *out, sc_span text)
{
    for (size_t i = 0; i < text.size; i++) {
        sc_buffer_repeat(out, '\\', strchr("\\^$.|?*+()[]{}", text.data[i]) != NULL);
        sc_buffer_add_char(out, text.data[i]);
    }
}

void sc_regex_add_whole(sc_buffer *out, sc_span text)
{
    sc_buffer_add_char(out, '^');
    sc_regex_add_literal(out, text);
    sc_buffer_add_char(out, '$');
}
