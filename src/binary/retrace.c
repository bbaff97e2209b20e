#include "binary/retrace.h"

typedef struct {
    uint32_t first;
    uint32_t last;
    bool is_given;
} line_range;

// "[1:3:]type [class.]name(parameters)[:10[:12]] -> obfuscated", and its comments.
typedef struct {
    line_range covered;
    line_range original;
    sc_span name;
    sc_span comments;
} entry;

static bool parse_line_number(sc_span text, uint32_t *out)
{
    uint64_t number;
    if (!sc_span_parse_u64(sc_span_trim(text), &number) || number > INT32_MAX)
        return false;
    *out = (uint32_t)number;
    return true;
}

static line_range parse_range(sc_span text)
{
    line_range range = {0};
    range.is_given = parse_line_number(sc_span_next_field(&text, ':'), &range.first);
    if (!parse_line_number(sc_span_next_field(&text, ':'), &range.last))
        range.last = range.first;
    return range;
}

static bool next_entry(sc_lines *lines, sc_span obfuscated, entry *out)
{
    for (sc_span line; sc_lines_next(lines, &line);) {
        out->comments = sc_proguard_take_comments(lines);
        sc_span target;
        sc_span tail;
        sc_span head;
        if (!sc_span_split(line, " -> ", &line, &target) ||
            !sc_span_equal(sc_span_trim(target), obfuscated) ||
            !sc_span_split(line, "(", &head, &tail) ||
            !sc_span_split_last(head, ' ', &head, &out->name))
            continue;
        out->covered = parse_range(head);
        sc_span_next_field(&tail, ':');
        out->original = parse_range(tail);
        return true;
    }
    return false;
}

static bool has_comment(const entry *found, const char *id)
{
    return found->comments.size && sc_span_contains(found->comments, id);
}

static uint32_t original_line(const entry *found, uint32_t line)
{
    line_range original = found->original;
    if (!original.is_given)
        return line;
    if (original.first == original.last)
        return original.first;
    if (!found->covered.is_given)
        return 0;
    uint32_t mapped = original.first + (line - found->covered.first);
    return mapped <= original.last ? mapped : 0;
}

static void add_frame(const sc_mapped_method *method, const entry *found, uint32_t line,
                      sc_retraced *out)
{
    sc_original_frame frame = {method->class_name, found->name, original_line(found, line)};
    sc_span_split_last(found->name, '.', &frame.class_name, &frame.method);
    out->count = SC_MIN(out->count + 1, (size_t)SC_MOST_RETRACED); // The outermost always stays.
    out->frames[out->count - 1] = frame;
}

// The value for `key` in `"positions":{"1":27,"2":28}`, or 0.
static uint32_t position_in_caller(sc_span comments, uint32_t key)
{
    sc_span before;
    if (!sc_span_split(comments, "positions", &before, &comments))
        return 0;
    sc_span_next_field(&comments, '{');
    for (sc_span pairs = sc_span_next_field(&comments, '}'); pairs.size;) {
        sc_span value = sc_span_next_field(&pairs, ',');
        sc_span name = sc_span_trim(sc_span_next_field(&value, ':'));
        uint32_t from;
        uint32_t to;
        if (name.size > 2 && parse_line_number((sc_span){name.data + 1, name.size - 2}, &from) &&
            from == key && parse_line_number(value, &to))
            return to;
    }
    return 0;
}

// Takes the one run of entries whose range holds the line. Returns the comments of a call of an
// outline, if the run is one.
static sc_span take_chain(const sc_mapped_method *method, sc_span name, uint32_t line,
                          sc_retraced *out)
{
    sc_span call_site = {0};
    size_t chains = 0;
    size_t real_count = 0;
    entry previous = {0};
    entry found;
    for (sc_lines lines = sc_lines_of(method->entries); next_entry(&lines, name, &found);
         previous = found) {
        if (!found.covered.is_given || line < found.covered.first || line > found.covered.last)
            continue;
        chains += !previous.covered.is_given || previous.covered.first != found.covered.first ||
                  previous.covered.last != found.covered.last;
        add_frame(method, &found, line, out);
        if (!has_comment(&found, SC_R8_SYNTHESIZED))
            real_count = out->count;
        if (has_comment(&found, "com.android.tools.r8.outlineCallsite"))
            call_site = found.comments;
        else
            out->is_outline |= has_comment(&found, "com.android.tools.r8.outline");
    }
    // A method that the compiler wrapped in one of its own making is still that method.
    out->is_synthesized = out->count && !real_count;
    out->count = chains != 1 ? 0 : real_count ? real_count : out->count;
    return call_site;
}

// Without ranges, the lines were left as they were.
static void take_unranged(const sc_mapped_method *method, sc_span name, uint32_t line,
                          sc_retraced *out)
{
    entry only = {.name = name};
    size_t count = 0;
    entry found;
    for (sc_lines lines = sc_lines_of(method->entries); next_entry(&lines, name, &found);) {
        if (found.covered.is_given && found.covered.first <= line && line <= found.covered.last)
            return;
        if (found.covered.is_given)
            continue;
        if (count++ && (!sc_span_equal(found.name, only.name) || found.original.is_given))
            return;
        only = found;
    }
    if (!count && method->entries.size)
        return;
    add_frame(method, &only, line, out);
    out->is_synthesized = has_comment(&only, SC_R8_SYNTHESIZED);
}

void sc_retrace(const sc_mapped_method *method, sc_span name, uint32_t line, uint32_t outline_line,
                sc_retraced *out)
{
    out->count = 0;
    out->is_outline = false;
    sc_span call_site = take_chain(method, name, line, out);
    uint32_t position = call_site.size ? position_in_caller(call_site, outline_line) : 0;
    if (position) {
        out->count = 0;
        take_chain(method, name, position, out);
    } else if (!out->count) {
        take_unranged(method, name, line, out);
    }
}
