#include "recording/folded_input.h"

#include "base/lines.h"

// Weights are whole numbers, so counts with decimals are read in a smaller unit. The unit names
// their event; analysis/unfold.h brings several to one.
typedef struct {
    const char *event;
    unsigned decimals;
    double least_total;
    double most_total;
} count_unit;

static const count_unit whole_unit = {"samples", 0};
static const count_unit decimal_units[] = {
    {"millionths", 6, 0.1, 1e12},
    {"billionths", 9, 0, 1e9},
    {"thousandths", 3, 0, 1e15},
};

int sc_folded_event_decimals(const char *event)
{
    for (size_t i = 0; i < SC_COUNT(decimal_units); i++)
        if (strcmp(event, decimal_units[i].event) == 0)
            return (int)decimal_units[i].decimals;
    return strcmp(event, whole_unit.event) == 0 ? 0 : -1;
}

typedef struct {
    sc_lines lines;
    const count_unit *unit;
    sc_stray_lines strays;
} folded_reader;

typedef struct {
    sc_span stack;
    sc_span whole;    // The count's digits before its point,
    sc_span fraction; // and after it, without final zeros.
} folded_line;

// Any line with a semicolon may be a stack, whatever its thread was called.
static bool is_comment(sc_span line)
{
    return (sc_span_is(line, "#") || sc_span_starts_with(line, "# ")) &&
           !sc_span_contains(line, ";");
}

static bool next_line(sc_lines *lines, sc_span *out)
{
    while (sc_lines_next(lines, out))
        if (!is_comment(*out))
            return true;
    return false;
}

static sc_span take_final_digits(sc_span *text)
{
    sc_span all = *text;
    while (text->size && text->data[text->size - 1] >= '0' && text->data[text->size - 1] <= '9')
        text->size--;
    return sc_span_skip(all, text->size);
}

static bool split_line(sc_span text, folded_line *out)
{
    *out = (folded_line){.whole = take_final_digits(&text)};
    if (sc_span_ends_with(text, ".")) {
        text.size--;
        out->fraction = out->whole;
        out->whole = take_final_digits(&text);
    }
    while (sc_span_ends_with(out->fraction, "0"))
        out->fraction.size--;
    out->stack = sc_span_trim(text);
    return out->whole.size && (!text.size || out->stack.size < text.size);
}

// Half the lines are enough, and fewer if they have callers: the rest may be a profiler's log.
bool sc_folded_recognize(sc_span head)
{
    enum { WORTH_OF_A_CHAIN = 8 };
    sc_span text;
    if (!sc_head_as_lines(head, &text))
        return false;
    if (!text.size)
        return sc_span_contains(sc_span_head(head, SC_INPUT_HEAD_SIZE), ";");
    size_t stacks = 0;
    size_t others = 0;
    sc_lines lines = sc_lines_of(text);
    for (folded_line line; next_line(&lines, &text);) {
        bool has_count = split_line(text, &line);
        if (has_count && sc_span_contains(line.stack, ";"))
            stacks += WORTH_OF_A_CHAIN;
        else if (!has_count || sc_span_ends_with(line.stack, ":")) // A report's "Samples: 100".
            others++;
        else
            stacks += line.stack.size > 0;
    }
    return stacks && stacks >= others;
}

// Rounds to the nearest unit. False if the count does not fit.
static bool count_of(const folded_line *line, unsigned decimals, uint64_t *out)
{
    if (!sc_span_parse_u64(line->whole, out))
        return false;
    for (unsigned i = 0; i < decimals; i++) {
        if (*out >= UINT64_MAX / 10)
            return false;
        *out = *out * 10 + (i < line->fraction.size ? (uint64_t)(line->fraction.data[i] - '0') : 0);
    }
    *out +=
        line->fraction.size > decimals && line->fraction.data[decimals] >= '5' && *out < UINT64_MAX;
    return true;
}

static const count_unit *unit_for_decimals(sc_lines lines)
{
    enum { MOST_DECIMALS = 9 };
    double total = 0;
    folded_line line;
    for (sc_span text; next_line(&lines, &text);) {
        uint64_t count;
        if (split_line(text, &line) && count_of(&line, MOST_DECIMALS, &count))
            total += (double)count / 1e9;
        else if (split_line(text, &line) && count_of(&line, 0, &count))
            total += (double)count;
    }
    for (size_t i = 0; i < SC_COUNT(decimal_units); i++)
        if (total >= decimal_units[i].least_total && total < decimal_units[i].most_total)
            return &decimal_units[i];
    return &whole_unit;
}

static sc_error *open_folded(sc_named_input *input, sc_span bytes)
{
    folded_reader *reader = input->state;
    sc_lines lines = reader->lines = sc_lines_of(bytes);
    bool has_decimals = false;
    bool has_one_count = false;
    bool has_two_counts = false;
    folded_line line;
    for (sc_span text; next_line(&lines, &text);) {
        if (!split_line(text, &line))
            continue;
        has_decimals |= line.fraction.size > 0;
        has_one_count = has_one_count || !split_line(line.stack, &line);
        has_two_counts |= line.stack.size > 0;
    }
    if (has_two_counts && !has_one_count)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "every line has two counts, as from difffolded.pl; give the two "
                               "profiles themselves to `scorch diff BEFORE AFTER`");
    reader->unit = has_decimals ? unit_for_decimals(reader->lines) : &whole_unit;
    if (reader->unit != &whole_unit)
        sc_log_message(input->log, SC_LOG_NOTE,
                       "%s: the counts have decimals, so weights are in %s", input->info.path,
                       reader->unit->event);
    SC_PUSH(&input->info.attrs, (sc_attr){.name = reader->unit->event});
    return NULL;
}

static bool take_suffix(sc_span *name, const char *suffix)
{
    if (!sc_span_ends_with(*name, suffix))
        return false;
    name->size -= strlen(suffix);
    return true;
}

static void add_frame(sc_named_input *input, sc_span name)
{
    sc_named_frame frame = {.path = {"", 0}};
    while (sc_span_ends_with(name, "]")) {
        if (take_suffix(&name, "_[k]"))
            frame.in_kernel = true;
        else if (take_suffix(&name, "_[j]"))
            frame.is_jit = true;
        else if (take_suffix(&name, "_[i]"))
            frame.is_inlined = true;
        else
            break;
    }
    frame.name = frame.raw_name = name;
    SC_PUSH(&input->frames, frame);
}

static sc_error *next_stack(sc_named_input *input, bool *done)
{
    folded_reader *reader = input->state;
    sc_span text;
    folded_line line;
    while (!(*done = !next_line(&reader->lines, &text)) && !split_line(text, &line))
        sc_stray_lines_add(&reader->strays, reader->lines.number);
    if (*done) {
        sc_stray_lines_report(&reader->strays, input, "a stack followed by a space and a count");
        return NULL;
    }
    if (!count_of(&line, reader->unit->decimals, &input->sample.period))
        return sc_error_create(
            SC_ERROR_LIMIT, "line %zu: the count is more than 64 bits hold; scale the counts down",
            reader->lines.number);
    for (sc_span name; sc_span_split_last(line.stack, ';', &line.stack, &name);)
        add_frame(input, name);
    add_frame(input, line.stack);
    return NULL;
}

const sc_named_reader sc_folded_reader = {sizeof(folded_reader), open_folded, next_stack};
