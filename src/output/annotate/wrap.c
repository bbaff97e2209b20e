#include "output/annotate/wrap.h"

#include "base/text_width.h"

#define FORWARDS ((size_t)1)
#define BACKWARDS ((size_t)-1)

// 0 outside the text, on either side.
static unsigned char byte_at(sc_span text, size_t at)
{
    return at < text.size ? (unsigned char)text.data[at] : 0;
}

static bool is_letter(unsigned char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
}

static bool is_alphanumeric(unsigned char c)
{
    return is_letter(c) || (c >= '0' && c <= '9');
}

// The start of the next character in the direction of `step`.
static size_t neighbour(sc_span text, size_t at, size_t step)
{
    do
        at += step;
    while ((byte_at(text, at) & 0xc0) == 0x80);
    return at;
}

// Whether two letters, perhaps with a hyphen between them, follow `at` in the direction of `step`.
static bool has_two_letters(sc_span text, size_t at, size_t step)
{
    size_t first = neighbour(text, at, step);
    size_t second = neighbour(text, first, step);
    if (byte_at(text, second) == '-')
        second = neighbour(text, second, step);
    return is_letter(byte_at(text, first)) && is_letter(byte_at(text, second));
}

// The size of a dash, two hyphens or more, that stands between words at `at`; or 0.
static size_t dash_size(sc_span text, size_t at)
{
    unsigned char before = byte_at(text, at - 1);
    if (!is_alphanumeric(before) && !(before && strchr("!\"'&.,?", before)))
        return 0;
    size_t size = 0;
    while (byte_at(text, at + size) == '-')
        size++;
    return size >= 2 && is_alphanumeric(byte_at(text, at + size)) ? size : 0;
}

static size_t find_word_end(sc_span text, size_t start)
{
    size_t end = start + dash_size(text, start);
    while (text.data[start] == ' ' && byte_at(text, end) == ' ')
        end++;
    if (end > start)
        return end;
    for (end++; end < text.size && text.data[end] != ' ' && !dash_size(text, end); end++)
        if (text.data[end] == '-' && has_two_letters(text, end, BACKWARDS) &&
            has_two_letters(text, end, FORWARDS))
            return end + 1;
    return end;
}

// What is left of the word at the current position.
static sc_span next_word(sc_wrapper *wrapper)
{
    if (wrapper->at == wrapper->word_end && wrapper->at < wrapper->text.size)
        wrapper->word_end = find_word_end(wrapper->text, wrapper->at);
    return sc_span_skip(sc_span_head(wrapper->text, wrapper->word_end), wrapper->at);
}

static bool fits(sc_span word, size_t width)
{
    return sc_text_head(word, width).size == word.size;
}

// A word that is longer than any line fills this one, or stops after a hyphen.
static size_t size_of_first_part(sc_span word, size_t room)
{
    sc_span part = sc_text_head(word, room);
    sc_span before;
    sc_span after;
    if (sc_span_split_last(part, '-', &before, &after))
        for (size_t i = 0; i < before.size; i++)
            if (before.data[i] != '-')
                return before.size + 1;
    return part.size;
}

sc_span sc_wrap_next(sc_wrapper *wrapper, size_t width)
{
    if (sc_span_starts_with(next_word(wrapper), " "))
        wrapper->at = wrapper->word_end;
    size_t start = wrapper->at;
    size_t room = width;
    sc_span word;
    while ((word = next_word(wrapper)).size && fits(word, room)) {
        room -= sc_text_width(word);
        wrapper->at = wrapper->word_end;
    }
    if (!fits(word, width))
        wrapper->at += size_of_first_part(word, room);
    if (wrapper->at == start && word.size) // A wide character has to go somewhere.
        wrapper->at += sc_text_head(word, 2).size;
    return sc_span_trim(sc_span_skip(sc_span_head(wrapper->text, wrapper->at), start));
}
