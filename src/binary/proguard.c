#include "binary/proguard.h"

#include "base/keys.h"
#include "base/lines.h"
#include "base/map.h"
#include "base/text_file.h"

enum { NO_CANDIDATE = INT32_MAX };

// What a class or a method was called. Names are numbers in `words`.
typedef struct {
    uint32_t name;
    bool synthesized;
} original;

// One of the methods that share an obfuscated name.
typedef struct {
    uint32_t name;
    uint32_t next;
} candidate;

typedef struct {
    original chosen;
    uint32_t first_candidate;
    uint32_t last_candidate;
} method;

struct sc_proguard {
    sc_keys words;
    sc_keys class_numbers; // By obfuscated name.
    SC_ARRAY(original) classes;
    sc_map method_numbers; // By class and obfuscated name.
    SC_ARRAY(method) methods;
    sc_map candidate_numbers; // By method and original name.
    SC_ARRAY(candidate) candidates;
};

typedef struct {
    sc_span range; // "12:15:", the lines of obfuscated code that it covers; may be empty.
    sc_span name;
    sc_span obfuscated;
    bool synthesized;
} method_line;

// Lines in a row with the same range are one method, last, and the calls inlined into it. So a
// method is held back until a line of another has been read.
typedef struct {
    sc_proguard *table;
    sc_lines lines;
    bool in_class;
    uint32_t class_number;
    method_line held;
} parser;

sc_proguard *sc_proguard_create(void)
{
    return SC_NEW(sc_proguard);
}

void sc_proguard_destroy(sc_proguard *proguard)
{
    if (!proguard)
        return;
    sc_keys_deinit(&proguard->words);
    sc_keys_deinit(&proguard->class_numbers);
    SC_ARRAY_DEINIT(&proguard->classes);
    sc_map_deinit(&proguard->method_numbers);
    SC_ARRAY_DEINIT(&proguard->methods);
    sc_map_deinit(&proguard->candidate_numbers);
    SC_ARRAY_DEINIT(&proguard->candidates);
    free(proguard);
}

static uint32_t word_number(sc_proguard *table, sc_span word)
{
    return sc_keys_number(&table->words, word.data, word.size);
}

static sc_span word_at(const sc_proguard *table, uint32_t number)
{
    return table->words.list.items[number];
}

static void add_method(sc_proguard *table, uint32_t class_number, const method_line *line)
{
    original entry = {word_number(table, line->name), line->synthesized};
    uint64_t key = sc_map_key(class_number, word_number(table, line->obfuscated));
    uint32_t number = sc_map_number(&table->method_numbers, key);
    uint32_t next = (uint32_t)table->candidates.count;
    if (number == table->methods.count)
        SC_PUSH(&table->methods, (method){entry, next, next});
    method *target = &table->methods.items[number];
    if (!entry.synthesized)
        target->chosen = entry;

    if (sc_map_number(&table->candidate_numbers, sc_map_key(number, entry.name)) != next)
        return;
    if (target->last_candidate != next)
        table->candidates.items[target->last_candidate].next = next;
    target->last_candidate = next;
    SC_PUSH(&table->candidates, (candidate){entry.name, NO_CANDIDATE});
}

static void release_held_method(parser *state)
{
    if (state->held.name.size)
        add_method(state->table, state->class_number, &state->held);
    state->held = (method_line){0};
}

// Takes the comments that follow a line, and tells whether they call it synthesized.
static bool take_comments(sc_lines *lines)
{
    bool synthesized = false;
    sc_span line;
    for (sc_lines ahead = *lines; sc_lines_next(&ahead, &line) && line.data[0] == '#';) {
        synthesized |= sc_span_contains(line, "com.android.tools.r8.synthesized");
        *lines = ahead;
    }
    return synthesized;
}

static void start_class(parser *state, sc_span name, sc_span obfuscated, bool synthesized)
{
    sc_proguard *table = state->table;
    release_held_method(state);
    state->in_class = true;
    state->class_number = sc_keys_number(&table->class_numbers, obfuscated.data, obfuscated.size);
    SC_EXTEND(&table->classes, state->class_number + 1);
    table->classes.items[state->class_number] = (original){word_number(table, name), synthesized};
}

