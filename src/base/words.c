#include "base/words.h"

#include <ctype.h>

static void add_copy(sc_words *words, sc_span word)
{
    SC_PUSH(&words->list, sc_arena_copy_span(&words->arena, word).data);
}

void sc_words_add(sc_words *words, const char *const *more)
{
    for (; *more; more++)
        add_copy(words, sc_span_of(*more));
}

void sc_words_printf(sc_words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *word = sc_vformat(format, arguments);
    va_end(arguments);
    add_copy(words, sc_span_of(word));
    free(word);
}

void sc_words_add_list(sc_words *words, const char *flag, const sc_text_list *items)
{
    if (!items->count)
        return;
    add_copy(words, sc_span_of(flag));
    sc_buffer word = {0};
    for (size_t i = 0; i < items->count; i++)
        sc_buffer_printf(&word, "%s%s", i ? "," : "", items->items[i]);
    add_copy(words, sc_buffer_span(&word));
    sc_buffer_deinit(&word);
}

static bool escapes(char quote, char following)
{
    return following && (!quote || (quote == '"' && strchr("\"\\$`", following)));
}

// Returns what follows the word, or NULL if a quote in it is not closed.
static const char *take_word(const char *at, sc_buffer *word)
{
    char quote = 0;
    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else if (*at == '\\' && escapes(quote, at[1]))
            sc_buffer_add_char(word, *++at);
        else
            sc_buffer_add_char(word, *at);
    }
    return quote ? NULL : at;
}

sc_error *sc_words_add_line(sc_words *words, const char *line)
{
    sc_buffer word = {0};
    const char *at = line;
    while (at && *(at += strspn(at, " \t\n\v\f\r"))) {
        word.count = 0;
        at = take_word(at, &word);
        add_copy(words, sc_buffer_span(&word));
    }
    sc_buffer_deinit(&word);
    return at ? NULL : sc_error_create(SC_ERROR_USAGE, "%s: a quote is not closed", line);
}

const char *const *sc_words_argv(sc_words *words)
{
    SC_RESERVE(&words->list, 1);
    words->list.items[words->list.count] = NULL;
    return words->list.items;
}

void sc_words_deinit(sc_words *words)
{
    SC_ARRAY_DEINIT(&words->list);
    sc_arena_deinit(&words->arena);
}

static bool is_plain(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_./:,+@", *at))
            return false;
    return *word != '\0';
}

static void add_quoted(sc_buffer *out, const char *word)
{
    sc_buffer_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            sc_buffer_add_text(out, "'\\''");
        else
            sc_buffer_add_char(out, *word);
    }
    sc_buffer_add_char(out, '\'');
}

void sc_words_quote(sc_buffer *out, const char *const *argv)
{
    for (const char *const *word = argv; *word; word++) {
        if (word != argv)
            sc_buffer_add_char(out, ' ');
        if (is_plain(*word))
            sc_buffer_add_text(out, *word);
        else
            add_quoted(out, *word);
    }
}
