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

typedef struct {
    original was;
    sc_span map_id;
} class_entry;

// One of the methods that share an obfuscated name.
typedef struct {
    uint32_t name;
    uint32_t next;
} candidate;

typedef struct {
    original chosen;
    uint32_t first_candidate;
    uint32_t last_candidate;
    sc_span entries; // Read again only when a line is wanted.
} method;

struct sc_proguard {
    sc_keys words;
    sc_keys class_numbers; // By obfuscated name.
    SC_ARRAY(class_entry) classes;
    sc_map source_files;   // From a class's original name to its file's, both as words.
    sc_map method_numbers; // By class and obfuscated name.
    SC_ARRAY(method) methods;
    sc_map candidate_numbers; // By method and original name.
    SC_ARRAY(candidate) candidates;
    SC_ARRAY(sc_buffer) texts;
};

typedef struct {
    sc_span range; // "12:15:", the lines of obfuscated code that it covers; may be empty.
    sc_span name;
    sc_span obfuscated;
    bool synthesized;
    sc_span text; // With its comments, and the lines of the calls inlined into it.
} method_line;

// Lines in a row with the same range are one method, last, and the calls inlined into it. So a
// method is held back until a line of another has been read.
typedef struct {
    sc_proguard *table;
    sc_lines lines;
    sc_span map_id;
    const char *class_start; // NULL before the first class.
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
    sc_map_deinit(&proguard->source_files);
    for (size_t i = 0; i < proguard->texts.count; i++)
        sc_buffer_deinit(&proguard->texts.items[i]);
    SC_ARRAY_DEINIT(&proguard->texts);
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

static sc_span span_through(const char *start, sc_span last)
{
    return (sc_span){start, (size_t)(last.data + last.size - start)};
}

static void add_method(const parser *state, const method_line *line)
{
    sc_proguard *table = state->table;
    original entry = {word_number(table, line->name), line->synthesized};
    uint64_t key = sc_map_key(state->class_number, word_number(table, line->obfuscated));
    uint32_t number = sc_map_number(&table->method_numbers, key);
    uint32_t next = (uint32_t)table->candidates.count;
    if (number == table->methods.count)
        SC_PUSH(&table->methods, (method){entry, next, next});
    method *target = &table->methods.items[number];
    if (!entry.synthesized)
        target->chosen = entry;
    // Where a class is listed again, its last listing gives the lines.
    uintptr_t earlier = (uintptr_t)target->entries.data;
    bool continues =
        (uintptr_t)state->class_start < earlier && earlier < (uintptr_t)line->text.data;
    target->entries = continues ? span_through(target->entries.data, line->text) : line->text;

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
        add_method(state, &state->held);
    state->held = (method_line){0};
}

sc_span sc_proguard_take_comments(sc_lines *lines)
{
    sc_span comments = {0};
    sc_span line;
    for (sc_lines ahead = *lines; sc_lines_next(&ahead, &line) && line.data[0] == '#';) {
        comments = comments.size ? span_through(comments.data, line) : line;
        *lines = ahead;
    }
    return comments;
}

sc_span sc_proguard_comment_text(sc_span comments, const char *quoted_key)
{
    sc_span before;
    if (!comments.size || !sc_span_split(comments, quoted_key, &before, &comments) ||
        !sc_span_is(sc_span_trim(sc_span_next_field(&comments, '"')), ":"))
        return (sc_span){0};
    return sc_span_next_field(&comments, '"');
}

static bool is_synthesized(sc_span comments)
{
    return comments.size && sc_span_contains(comments, SC_R8_SYNTHESIZED);
}

static void start_class(parser *state, sc_span name, sc_span obfuscated, sc_span comments)
{
    sc_proguard *table = state->table;
    release_held_method(state);
    state->class_start = name.data;
    state->class_number = sc_keys_number(&table->class_numbers, obfuscated.data, obfuscated.size);
    SC_EXTEND(&table->classes, state->class_number + 1);
    original was = {word_number(table, name), is_synthesized(comments)};
    table->classes.items[state->class_number] = (class_entry){was, state->map_id};
    sc_span file = sc_proguard_comment_text(comments, "\"fileName\"");
    if (file.size)
        *sc_map_get(&table->source_files, was.name, 0) = word_number(table, file);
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
    uint32_t class_name = state->table->classes.items[state->class_number].was.name;
    if (sc_span_split_last(line.name, '.', &owner, &bare_name) &&
        sc_span_equal(owner, word_at(state->table, class_name)))
        line.name = bare_name;

    bool is_caller = line.range.size && sc_span_equal(line.range, state->held.range) &&
                     sc_span_equal(line.obfuscated, state->held.obfuscated);
    if (!is_caller)
        release_held_method(state);
    sc_span text = is_caller ? span_through(state->held.text.data, line.text) : line.text;
    if (!is_caller || !line.synthesized)
        state->held = line;
    state->held.text = text;
    return true;
}

static bool take_line(parser *state, sc_span line, sc_span comments)
{
    sc_span before;
    sc_span obfuscated;
    if (!sc_span_split(line, " -> ", &before, &obfuscated))
        return false;
    before = sc_span_trim(before);
    obfuscated = sc_span_trim(obfuscated);
    if (sc_span_ends_with(obfuscated, ":")) {
        start_class(state, before, sc_span_head(obfuscated, obfuscated.size - 1), comments);
        return true;
    }
    if (!state->class_start)
        return false;
    sc_span parameters;
    if (!sc_span_split(before, "(", &before, &parameters))
        return sc_span_contains(before, " "); // A field: "type name".
    method_line found = {.obfuscated = obfuscated,
                         .synthesized = is_synthesized(comments),
                         .text = comments.size ? span_through(line.data, comments) : line};
    return take_method(state, before, found);
}

// Keeps the text.
static sc_error *add_buffer(sc_proguard *proguard, sc_buffer text)
{
    SC_PUSH(&proguard->texts, text);
    parser state = {.table = proguard, .lines = sc_lines_of(sc_buffer_span(&text))};
    sc_span heading = sc_proguard_take_comments(&state.lines);
    sc_span before;
    if (heading.size && sc_span_split(heading, "pg_map_id:", &before, &heading))
        state.map_id = sc_span_next_word(&heading);
    for (sc_span line; sc_lines_next(&state.lines, &line);) {
        size_t number = state.lines.number;
        if (!take_line(&state, line, sc_proguard_take_comments(&state.lines)))
            return sc_error_create(SC_ERROR_CORRUPT,
                                   "line %zu: not a class, a member of one or a comment; give the "
                                   "mapping.txt that ProGuard or R8 wrote",
                                   number);
    }
    release_held_method(&state);
    return NULL;
}

sc_error *sc_proguard_add_text(sc_proguard *proguard, sc_span text)
{
    sc_buffer copy = {0};
    sc_buffer_add(&copy, text);
    return add_buffer(proguard, copy);
}

sc_error *sc_proguard_add_file(sc_proguard *proguard, const char *path)
{
    sc_buffer text = {0};
    sc_error *error = sc_text_file_read(path, &text);
    if (!error)
        return sc_error_wrap(add_buffer(proguard, text), "%s", path);
    sc_buffer_deinit(&text);
    return error;
}

// Leaves the method's own name in `name`.
static bool find_class(const sc_proguard *table, sc_span *name, uint32_t *out_number)
{
    sc_span owner;
    return sc_span_split_last(*name, '.', &owner, name) &&
           sc_keys_find(&table->class_numbers, owner.data, owner.size, out_number);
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
    sc_span name = method_name;
    uint32_t class_number;
    if (!find_class(proguard, &name, &class_number))
        return false;
    original owner = proguard->classes.items[class_number].was;
    sc_span class_name = word_at(proguard, owner.name);
    const method *entry = find_method(proguard, class_number, name);
    *synthesized = entry ? entry->chosen.synthesized : owner.synthesized;
    if (entry && all_overloads)
        add_candidates(proguard, entry, class_name, out);
    else
        add_method_name(out, class_name, entry ? word_at(proguard, entry->chosen.name) : name,
                        false);
    return true;
}

bool sc_proguard_find(const sc_proguard *proguard, sc_span method_name, sc_mapped_method *out)
{
    uint32_t class_number;
    if (!find_class(proguard, &method_name, &class_number))
        return false;
    const class_entry *owner = &proguard->classes.items[class_number];
    const method *entry = find_method(proguard, class_number, method_name);
    *out = (sc_mapped_method){word_at(proguard, owner->was.name),
                              entry ? entry->entries : sc_span_of(""), owner->map_id};
    return true;
}

sc_span sc_proguard_source_file(const sc_proguard *proguard, sc_span class_name)
{
    uint32_t word;
    const uint32_t *file = sc_keys_find(&proguard->words, class_name.data, class_name.size, &word)
                               ? sc_map_find(&proguard->source_files, word)
                               : NULL;
    return file ? word_at(proguard, *file) : sc_span_of("");
}
