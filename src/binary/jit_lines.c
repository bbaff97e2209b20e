#include "binary/jit_lines.h"

#include "base/cursor.h"
#include "base/keys.h"
#include "base/map.h"
#include "base/utf8.h"

// V8 has two faults here. That of Node.js 20 writes freed memory over the start of a module's path,
// though the function's name still has it. And it gives inlined code its own line, but the file of
// the function that it was inlined into.

enum { ELF_HEADER_SIZE = 0x40, ENTRY_HEADER_SIZE = 16, MOST_PADDING = 7 };

#define SAME_FILE "\xff"

typedef struct {
    uint64_t offset; // In the code.
    uint32_t line;
    uint32_t column;
    sc_span file;
} entry;

typedef SC_ARRAY(entry) entry_list;

// V8 calls code "JS:*get size /srv/app.js:5:13".
typedef struct {
    char tier;        // '^' for baseline code, which inlines nothing; '+' or '*' if optimised.
    sc_span identity; // All that follows the tier.
    sc_span words;    // The function's name and its path, either of which may hold spaces.
    uint64_t line;    // These two are where the function starts.
    uint64_t column;
} v8_name;

static bool parse_v8_name(sc_span name, v8_name *out)
{
    sc_span line;
    sc_span column;
    (void)sc_span_next_field(&name, ':');
    if (!name.size || (name.data[0] != '^' && name.data[0] != '+' && name.data[0] != '*'))
        return false;
    *out = (v8_name){name.data[0], sc_span_skip(name, 1)};
    return sc_span_split_last(out->identity, ':', &out->words, &column) &&
           sc_span_split_last(out->words, ':', &out->words, &line) &&
           sc_span_parse_u64(line, &out->line) && sc_span_parse_u64(column, &out->column);
}

static bool is_text(sc_span name)
{
    for (sc_span rest = name; rest.size;) {
        size_t size = sc_utf8_character_size(rest);
        if (!size || (unsigned char)rest.data[0] < ' ')
            return false;
        rest = sc_span_skip(rest, size);
    }
    return name.size > 0;
}

// Empty unless it makes sense.
static sc_span take_file(sc_cursor *entries, sc_span previous)
{
    sc_span name = sc_cursor_cstring(entries);
    if (sc_span_is(name, SAME_FILE) || sc_span_equal(name, previous))
        return previous;
    return is_text(name) ? name : (sc_span){0};
}

static sc_span skip_file(sc_cursor *entries, sc_span known)
{
    sc_cursor_skip(entries, known.size);
    return sc_cursor_u8(entries) || entries->overran ? (sc_span){0} : known;
}

// A stray NUL puts all later entries out of step, so a record counts only if every entry makes
// sense and they fill it. If `file` is not empty, each entry's is only taken to be as long.
static bool read_entries(const sc_jit_code *code, sc_span file, entry_list *out)
{
    sc_cursor entries = sc_cursor_of(code->lines);
    entry next = {0};
    out->count = 0;
    for (uint64_t left = sc_cursor_u64(&entries); left; left--) {
        next.offset = sc_cursor_u64(&entries) - code->line_origin;
        next.line = sc_cursor_u32(&entries);
        next.column = sc_cursor_u32(&entries);
        next.file = file.size ? skip_file(&entries, file) : take_file(&entries, next.file);
        if (!next.file.size || next.offset > code->size)
            return false;
        SC_PUSH(out, next);
    }
    return entries.left <= MOST_PADDING;
}

// The one ending of the name that is as long as the record's paths are; or empty.
static sc_span path_in_name(const sc_jit_code *code)
{
    v8_name name;
    sc_cursor entries = sc_cursor_of(code->lines);
    uint64_t count = sc_cursor_u64(&entries);
    sc_span found = {0};
    if (!parse_v8_name(code->name, &name) || count > entries.left)
        return found;
    for (sc_span word, path = name.words; sc_span_split(path, " ", &word, &path);) {
        if (entries.left - count * (ENTRY_HEADER_SIZE + path.size + 1) > MOST_PADDING)
            continue;
        if (found.size)
            return (sc_span){0};
        found = path;
    }
    return found;
}

static bool read_or_mend_entries(const sc_jit_code *code, entry_list *out)
{
    if (read_entries(code, (sc_span){0}, out))
        return true;
    sc_span path = path_in_name(code);
    return path.size && read_entries(code, path, out);
}

// V8 and LLVM add the size of the ELF header that `perf inject` once wrote before the code. V8
// signs its files; LLVM gives a line to the first instruction of every function.
static void allow_for_elf_header(sc_jit_codes *codes, bool is_from_v8)
{
    for (size_t i = 0; i < codes->count; i++) {
        sc_cursor first = sc_cursor_of(codes->items[i].lines);
        bool has_entries = sc_cursor_u64(&first) > 0;
        uint64_t offset = sc_cursor_u64(&first) - codes->items[i].line_origin;
        if (has_entries && (is_from_v8 ? offset < ELF_HEADER_SIZE : offset != ELF_HEADER_SIZE))
            return;
    }
    for (size_t i = 0; i < codes->count; i++)
        codes->items[i].line_origin += ELF_HEADER_SIZE;
}

