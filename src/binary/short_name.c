#include "binary/short_name.h"

#include "binary/demangle.h"

// One pass over a demangled name, copying what stands outside its brackets.
typedef struct {
    sc_span rest;
    sc_buffer *out;
    size_t start;      // Where the label begins in `out`.
    size_t word_start; // Where it begins if what precedes the last space is a return type.
    char previous;     // The last character read.
    bool in_operator;  // Spaces belong to the name: "operator unsigned long".
} shortener;

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static char character_at(sc_span text, size_t at)
{
    return (char)(at < text.size ? text.data[at] : 0);
}

// The size of the first of `prefixes` that starts `text`, or 0. The list ends in NULL.
static size_t match_prefix(sc_span text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (sc_span_starts_with(text, *prefixes))
            return strlen(*prefixes);
    return 0;
}

size_t sc_operator_size(sc_span text)
{
    static const char *const symbols[] = {"()",  "[]", "<=>", "<<=", "<<",  "<=", "<",
                                          ">>=", ">>", ">=",  ">",   "->*", "->", NULL};
    size_t size = strlen("operator");
    if (!sc_span_starts_with(text, "operator") || is_word_character(character_at(text, size)))
        return 0;
    sc_span symbol = sc_span_skip(text, size);
    // In "operator<<int>", the second bracket opens template arguments.
    if (sc_span_starts_with(symbol, "<<") && is_word_character(character_at(symbol, 2)))
        return size + 1;
    size_t bracket_size = match_prefix(symbol, symbols);
    if (bracket_size)
        return size + bracket_size;
    while (is_one_of(character_at(text, size), "+-*/%^&|~!=,"))
        size++;
    return size;
}

// The size of the group that starts `text`, brackets included, or 0 if it is not closed.
static size_t group_size(sc_span text, char close)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        depth += text.data[at] == text.data[0];
        if (text.data[at] == close && --depth == 0)
            return at + 1;
    }
    return 0;
}

// The same for angle brackets, which also occur in expressions and in the names of operators.
static size_t angle_group_size(sc_span text)
{
    static const char *const comparisons[] = {"->", " < ", " <= ", " << ", " >= ", NULL};
    size_t depth = 0;
    for (size_t at = 0; at < text.size;) {
        sc_span rest = sc_span_skip(text, at);
        char c = rest.data[0];
        size_t skipped = 0;
        if (c == '(' && !(skipped = group_size(rest, ')')))
            return 0;
        if (c == 'o' && !is_word_character(text.data[at - 1]))
            skipped = sc_operator_size(rest);
        if (c == '-' || c == ' ')
            skipped = match_prefix(rest, comparisons);
        depth += c == '<';
        if (c == '>' && --depth == 0)
            return at + 1;
        at += SC_MAX(skipped, 1);
    }
    return 0;
}

static void drop(shortener *name, size_t size)
{
    if (size)
        name->previous = name->rest.data[size - 1];
    name->rest = sc_span_skip(name->rest, size);
}

static void keep(shortener *name, size_t size)
{
    sc_buffer_add(name->out, sc_span_head(name->rest, size));
    drop(name, size);
}

static bool follows_name(const shortener *name)
{
    return is_word_character(name->previous) || is_one_of(name->previous, ">]'") ||
           name->in_operator;
}

static void drop_return_type(shortener *name)
{
    sc_buffer *out = name->out;
    size_t size = out->count - name->word_start;
    if (name->word_start > name->start)
        memmove(out->items + name->start, out->items + name->word_start, size);
    out->count = name->start + size;
    name->word_start = name->start;
}

// After parameters, only something local to the function continues the name.
static void drop_parameters(shortener *name, size_t size)
{
    static const char *const qualifiers[] = {" const", " volatile", " restrict", " &&", " &", NULL};
    drop_return_type(name);
    name->in_operator = false;
    for (; size; size = match_prefix(name->rest, qualifiers))
        drop(name, size);
    if (sc_span_starts_with(name->rest, "::"))
        return;
    bool is_module = sc_span_starts_with(name->rest, " [") &&
                     !sc_span_contains(sc_span_skip(name->rest, 1), " ");
    if (is_module || sc_span_is(name->rest, "@plt"))
        keep(name, name->rest.size);
    drop(name, name->rest.size);
}

static bool take_parentheses(shortener *name)
{
    static const char *const anonymous[] = {"(anonymous namespace)::", NULL};
    static const char *const declarators[] = {"(*", "(&", NULL};
    size_t size = match_prefix(name->rest, anonymous);
    // A function that returns a pointer to a function stands inside its return type.
    if (!size && name->previous == ' ')
        size = match_prefix(name->rest, declarators);
    if (size) {
        drop(name, size);
        return true;
    }
    size = group_size(name->rest, ')');
    if (!size)
        return false;
    if (follows_name(name) && !sc_span_ends_with(sc_buffer_span(name->out), "decltype"))
        drop_parameters(name, size);
    else
        keep(name, size);
    return true;
}

static bool take_angle_brackets(shortener *name)
{
    size_t size = angle_group_size(name->rest);
    if (!size)
        return false;
    if (follows_name(name))
        drop(name, size);
    else
        keep(name, size); // Java's "<init>" or Python's "<module>".
    return true;
}

