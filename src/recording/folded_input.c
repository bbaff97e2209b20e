#include "recording/folded_input.h"

#include "base/lines.h"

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

static bool split_line(sc_span line, sc_span *stack, uint64_t *count)
{
    size_t size = line.size;
    while (size && line.data[size - 1] >= '0' && line.data[size - 1] <= '9')
        size--;
    *stack = sc_span_trim(sc_span_head(line, size));
    return stack->size < size && sc_span_parse_u64(sc_span_skip(line, size), count);
}

// A report's "Samples: 100" has the form of a stack, but is none.
static bool looks_like_a_stack(sc_span line)
{
    sc_span stack;
    uint64_t count;
    return split_line(line, &stack, &count) &&
           (sc_span_contains(stack, ";") || !sc_span_ends_with(stack, ":"));
}

// Half the lines are enough, so that a mistake in one is reported by its number.
bool sc_folded_recognize(sc_span head)
{
    if (head.size && memchr(head.data, '\0', SC_MIN(head.size, SC_INPUT_HEAD_SIZE)))
        return false;
    sc_span unfinished_line;
    if (head.size >= SC_INPUT_HEAD_SIZE) {
        head = sc_span_head(head, SC_INPUT_HEAD_SIZE);
        if (!sc_span_split_last(head, '\n', &head, &unfinished_line))
            return sc_span_contains(head, ";");
    }
    size_t stacks = 0;
    size_t others = 0;
    sc_lines lines = sc_lines_of(head);
    for (sc_span line; next_line(&lines, &line);)
        ++*(looks_like_a_stack(line) ? &stacks : &others);
    return stacks && stacks >= others;
}

static sc_error *open_folded(sc_named_input *input, sc_span text)
{
    *(sc_lines *)input->state = sc_lines_of(text);
    SC_PUSH(&input->info.attrs, (sc_attr){.name = "samples"});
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

// Only the last line can be the work of a full disk. Any other is a mistake.
static sc_error *reject_line(sc_named_input *input, sc_span text_from_line)
{
    const sc_lines *lines = input->state;
    size_t number = lines->number;
    bool is_cut =
        !memchr(text_from_line.data, lines->ending, text_from_line.size) && input->total_period;
    if (!is_cut)
        return sc_error_create(SC_ERROR_CORRUPT,
                               "line %zu: not a folded stack; write names joined by ';', then a "
                               "space and a whole number",
                               number);
    input->losses.damaged = true;
    sc_log_message(input->log, SC_LOG_DAMAGE,
                   "%s: line %zu: the file ends before this stack's count; the lines above it "
                   "were recovered",
                   input->info.path, number);
    return NULL;
}

static sc_error *next_stack(sc_named_input *input, bool *done)
{
    sc_lines *lines = input->state;
    sc_span unread = lines->rest;
    sc_span line;
    *done = !next_line(lines, &line);
    if (*done)
        return NULL;
    sc_span stack;
    if (!split_line(line, &stack, &input->sample.period)) {
        *done = true;
        return reject_line(input, sc_span_skip(unread, (size_t)(line.data - unread.data)));
    }
    for (sc_span name; sc_span_split_last(stack, ';', &stack, &name);)
        add_frame(input, name);
    add_frame(input, stack);
    return NULL;
}

const sc_named_reader sc_folded_reader = {sizeof(sc_lines), open_folded, next_stack};