// One record with two files shows that this V8 does not have the second fault.
static bool names_inlined_files(const sc_jit_codes *codes)
{
    entry_list entries = {0};
    bool has_two = false;
    for (size_t i = 0; i < codes->count && !has_two; i++) {
        const sc_jit_code *code = &codes->items[i];
        if (code->is_moved || !read_entries(code, (sc_span){0}, &entries))
            continue;
        for (size_t j = 1; j < entries.count; j++)
            has_two |= entries.items[j].file.data != entries.items[j - 1].file.data;
    }
    SC_ARRAY_DEINIT(&entries);
    return has_two;
}

static void link_to_baselines(sc_jit_codes *codes)
{
    sc_keys functions = {0};
    SC_ARRAY(const sc_jit_code *) baselines = {0}; // The latest of each.
    for (size_t i = 0; i < codes->count; i++) {
        sc_jit_code *code = &codes->items[i];
        v8_name name;
        if (!code->lines.size || !parse_v8_name(code->name, &name))
            continue;
        uint32_t number = sc_keys_number(&functions, name.identity.data, name.identity.size);
        SC_EXTEND(&baselines, number + 1);
        if (name.tier == '^')
            baselines.items[number] = code;
        code->may_misname_files = name.tier != '^';
        code->baseline = baselines.items[number];
    }
    SC_ARRAY_DEINIT(&baselines);
    sc_keys_deinit(&functions);
}

void sc_jit_lines_settle(sc_jit_codes *codes, bool is_from_v8)
{
    allow_for_elf_header(codes, is_from_v8);
    if (is_from_v8 && !names_inlined_files(codes))
        link_to_baselines(codes);
}

static uint64_t place_of(const entry *found)
{
    return sc_map_key(found->line, found->column);
}

// The baseline code has every line and column of the function itself. Inlined code could have one
// of those too, if it has any place among the function's lines.
static bool is_in_own_function(const sc_jit_code *code, const entry_list *all, const entry *found)
{
    v8_name name;
    entry_list own = {0};
    sc_map places = {0};
    bool is_own = code->baseline && parse_v8_name(code->name, &name) &&
                  read_or_mend_entries(code->baseline, &own);
    if (is_own)
        SC_PUSH(&own, (entry){.line = (uint32_t)name.line, .column = (uint32_t)name.column});
    uint32_t last_line = 0;
    for (size_t i = 0; i < own.count; i++) {
        (void)sc_map_number(&places, place_of(&own.items[i]));
        last_line = SC_MAX(last_line, own.items[i].line);
    }
    is_own = is_own && sc_map_find(&places, place_of(found));
    for (size_t i = 0; is_own && i < all->count; i++) {
        const entry *other = &all->items[i];
        is_own = other->line < name.line || other->line > last_line ||
                 sc_map_find(&places, place_of(other));
    }
    sc_map_deinit(&places);
    SC_ARRAY_DEINIT(&own);
    return is_own;
}

static sc_jit_line_outcome find_line(const sc_jit_code *code, const entry_list *entries,
                                     uint64_t offset, sc_span *out_file, uint32_t *out_line)
{
    const entry *found = NULL;
    for (size_t i = 0; i < entries->count; i++) {
        const entry *next = &entries->items[i];
        if (next->offset <= offset && (!found || found->offset <= next->offset))
            found = next;
    }
    if (!found || !found->line || found->line > INT32_MAX)
        return SC_JIT_LINE_NONE;
    if (code->may_misname_files && !is_in_own_function(code, entries, found))
        return SC_JIT_LINE_OF_ANY_FILE;
    // Node.js names an ECMAScript module by its URL, which is the path unless it has escapes.
    bool is_url =
        sc_span_starts_with(found->file, "file:///") && !sc_span_contains(found->file, "%");
    *out_file = sc_span_skip(found->file, is_url ? strlen("file://") : 0);
    *out_line = found->line;
    return SC_JIT_LINE_FOUND;
}

sc_jit_line_outcome sc_jit_code_line(const sc_jit_code *code, uint64_t address, sc_span *out_file,
                                     uint32_t *out_line)
{
    entry_list entries = {0};
    sc_jit_line_outcome outcome =
        read_or_mend_entries(code, &entries)
            ? find_line(code, &entries, address - code->address, out_file, out_line)
            : SC_JIT_LINE_DAMAGED;
    SC_ARRAY_DEINIT(&entries);
    return outcome;
}