// `declaration` is "[12:15:]type name", where the name of an inlined method may have a class.
static bool take_method(parser *state, sc_span declaration, method_line line)
{
    sc_span type;
    if (!sc_span_split_last(declaration, ' ', &type, &line.name) || !line.name.size)
        return false;
    sc_span_split_last(type, ':', &line.range, &type);
    sc_span owner;
    sc_span bare_name;
    uint32_t class_name = state->table->classes.items[state->class_number].name;
    if (sc_span_split_last(line.name, '.', &owner, &bare_name) &&
        sc_span_equal(owner, word_at(state->table, class_name)))
        line.name = bare_name;

    bool is_caller = line.range.size && sc_span_equal(line.range, state->held.range) &&
                     sc_span_equal(line.obfuscated, state->held.obfuscated);
    if (!is_caller)
        release_held_method(state);
    if (!is_caller || !line.synthesized)
        state->held = line;
    return true;
}

static bool take_line(parser *state, sc_span line, bool synthesized)
{
    sc_span before;
    sc_span obfuscated;
    if (!sc_span_split(line, " -> ", &before, &obfuscated))
        return false;
    before = sc_span_trim(before);
    obfuscated = sc_span_trim(obfuscated);
    if (sc_span_ends_with(obfuscated, ":")) {
        start_class(state, before, sc_span_head(obfuscated, obfuscated.size - 1), synthesized);
        return true;
    }
    if (!state->in_class)
        return false;
    sc_span parameters;
    if (!sc_span_split(before, "(", &before, &parameters))
        return sc_span_contains(before, " "); // A field: "type name".
    return take_method(state, before,
                       (method_line){.obfuscated = obfuscated, .synthesized = synthesized});
}

sc_error *sc_proguard_add_text(sc_proguard *proguard, sc_span text)
{
    parser state = {.table = proguard, .lines = sc_lines_of(text)};
    take_comments(&state.lines);
    for (sc_span line; sc_lines_next(&state.lines, &line);) {
        size_t number = state.lines.number;
        if (!take_line(&state, line, take_comments(&state.lines)))
            return sc_error_create(SC_ERROR_CORRUPT,
                                   "line %zu: not a class, a member of one or a comment; give the "
                                   "mapping.txt that ProGuard or R8 wrote",
                                   number);
    }
    release_held_method(&state);
    return NULL;
}

sc_error *sc_proguard_add_file(sc_proguard *proguard, const char *path)
{
    sc_buffer text = {0};
    sc_error *error = sc_text_file_read(path, &text);
    if (!error)
        error = sc_error_wrap(sc_proguard_add_text(proguard, sc_buffer_span(&text)), "%s", path);
    sc_buffer_deinit(&text);
    return error;
}

static const method *find_method(const sc_proguard *table, uint32_t class_number, sc_span name)
{
    uint32_t word;
    if (!sc_keys_find(&table->words, name.data, name.size, &word))
        return NULL;
    const uint32_t *number = sc_map_find(&table->method_numbers, sc_map_key(class_number, word));
    return number ? &table->methods.items[*number] : NULL;
}

// Returns whether the method is of `class_name`, rather than bringing a class of its own.
static bool add_method_name(sc_buffer *out, sc_span class_name, sc_span name, bool class_is_implied)
{
    bool is_member = !sc_span_contains(name, ".");
    if (is_member && !class_is_implied) {
        sc_buffer_add(out, class_name);
        sc_buffer_add_char(out, '.');
    }
    sc_buffer_add(out, name);
    return is_member;
}

static void add_candidates(const sc_proguard *table, const method *entry, sc_span class_name,
                           sc_buffer *out)
{
    bool class_is_implied = false;
    for (uint32_t at = entry->first_candidate; at != NO_CANDIDATE;) {
        candidate next = table->candidates.items[at];
        if (at != entry->first_candidate)
            sc_buffer_add_char(out, '|');
        class_is_implied =
            add_method_name(out, class_name, word_at(table, next.name), class_is_implied);
        at = next.next;
    }
}

bool sc_proguard_rename(const sc_proguard *proguard, sc_span method_name, bool all_overloads,
                        sc_buffer *out, bool *synthesized)
{
    sc_span owner;
    sc_span name;
    uint32_t class_number;
    if (!sc_span_split_last(method_name, '.', &owner, &name) ||
        !sc_keys_find(&proguard->class_numbers, owner.data, owner.size, &class_number))
        return false;
    original class_entry = proguard->classes.items[class_number];
    sc_span class_name = word_at(proguard, class_entry.name);
    const method *entry = find_method(proguard, class_number, name);
    *synthesized = entry ? entry->chosen.synthesized : class_entry.synthesized;
    if (entry && all_overloads)
        add_candidates(proguard, entry, class_name, out);
    else
        add_method_name(out, class_name, entry ? word_at(proguard, entry->chosen.name) : name,
                        false);
    return true;
}