// Rust's "::<T>".
static bool take_generic_arguments(shortener *name)
{
    size_t size = angle_group_size(sc_span_skip(name->rest, 2));
    drop(name, 2 + size);
    return size;
}

static bool take_brackets(shortener *name, char close)
{
    size_t size = group_size(name->rest, close);
    if (sc_span_starts_with(name->rest, "[abi:"))
        drop(name, size);
    else
        keep(name, size);
    return size;
}

// False if a bracket is not closed.
static bool take_next(shortener *name)
{
    char c = name->rest.data[0];
    if (c == '(')
        return take_parentheses(name);
    if (c == '<')
        return take_angle_brackets(name);
    if (c == '[' || c == '{')
        return take_brackets(name, c == '[' ? ']' : '}');
    if (sc_span_starts_with(name->rest, "::<"))
        return take_generic_arguments(name);

    size_t size = is_word_character(name->previous) ? 0 : sc_operator_size(name->rest);
    name->in_operator |= size > 0;
    keep(name, SC_MAX(size, 1));
    if (c == ' ' && !name->in_operator)
        name->word_start = name->out->count;
    return true;
}

static bool add_outside_brackets(sc_span text, sc_buffer *out)
{
    shortener name = {.rest = text, .out = out, .start = out->count, .word_start = out->count};
    while (name.rest.size)
        if (!take_next(&name))
            return false;
    return true;
}

// Rust's "<Type<T> as Trait>::method" becomes "Type::method". Returns what follows the brackets.
static sc_span add_self_type(sc_span text, sc_buffer *out)
{
    size_t size = sc_span_starts_with(text, "<") ? angle_group_size(text) : 0;
    if (!size || !sc_span_starts_with(sc_span_skip(text, size), "::"))
        return text;
    sc_span type = {text.data + 1, size - 2};
    sc_span trait;
    while (sc_span_starts_with(type, "<"))
        type = sc_span_skip(type, 1);
    sc_span_split(type, " as ", &type, &trait);
    sc_buffer_add(out, sc_span_next_field(&type, '<'));
    return sc_span_skip(text, size);
}

// A path may hold any bracket. Runtimes mark a script's function in front, as "JS:" or "py::", or
// by a line number at the end.
static bool is_from_script(sc_span text)
{
    size_t size = 0;
    while (is_word_character(character_at(text, size)))
        size++;
    sc_span before;
    sc_span after;
    uint64_t number;
    if (size && character_at(text, size) == ':' && character_at(text, size + 1) != ':')
        return true;
    if (!sc_span_split_last(text, ':', &before, &after))
        return false;
    // "py" may also be a namespace of C++, but there no colon stands alone.
    return sc_span_parse_u64(after, &number) ||
           (sc_span_starts_with(text, "py::") &&
            (sc_span_contains(text, ":/") || !sc_span_ends_with(before, ":")));
}

static void add_label(sc_span text, sc_buffer *out)
{
    static const char *const prefixes[] = {"[linker]", "non-virtual thunk to ", "virtual thunk to ",
                                           "covariant return thunk to ", NULL};
    size_t start = out->count;
    sc_span rest = text;
    for (size_t size; (size = match_prefix(rest, prefixes)); rest = sc_span_skip(rest, size))
        sc_buffer_add(out, sc_span_head(rest, size));
    if (is_from_script(text) || !add_outside_brackets(add_self_type(rest, out), out) ||
        out->count == start) {
        out->count = start;
        sc_buffer_add(out, text);
    }
}

// Other tools save Rust's legacy names as if they were C++, with escapes inside and a hash at the
// end. Putting the lengths back gives the demangler what it knows.
static bool decode_legacy_rust(sc_span text, sc_buffer *out)
{
    sc_span path;
    sc_span last;
    if (!sc_span_split_last(text, ':', &path, &last))
        return false;
    last = sc_span_next_word(&last);
    if (!sc_is_rust_hash(last))
        return false;
    sc_buffer mangled = {0};
    sc_buffer_add_text(&mangled, "_ZN");
    path.size++;
    for (sc_span segment; sc_span_split(path, "::", &segment, &path);)
        sc_buffer_printf(&mangled, "%zu%.*s", segment.size, SC_SPAN_ARGS(segment));
    sc_buffer_printf(&mangled, "%zu%.*sE", last.size, SC_SPAN_ARGS(last));
    bool decoded = !path.size && sc_demangle(sc_buffer_span(&mangled), out);
    sc_buffer_deinit(&mangled);
    return decoded;
}

// Compilers tell local functions apart by a suffix, such as "$09bf97eb", that no demangler knows.
static bool demangle_without_suffix(sc_span name, sc_buffer *out)
{
    sc_span mangled;
    sc_span suffix;
    return sc_demangle(name, out) ||
           (sc_span_split_last(name, '$', &mangled, &suffix) && sc_demangle(mangled, out)) ||
           (sc_span_split(name, ".", &mangled, &suffix) && sc_demangle(mangled, out));
}

void sc_short_name(sc_span name, sc_buffer *out)
{
    sc_buffer demangled = {0};
    sc_buffer decoded = {0};
    if (demangle_without_suffix(name, &demangled))
        name = sc_buffer_span(&demangled);
    if (decode_legacy_rust(name, &decoded))
        name = sc_buffer_span(&decoded);
    add_label(name, out);
    sc_buffer_deinit(&decoded);
    sc_buffer_deinit(&demangled);
}
